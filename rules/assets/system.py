"""Assets, as the shared commands see it."""

from collections.abc import Iterable, Mapping

from rules.assets import estate
from rules.assets.catalogues import HOLDINGS, MODELS, MOST_ASSETS, Holding, Model
from rules.assets.columns import COLUMNS
from rules.assets.economy import UNSPENT_ASSETS, VALUABLES, PropertyMarket
from rules.assets.play import AddEnemy, Play
from rules.assets.property import Buy, GrantProperty, Sell, is_locked, require_room, what_it_gives
from rules.assets.refunds import Lose, PayRefund, describe_refund, pay_refund
from rules.assets.riding import Mount
from rules.assets.scenarios import Allow, End, Keep, NextRound, Start
from rules.assets.setup import Backstory, SetUp
from rules.assets.sheet import (
    MOST_VALUABLES,
    AssetsSettings,
    AssetsSheet,
    Property,
    Refund,
    adjust_unspent,
    adjust_valuables,
    asset_cap,
    assets_gained,
    assets_owed,
)
from rules.assets.vehicles import Rider, Scenario, Vehicle
from rules.engine import Books, Character, Section, Turn
from rules.features.awards import Award
from rules.features.feature import Bequest, Concern
from rules.features.fortune import Fortune
from rules.features.system import System
from rules.text.amounts import read_whole
from rules.text.words import join_words, plural, true_phrases
from rules.values.fields import OFF_ON, switch
from rules.values.setting import settings_of


def _award_assets(turn: Turn, character: Character, text: str) -> str:
    amount = read_whole(text, 1, MOST_ASSETS, "Assets")
    require_room(turn.books, character, amount)
    turn.books.rely_on(character)
    return adjust_unspent(turn.books, character, amount)


def _award_valuables(turn: Turn, character: Character, text: str) -> str:
    amount = read_whole(text, -MOST_VALUABLES, MOST_VALUABLES, "Valuables")
    return adjust_valuables(turn.books, character, amount)


def _describe_property(books: Books, owner: Character, title: Property) -> str:
    marks = plural(title.paid, "Asset")
    if is_locked(owner, title):
        marks += ", locked"
    vehicle = books.find(Vehicle, owner.id, title.key)
    if vehicle and vehicle.damaged:
        return f"{title.name} ({marks}): Damaged"
    return f"{title.name} ({marks}): {what_it_gives(books, owner, title.row)}"


def _instalments(books: Books, character: Character) -> list[tuple[Refund, int]]:
    if character.status != "active":
        return []
    refunds = books.owned(Refund, character.id)
    return [(each, min(each.due, each.per_cycle)) for each in refunds if each.per_cycle]


class Assets(System):
    """What Assets declares, shows on a sheet, and pays at a new level or a cycle's end."""

    name = "assets"
    title = "Assets"
    about = "Assets, Holdings and Vehicles, from Triptycho"
    sheet = AssetsSheet
    records = (
        Holding,
        Model,
        AssetsSettings,
        AssetsSheet,
        Property,
        Refund,
        Scenario,
        Vehicle,
        Rider,
    )
    actions = (
        Play,
        AddEnemy,
        Buy,
        Sell,
        GrantProperty,
        Lose,
        PayRefund,
        Mount,
        Start,
        Allow,
        End,
        Keep,
        NextRound,
        SetUp,
        Backstory,
    )
    parts = (UNSPENT_ASSETS, VALUABLES, PropertyMarket(), HOLDINGS, MODELS)
    fortune = Fortune("unspent Assets", lambda sheet: sheet.unspent)
    rulings = (
        "Assets never convert to money. The GM awards them; a new level pays any still owed.",
        "Buying and selling need a GM. A sale refunds what was paid.",
        "Granted Property is locked against sale until the cap catches up.",
        "Lost Property is refunded in full: at once, later, or in parts.",
        "A hit goes to HP in combat, and to EP otherwise. Cards are played at the table.",
        "Wrecking or giving up another's vehicle needs its owner or a GM.",
        "The last Passenger out needs a GM to park it, unless it is unharmed in combat.",
        "No level pays back Assets that were lost on a sale.",
    )
    settings = settings_of(
        AssetsSettings, switch("starting_asset", "Pay level 1's Asset at the start", OFF_ON)
    )
    awards = (
        Award("assets", "Assets, up to the level's cap", _award_assets),
        Award("valuables", "Valuables, which pay for repairs", _award_valuables),
    )
    columns = COLUMNS
    leading_columns = ("assets", "property")

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        sheet = AssetsSheet.of(books, character)
        gained = assets_gained(books, character)
        lines = [
            f"{gained} gained, of {asset_cap(character.level)} by the end of this level",
            f"Valuables: {sheet.valuables:,}",
        ]
        if sheet.forfeited:
            lines.append(f"Lost on sales: {sheet.forfeited}")
        if sheet.injuries:
            lines.append(f"Injuries: {sheet.injuries}")
        if sheet.roles:
            lines.append(f"Roles: {join_words(sheet.roles)}")
        if not sheet.set_up:
            lines.append("Not set up yet: use /assets setup.")
        yield Section(f"Assets: {sheet.unspent} unspent", lines)
        owned = books.owned(Property, character.id)
        yield Section("Property", [_describe_property(books, character, each) for each in owned])
        refunds = books.owned(Refund, character.id)
        yield Section("Refunds due", [describe_refund(each) for each in refunds])
        yield Section("Backstory Property", sheet.backstory)

    def glance(self, books: Books, character: Character) -> str:
        unspent = AssetsSheet.of(books, character).unspent
        return f"{plural(unspent, 'Asset')} unspent"

    def concerns(self, books: Books, character: Character) -> Iterable[Concern]:
        room = asset_cap(character.level) - assets_gained(books, character)
        due = sum(each.due for each in books.owned(Refund, character.id))
        if owing := true_phrases(
            {f"{room} to award this level": room > 0, f"{due} to refund": due}
        ):
            yield Concern("Assets owed", ", ".join(owing))

    def bequeath(self, turn: Turn, giver: Character, heir: Character) -> Iterable[Bequest]:
        return estate.bequeath(turn, giver, heir)

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        if due := assets_owed(turn.books, character):
            yield adjust_unspent(turn.books, character, due)

    def preview_cycle(self, books: Books, character: Character) -> Iterable[str]:
        for refund, part in _instalments(books, character):
            yield f"{plural(part, 'Asset')} refunded for {refund.name}"

    def end_cycle(self, turn: Turn, character: Character) -> Iterable[str]:
        for refund, part in _instalments(turn.books, character):
            yield pay_refund(turn.books, character, refund, part)
