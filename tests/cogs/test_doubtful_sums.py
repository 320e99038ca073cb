"""A sum that could be read two ways is asked about before it makes money."""

import pytest

from rules.imports.actions import ImportRoster
from rules.imports.table import FileRow, Table


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("50", ["Award $100,000,000.00 (Wealth Bonus +50)", "Award $50.00"]),
        ("12,50", ["Award $100,015,848.93 (Wealth Bonus +12 and +50)", "Award $12.50"]),
        ("$500, 20", ["Award $100,500.00 (Wealth Bonus −3 and +20)", "Award $520.00"]),
        ("-5", ["Award $316.23 (Wealth Bonus −5)"]),
    ],
)
def test_each_button_says_what_it_pays_and_pays_it(desk, typed, labels):
    asked = desk.award(desk.character("Mara"), wealth=typed)
    assert asked.waits
    assert asked.labels == [*labels, "Cancel"]
    for label in labels:
        assert not desk.press(asked, label).waits


@pytest.mark.parametrize("typed", ["+17", "$500", "$1,200", "+17, +4", "WB -5", "−5 ($316.23)"])
def test_a_clear_sum_goes_straight_through(desk, typed):
    assert not desk.award(desk.character("Mara"), wealth=typed).waits


def test_doubts_in_two_systems_are_asked_in_turn(desk):
    asked = desk.award(desk.character("Mara"), wealth="5", points="4")
    again = desk.press(asked, "Award $5.00")
    assert again.labels == [
        "Award 1 point of size 1",
        "Award 4 points of size 1",
        "Award 1 point of size 4",
        "Cancel",
    ]
    paid = desk.press(again, "Award 1 point of size 4")
    assert "$5.00" in paid
    assert "1 point of size 4" in paid


def test_an_imports_preview_says_how_it_read_the_cell(desk):
    table = Table("roster", [FileRow(2, {"name": "Mara", "wealth": "50"})], [], [])
    preview = desk.gm(ImportRoster(table, frozenset()))
    assert (
        "Row 2: “50” is read as $100,000,000.00 (Wealth Bonus +50). For $50.00, write $50.00."
        in preview
    )


async def test_the_answer_keeps_the_awards_reason(mara, gm):
    asked = await gm("gm award", to="Mara", wealth="12,50", reason="Lunch")
    paid = await gm.click(asked, "Award $12.50")
    assert "Gains $12.50" in paid
    assert paid.footer.endswith("Lunch")
    assert "Lunch" in await gm("ledger entry", number=paid.entry)


async def test_gm_set_asks_too(mara, gm):
    asked = await gm("gm set", character="Mara", field="wealth", value="50")
    await gm.click(asked, "Set $50.00")
    assert "Wealth: $50.00" in await mara("wealth show")
