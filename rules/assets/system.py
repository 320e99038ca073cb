"""Assets, as the shared commands see it."""

from collections.abc import Iterable, Mapping

from rules.assets import book, cards
from rules.assets.catalogues import HOLDINGS, MODELS
from rules.assets.columns import COLUMNS
from rules.assets.currencies import (
    AWARDS,
    UNSPENT_ASSETS,
    VALUABLES,
    move_unspent,
)
from rules.assets.market import PROPERTY_MARKET
from rules.assets.refunds import instalments, pay_refund
from rules.assets.sheet import (
    AssetsSettings,
    AssetsSheet,
    Property,
    Refund,
    assets_gained,
    assets_owed,
    refunds_due,
)
from rules.assets.titles import bequeath_property, is_damaged
from rules.engine import Books, Character, Section, Turn
from rules.features.feature import Bequest, Concern
from rules.features.system import Fortune, System
from rules.values.fields import OFF_ON, Setting, switch

_STARTING_ASSET = (
    "If on, a new character gets an extra Asset: a point to spend on buildings or vehicles"
)


class Assets(System):
    """What Assets declares, shows on a sheet, and pays at a new level or a cycle's end."""

    name = "assets"
    title = "Assets"
    about = "Buildings and vehicles, earned by level, from the game Triptycho"
    sheet = AssetsSheet
    parts = (UNSPENT_ASSETS, VALUABLES, PROPERTY_MARKET, HOLDINGS, MODELS)
    fortune = Fortune("unspent Assets", lambda sheet: sheet.unspent)
    rulings = (
        "Assets never convert to money. The GM awards them; a new level pays any still owed.",
        "Buying and selling need a GM. A sale refunds what was paid.",
        "Granted Property is locked against sale until the cap catches up.",
        "Lost Property is refunded in full: at once, later, or in parts.",
        "A hit goes to HP in combat, and to EP otherwise. Cards are played at the table.",
        "Wrecking or giving up another's vehicle needs its owner or a GM.",
        "The last Passenger out parks it. Where that is not safe, it is abandoned instead.",
        "No level pays back Assets that were lost on a sale.",
    )
    settings = (
        Setting(
            AssetsSettings,
            switch("starting_asset", _STARTING_ASSET, OFF_ON),
            "Starting Asset",
            {"on": "Level 1 now pays an Asset", "off": "Level 1 no longer pays an Asset"},
        ),
    )
    awards = AWARDS
    columns = COLUMNS
    leading_columns = ("assets", "property")

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        sheet = AssetsSheet.of(books, character)
        cap = book.asset_cap(character.level)
        yield cards.sheet_figures(sheet, assets_gained(books, character), cap)
        owned = [
            cards.owned(character, title, sheet, damaged=is_damaged(books, title))
            for title in books.owned(Property, character.id)
        ]
        yield Section("Property", owned)
        yield cards.refunds_listed(books.owned(Refund, character.id))
        yield Section("Backstory Property", sheet.backstory)

    def glance(self, books: Books, character: Character) -> str:
        return f"{UNSPENT_ASSETS.show_held(books, character)} unspent"

    def concerns(self, books: Books, character: Character) -> Iterable[Concern]:
        room = book.asset_cap(character.level) - assets_gained(books, character)
        if owing := cards.owing(room, refunds_due(books, character)):
            yield Concern("Owed Assets (property points)", owing)

    def bequeath(self, turn: Turn, giver: Character, heir: Character) -> Iterable[Bequest]:
        return bequeath_property(turn, giver, heir)

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        if owed := assets_owed(turn.books, character):
            move_unspent(turn.books, character, owed)
            yield cards.assets_paid(owed)

    def preview_cycle(self, books: Books, character: Character) -> Iterable[str]:
        for refund, part in instalments(books, character):
            yield cards.refund_foreseen(refund, part)

    def end_cycle(self, turn: Turn, character: Character) -> Iterable[str]:
        for refund, part in instalments(turn.books, character):
            yield pay_refund(turn.books, character, refund, part)
