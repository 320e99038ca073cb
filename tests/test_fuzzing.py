"""Whatever is typed or uploaded gives a result or a refusal, never a crash."""

import gzip
import io
import zipfile
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from data.backups.reading import read_backup
from data.formats import codec
from rules.campaign.awards import GiveAward
from rules.campaign.columns import SetValue
from rules.campaign.settings import ChangeSetting
from rules.campaign.sheets import sheet
from rules.engine import Character, Refusal
from rules.features.columns import Column
from rules.features.feature import Award
from rules.imports.actions import ImportCatalogue, ImportRoster
from rules.imports.table import ROSTER, FileRow
from rules.points.notation import read_points
from rules.resources.book import dc_of
from rules.resources.readers import COST
from rules.systems import REGISTRY
from rules.text.amounts import read_cents, read_whole
from rules.values.fields import Setting
from rules.wealth.cards.purses import conversion
from rules.wealth.readers import ANY_SCALE, read_sums
from tests.data.test_spreadsheets import CLEAN, ROWS
from tests.support.desk import Desk, read_roster
from tests.support.files import workbook
from tests.support.imports import read_table

PIECES = [
    *"0123456789+-−$.,; xk()[]/:'\"\n\x00²٣½ßR", "000", "9" * 30, "none", "WB ",
    "PDC ", " [", " / ", " to ", "Mara", "Katana", "Cog", "Ropes", "Climb", "Craft (",
    "Rogue", "paid ", "with ", "until ", "hard feat: ",
]  # fmt: skip
typed = st.one_of(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.text(max_size=12))


@st.composite
def spoilt(draw, content):
    """Overwrite, insert or cut a few bytes of a good file."""
    data = bytearray(content)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 8))] = draw(
            st.binary(max_size=4) | typed.map(str.encode)
        )
    return bytes(data)


@settings(max_examples=1000)
@given(typed)
def test_amounts(text):
    with suppress(Refusal):
        assert -99 <= read_whole(text, -99, 99, "It") <= 99
    with suppress(Refusal):
        assert read_cents(text) > 0
    with suppress(Refusal):
        assert all(each.cents > 0 for each in read_sums(text))
    with suppress(Refusal):
        assert all(1 <= level <= 16 and count > 0 for level, count in read_points(text).items())
    with suppress(Refusal):
        assert dc_of(COST.from_text(text)) >= 5
    with suppress(Refusal):
        assert conversion(ANY_SCALE.read(Desk().books, text)).lines


def still_works(desk):
    """Whatever was accepted must be storable, showable, and no obstacle to a cycle."""
    for part in desk.parts(len(desk.entries)):
        assert codec.decode_patches(codec.encode(part.patches)) == list(part.patches)
    assert read_roster(desk.books)
    assert all(sheet(desk.books, each, str).title for each in desk.books.every(Character))
    desk.dice.otherwise = lambda sides: sides
    assert desk.end_cycle(days=5).entry


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([*REGISTRY.all(Column), *REGISTRY.all(Setting), *REGISTRY.all(Award)]),
            typed,
        ),
        max_size=12,
    )
)
def test_values_settings_and_awards(changes):
    desk = Desk()
    mara = desk.character("Mara")
    desk.gm(SetValue(mara, "class", "Rogue"))
    for name, text in changes:
        for action in (
            SetValue(mara, name, text),
            ChangeSetting(name, text),
            GiveAward((mara,), {name: text}),
        ):
            with suppress(Refusal):
                desk.gm(action)
    still_works(desk)


def try_importing(content):
    desk = Desk()
    with suppress(Refusal):
        table = read_table(content)
        rows = [FileRow(number, cells | {"player": ""}) for number, cells in table.rows]
        action = (
            ImportRoster(replace(table, rows=rows), frozenset())
            if table.holds == ROSTER
            else ImportCatalogue(table)
        )
        if (preview := desk.gm(action)).labels:
            assert desk.press(preview, "Import").entry
    still_works(desk)


BOOK = workbook(Roster=ROWS)


@settings(max_examples=400)
@given(spoilt(CLEAN) | st.binary())
def test_files(content):
    try_importing(content)


@settings(max_examples=40)  # Each starts a process.
@given(spoilt(BOOK))
def test_workbooks(content):
    try_importing(content)


@settings(max_examples=40)
@given(st.data())
def test_the_xml_inside_a_workbook(data):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as good, zipfile.ZipFile(file, "w") as bad:
        target = data.draw(
            st.sampled_from([name for name in good.namelist() if name.startswith("xl/")])
        )
        for name in good.namelist():
            bad.writestr(
                name, data.draw(spoilt(good.read(name))) if name == target else good.read(name)
            )
    try_importing(file.getvalue())


async def test_backups(mara, gm):
    await mara("wealth check", pdc=5, take=10)
    await mara("character level")
    packed = await gm.exports("backup")

    @settings(max_examples=400)
    @given(spoilt(packed) | spoilt(gzip.decompress(packed)).map(gzip.compress))
    def read(content):
        with suppress(Refusal):
            assert read_backup(content, 10**6).characters == 1

    read()
