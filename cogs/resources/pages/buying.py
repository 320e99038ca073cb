"""Resources' own ways to buy: a check, starting credits, a haggle, and the odds."""

from functools import partial
from typing import Literal

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.menus import ask_quantity, name_box, read_quantity
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View, short_id
from cogs.ui.paging import MOST_OPTIONS
from rules.engine import Id, Refusal
from rules.resources import book
from rules.resources.account import Account, open_account, organisation_of
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.paying import Outfit, purchase_of
from rules.resources.buying.preparing import ResourcesOdds, begin_haggle
from rules.resources.cards.figures import ban_in_brief, explain_ban, show_credits
from rules.resources.purchase import Haggle, Purchase
from rules.resources.readers import COST, OVERSPEND
from rules.text.icons import Icon
from rules.values.reader import Choice

_COST = Box("cost", "Price of one, in credits", COST, "Leave it empty if the GM has listed it")
_OVERSPEND = Box("extra", "Overspend: pay for a bonus", OVERSPEND)
_TITLES = {
    "check": "Roll to buy",
    "outfit": "Spend credits",
    "haggle": "Haggle",
    "odds": "See your chance",
}
_CHECK_OPTIONS = (
    Choice("Take 10 instead of rolling", "take", "The die counts as 10"),
    Choice("I won a haggle in play", "haggled", f"+{book.HAGGLE_BONUS}, once a GM confirms it"),
)


def account_in_use(view: View, organisation: int | None) -> Account:
    """Give the character's own account, or that of an organisation that they may draw on."""
    holder = view.character
    if organisation:
        holder = organisation_of(view.books, holder, organisation)
    return open_account(view.books, holder)


def ban_row(account: Account) -> Row:
    return Row(ban_in_brief(account), note=explain_ban(account), icon=Icon.WARNING)


class ResourcesWaysPage(Page, frozen=True, tag="resources.ways"):
    """The ways to get one thing."""

    organisation: Id | None = None

    def open(self, view: View) -> Screen:
        account = account_in_use(view, self.organisation)
        form = partial(ResourcesBuyForm, organisation=self.organisation)
        in_hand = 0 if self.organisation else account.sheet.credits
        screen = Screen("Buy something", "Pick a way, then name the item.", icon=Icon.PURCHASE)
        ways = []
        if in_hand:
            ways.append(Row("Spend", "starting credits", f"{in_hand:,} left; no roll."))
            screen.links = [Link("Spend", form("outfit"), "primary")]
        if account.stopped:
            screen.rows = [*ways, ban_row(account)]
            return screen
        ways.append(Row("Roll", "for a new item", "A success buys it, at no cost."))
        links = [Link("Roll", form("check"), "secondary" if in_hand else "primary")]
        if not self.organisation:
            ways.append(Row("Haggle", "first", f"Win, and add {book.HAGGLE_BONUS} to that roll."))
            links.append(Link("Haggle", form("haggle")))
        ways.append(Row("Compare", "the ways", "See your chance before you roll."))
        screen.rows = ways
        screen.links = [*screen.links, *links, Link("Compare", form("odds"))]
        screen.menus = [Choose("Use a haggle that you won…", self._haggles(view))]
        return screen

    def _haggles(self, view: View) -> list[Option]:
        return [
            Option(
                purchase.item or "An unnamed item",
                WonHagglePage(address, self.organisation),
                show_credits(purchase.total),
            )
            for address, purchase in list(_haggled_for(view).items())[:MOST_OPTIONS]
        ]


class WonHagglePage(Page, frozen=True, tag="resources.haggled"):
    """Takes up a purchase whose haggle was won, with nothing to type again."""

    haggle: str
    organisation: Id | None = None

    def open(self, view: View) -> Do:
        purchase = _haggled_for(view).get(self.haggle)
        if purchase is None:
            raise Refusal("That haggle has been used, or lapsed at the cycle's end.")
        odds = ResourcesOdds(view.character.id, purchase, organisation=self.organisation)
        return Do(odds, ResourcesWaysPage(self.organisation))


class ResourcesBuyForm(FormPage, frozen=True, tag="resources.buy"):
    """Asks what is being bought, and for whatever else its way needs."""

    way: Literal["check", "outfit", "haggle", "odds"]
    organisation: Id | None = None

    def form(self, view: View) -> Form:
        name = name_box("name", "What is it?", "Blaster pistol")
        questions = [name, _COST.ask(view, required=False), ask_quantity()]
        if self.way == "check":
            questions += _check_questions(view, account_in_use(view, self.organisation))
        return Form(_TITLES[self.way], questions)

    def submit(self, view: View, answers: Answers) -> Do:
        buyer = view.character.id
        cost = _COST.read_if_filled(view, answers)
        purchase = purchase_of(view.books, answers.text("name"), cost, read_quantity(answers))
        again = ResourcesWaysPage(self.organisation)
        match self.way:
            case "outfit":
                return Do(Outfit(buyer, purchase), again)
            case "odds":
                return Do(ResourcesOdds(buyer, purchase, organisation=self.organisation), again)
            case "haggle":
                return Do(begin_haggle(account_in_use(view, None), purchase), again)
            case "check":
                return Do(self._check(view, purchase, answers))

    def _check(self, view: View, purchase: Purchase, answers: Answers) -> ResourcesCheck:
        overspend = _OVERSPEND.read_if_filled(view, answers) or 0
        options = answers.values("options")
        take: Literal[10] | None = book.TAKE_TEN if "take" in options else None
        haggled = "haggled" in options
        buyer = view.character.id
        return ResourcesCheck(buyer, purchase, take, haggled, overspend, self.organisation)


def _check_questions(view: View, account: Account) -> list[Question]:
    picking = Picking(_CHECK_OPTIONS, least=0, most=len(_CHECK_OPTIONS))
    questions = [Question("options", "Anything else?", picking)]
    if most := book.most_overspend(account.skill):
        hint = f"Each +5 costs 5 Balance (savings), or 10 if you fail. Your limit is +{most}."
        questions.append(_OVERSPEND.ask(view, 0, hint))
    return questions


def _haggled_for(view: View) -> dict[str, Purchase]:
    haggles = view.books.owned(Haggle, view.character.id)
    return {
        short_id(each.key): each.purchase for each in haggles if each.bonus_left and each.purchase
    }
