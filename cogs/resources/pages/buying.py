"""Resources' own ways to buy: a check, starting credits, a haggle, and the odds."""

from functools import partial
from typing import Literal, get_args

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.menus import ask_quantity, name_box, read_quantity
from cogs.ui.pages import Do, FormPage, Link, Page, Row, Screen, View
from rules.engine import Id
from rules.resources import book
from rules.resources.account import Account, open_account, organisation_of
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.haggling import RollHaggle
from rules.resources.buying.odds import ResourcesOdds
from rules.resources.buying.paying import Outfit, purchase_of
from rules.resources.purchase import Purchase
from rules.resources.readers import COST, OVERSPEND, PERSUASION, Attitude
from rules.values.reader import Choice

_COST = Box("cost", "The cost of one, in credits", COST, "Such as 71k. A listed item needs none")
_OVERSPEND = Box("extra", "Overspend", OVERSPEND)
_PERSUASION = Box("persuasion", "Your Persuasion modifier", PERSUASION)
_ATTITUDES: dict[str, Attitude] = {each: each for each in get_args(Attitude)}
_CHECK_OPTIONS = (
    Choice("Take 10 instead of rolling", "take"),
    Choice("I won a haggle in play", "haggled", f"+{book.HAGGLE_BONUS}, once a GM confirms it"),
)


def account_in_use(view: View, organisation: int | None) -> Account:
    """Give the character's own account, or that of an organisation that they may draw on."""
    holder = view.character
    if organisation:
        holder = organisation_of(view.books, holder, organisation)
    return open_account(view.books, holder)


class ResourcesWaysPage(Page, frozen=True, tag="resources.ways"):
    """The ways to get one thing."""

    organisation: Id | None = None

    def open(self, view: View) -> Screen:
        account = account_in_use(view, self.organisation)
        form = partial(ResourcesBuyForm, organisation=self.organisation)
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
            note = f"Persuasion, for +{book.HAGGLE_BONUS} on the roll."
            rows.append(Row("Haggle first", note=note, link=haggle))
        odds = Link("Compare", form("odds"))
        rows.append(Row("See the odds", note="Each way's chance and cost.", link=odds))
        about = "You name it, and give its cost in credits unless the GM has listed it."
        return Screen("Buy something", about, rows=rows)


class ResourcesBuyForm(FormPage, frozen=True, tag="resources.buy"):
    """Asks what is being bought, and for whatever else its way needs."""

    way: Literal["check", "outfit", "haggle", "odds"]
    organisation: Id | None = None

    def form(self, view: View) -> Form:
        name = name_box("name", "What is it?", "Blaster pistol")
        questions = [name, _COST.ask(view, required=False), ask_quantity()]
        if self.way == "check":
            questions += _check_questions(view, account_in_use(view, self.organisation))
        if self.way == "haggle":
            questions += _haggle_questions(view)
        return Form("Buy something", questions)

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
                persuasion = _PERSUASION.read(view, answers)
                attitude = _ATTITUDES.get(answers.text("attitude"), "indifferent")
                return Do(RollHaggle(buyer, purchase, persuasion, attitude), again)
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
        hint = f"A bonus, in fives to {most}. Costs that Balance, or twice if you fail."
        questions.append(_OVERSPEND.ask(view, 0, hint))
    return questions


def _haggle_questions(view: View) -> list[Question]:
    attitudes = Picking([Choice(each.capitalize(), each) for each in _ATTITUDES], ["indifferent"])
    return [_PERSUASION.ask(view), Question("attitude", "The seller's attitude", attitudes)]
