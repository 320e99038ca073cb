"""Every way of buying, side by side, before any die is rolled."""

from typing import Annotated

from rules.engine import ENQUIRY, Action, Id, Report, Section, Turn
from rules.engine.checks import chance
from rules.resources import book
from rules.resources.account import Account, drawn_on
from rules.resources.buying.paying import as_listed, require_purchases
from rules.resources.cards import buying as cards
from rules.resources.purchase import Purchase, haggle_won, haggles_over, standing_die
from rules.resources.readers import PERSUASION, Attitude


class ResourcesOdds(Action, frozen=True, tag="resources.odds"):
    """Shows the chance and the cost of each way to make a purchase."""

    policy = ENQUIRY

    character: Id
    purchase: Purchase
    persuasion: Annotated[int, PERSUASION.bounds] | None = None
    """With it, the chance of haggling is shown too."""
    attitude: Attitude = "indifferent"
    organisation: Id | None = None

    def run(self, turn: Turn) -> Report:
        books = turn.books
        payer = drawn_on(turn, self.character, self.organisation)
        purchase = as_listed(books, self.purchase)
        require_purchases(payer)
        die = standing_die(books, payer.agent, purchase)
        face = die.face if die else None
        may_haggle = not haggles_over(books, payer.agent, purchase)
        haggles = [False, True] if may_haggle else [bool(haggle_won(books, payer.agent, purchase))]
        ways = [cards.odds_by_overspend(payer, purchase.dc, face, haggled=won) for won in haggles]
        if may_haggle and self.persuasion is not None:
            ways.append(self._haggling(payer, purchase.dc, face, self.persuasion))
        turn.wait(cards.odds(payer, purchase, die, ways), private=True)

    def _haggling(self, payer: Account, dc: int, face: int | None, persuasion: int) -> Section:
        wins = chance(persuasion, book.HAGGLE_DCS[self.attitude])
        buys = wins * payer.chance(dc, face, haggled=True) + (1 - wins) * payer.chance(dc, face)
        return cards.odds_of_haggling(self.attitude, wins, buys)
