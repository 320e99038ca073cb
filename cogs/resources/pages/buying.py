"""Resources' own ways to buy: a check, starting credits, a haggle, and the odds."""

from functools import partial
from typing import Literal, get_args

from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import ask_quantity, name_box, number_box, read_quantity, with_short_id
from cogs.ui.pages import Do, FormPage, Link, Option, Page, Row, Screen, Step, View, short_id
from cogs.ui.paging import Start, paged_menu
from rules.engine import Id
from rules.resources.chart import dc_of
from rules.resources.goods import GOODS, Good
from rules.resources.haggling import PERSUASION, Attitude, RollHaggle
from rules.resources.odds import Odds
from rules.resources.outfitting import Outfit
from rules.resources.purchases import Purchase, read_purchase, read_wanted
from rules.resources.sheet import Account, open_account, organisation_of
from rules.resources.shopping import ResourcesCheck
from rules.values.reader import Choice

Way = Literal["check", "outfit", "haggle", "odds"]

_UNLISTED = (
    name_box("name", "What is it?", "Blaster pistol"),
    Question("cost", "The cost of one, in credits", Typing(example="500, or 71k")),
)
_ATTITUDES: dict[str, Attitude] = {each: each for each in get_args(Attitude)}
_CHECK_OPTIONS = (
    Choice("Take 10 instead of rolling", "take"),
    Choice("I won a haggle in play", "haggled", "+5, once a GM confirms it"),
)


def account_in_use(view: View, organisation: int | None) -> Account:
    """Give the character's own account, or that of an organisation that they may draw on."""
    holder = view.character
    if organisation:
        holder = organisation_of(view.books, view.actor, holder, organisation)
    return open_account(view.books, holder)


class Goods(Page, frozen=True, tag="resources.goods"):
    """Picks from the GM's catalogue, if there is one."""

    organisation: Id | None = None
    start: Start = 0

    def open(self, view: View) -> Step:
        unlisted = Ways(self.organisation)
        options = [
            Option(good.name, Ways(self.organisation, short_id(good.key)), _show_cost(good))
            for good in GOODS.on_sale(view.books)
        ]
        if not options:
            return unlisted
        menu = paged_menu("What is it?", options, self.start, partial(Goods, self.organisation))
        return Screen("Buy something", menus=[menu], links=[Link("Something not listed", unlisted)])


class Ways(Page, frozen=True, tag="resources.ways"):
    """The ways to get one thing."""

    organisation: Id | None = None
    good: str = ""
    """With none, the player says what it is and what it costs."""

    def open(self, view: View) -> Screen:
        rows = self._rows(account_in_use(view, self.organisation))
        if not self.good:
            return Screen("Buy something", "You name it, and give its cost in credits.", rows=rows)
        good = _good(view, self.good)
        return Screen(good.name, _show_cost(good), rows=rows, back=Goods(self.organisation))

    def _rows(self, account: Account) -> list[Row]:
        form = partial(BuyForm, organisation=self.organisation, good=self.good)
        in_hand = 0 if self.organisation else account.sheet.credits
        rows = []
        if in_hand:
            spend = Link("Spend", form("outfit"), "primary")
            rows.append(Row("Use starting credits", note=f"{in_hand:,} left; no roll.", link=spend))
        if not account.stopped:
            roll = Link("Roll", form("check"), "secondary" if in_hand else "primary")
            rows.append(Row("Roll Resources", note="A success buys it.", link=roll))
        if not (account.stopped or self.organisation):
            haggle = Link("Haggle", form("haggle"))
            rows.append(Row("Haggle first", note="Persuasion, for +5 on the roll.", link=haggle))
        odds = Link("Compare", form("odds"))
        return [*rows, Row("See the odds", note="Each way's chance and cost.", link=odds)]


class BuyForm(FormPage, frozen=True, tag="resources.buy"):
    """Asks for the rest of what one way needs."""

    way: Way
    organisation: Id | None = None
    good: str = ""

    def form(self, view: View) -> Form:
        title = _good(view, self.good).name if self.good else "Buy something"
        questions = [ask_quantity()] if self.good else [*_UNLISTED, ask_quantity()]
        if self.way == "check":
            questions += _check_questions(account_in_use(view, self.organisation))
        if self.way == "haggle":
            questions += _haggle_questions()
        return Form(title, questions)

    def submit(self, view: View, answers: Answers) -> Do:
        buyer = view.character.id
        purchase = self._purchase(view, answers)
        again = Ways(self.organisation, self.good)
        match self.way:
            case "outfit":
                return Do(Outfit(buyer, purchase), Goods())
            case "odds":
                return Do(Odds(buyer, purchase, organisation=self.organisation), again)
            case "haggle":
                persuasion = answers.whole("persuasion", *PERSUASION, "Persuasion")
                attitude = _ATTITUDES.get(answers.text("attitude"), "indifferent")
                return Do(RollHaggle(buyer, purchase, persuasion, attitude), again)
            case "check":
                return Do(self._check(view, purchase, answers))

    def _purchase(self, view: View, answers: Answers) -> Purchase:
        if self.good:
            return read_wanted(
                view.books, _good(view, self.good).name, None, read_quantity(answers)
            )
        return read_purchase(answers.text("name"), answers.text("cost"), read_quantity(answers))

    def _check(self, view: View, purchase: Purchase, answers: Answers) -> ResourcesCheck:
        cap = account_in_use(view, self.organisation).cap
        overspend = answers.whole("extra", 0, cap, "Overspend") if answers.text("extra") else 0
        options = answers.values("options")
        take: Literal[10] | None = 10 if "take" in options else None
        haggled = "haggled" in options
        buyer = view.character.id
        return ResourcesCheck(buyer, purchase, take, haggled, overspend, self.organisation)


def _good(view: View, address: str) -> Good:
    return with_short_id(address, GOODS.rows(view.books), lambda good: good.key)


def _show_cost(good: Good) -> str:
    return f"{good.cost:,} credits · DC {dc_of(good.cost)}"


def _check_questions(account: Account) -> list[Question]:
    picking = Picking(_CHECK_OPTIONS, least=0, most=len(_CHECK_OPTIONS))
    questions = [Question("options", "Anything else?", picking)]
    if account.cap:
        hint = f"A bonus, in fives to {account.cap}. Costs that Balance, or twice if you fail."
        questions.append(number_box("extra", "Overspend", 0, hint))
    return questions


def _haggle_questions() -> list[Question]:
    attitudes = Picking([Choice(each.capitalize(), each) for each in _ATTITUDES], ["indifferent"])
    return [
        number_box("persuasion", "Your Persuasion modifier"),
        Question("attitude", "The seller's attitude", attitudes),
    ]
