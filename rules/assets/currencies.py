"""Assets and Valuables: how each moves, and how a GM awards it."""

from rules.assets import book
from rules.assets.cards import assets
from rules.assets.catalogues import ABOUT_ASSETS, ABOUT_VALUABLES, MOST_ASSETS, SOME_ASSETS
from rules.assets.sheet import MOST_VALUABLES, AssetsSheet, assets_gained
from rules.economy.holdings import PlainCount
from rules.economy.money import MOST_COUNTED
from rules.engine import Books, Character, Refusal, Turn
from rules.features.feature import Award
from rules.values.readers import NumberOf

_VALUABLES_AWARDED = NumberOf("Valuables", -MOST_VALUABLES, MOST_VALUABLES, "Valuable")


class Valuables(PlainCount):
    """What pays for repairs."""

    spendable = False

    def explain(self) -> list[str]:
        return [ABOUT_VALUABLES]


class UnspentAssets(PlainCount):
    """They stay within a level's cap, and with whoever gained them."""

    spendable = False
    transferable = False

    def adjust(self, books: Books, character: Character, by: int) -> None:
        require_room(books, character, by)
        forfeit(books, character, max(0, -by))
        move_unspent(books, character, by)

    def receive(self, books: Books, taker: Character, units: int) -> None:
        """They come only from an undo, so they make up for a loss, and need no room."""
        forfeit(books, taker, -units)
        move_unspent(books, taker, units)

    def explain(self) -> list[str]:
        return [ABOUT_ASSETS]


VALUABLES = Valuables(AssetsSheet, "valuables", "Valuable", MOST_VALUABLES)
UNSPENT_ASSETS = UnspentAssets(AssetsSheet, "unspent", "Asset", MOST_ASSETS, name="assets")


def move_unspent(books: Books, character: Character, by: int) -> None:
    """This is the one door to unspent Assets. Its caller accounts for the other side."""
    sheet = AssetsSheet.opened(books, character)
    if sheet.unspent + by < 0:
        lack = f"That takes {assets(-by)}, and {character.name} has {sheet.unspent}."
        raise Refusal(f"{lack} Assets are earned by level, or awarded by a GM.")
    # No campaign plays its way to this bound. They stop there, so that a cycle can always end.
    books.put(sheet, unspent=min(MOST_COUNTED, sheet.unspent + by))


def pay_for_property(turn: Turn, buyer: Character, price: int) -> None:
    UNSPENT_ASSETS.guard_arrears(turn, buyer, price)
    move_unspent(turn.books, buyer, -price)


def forfeit(books: Books, character: Character, loss: int) -> None:
    """Go on counting lost Assets as gained, so that no level pays them again.

    A negative loss makes up for earlier ones.
    """
    sheet = AssetsSheet.opened(books, character)
    books.put(sheet, forfeited=max(0, sheet.forfeited + loss))


def require_room(books: Books, character: Character, more: int) -> None:
    has = assets_gained(books, character)
    most = book.asset_cap(character.level)
    if more > 0 and has + more > most:
        figures = f"{character.name} has gained {has} Assets, and the cap at this level is {most}"
        raise Refusal(f"{figures}.", for_typists="To go beyond that, use /gm property grant.")


def _award_assets(turn: Turn, character: Character, text: str) -> str:
    amount = SOME_ASSETS.read(turn.books, text)
    turn.books.rely_on(character)  # It is their level that makes room.
    return UNSPENT_ASSETS.change(turn.books, character, amount)


def _award_valuables(turn: Turn, character: Character, text: str) -> str:
    amount = _VALUABLES_AWARDED.read(turn.books, text)
    if amount < 0:
        return VALUABLES.take(turn.books, character, -amount)
    return VALUABLES.change(turn.books, character, amount)


AWARDS = (
    Award("assets", "Points that buy vehicles and businesses", _award_assets),
    Award("valuables", "Treasure that pays for vehicles' repairs", _award_valuables),
)
