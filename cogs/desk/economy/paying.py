"""Awarding, dividing and charging."""

from cogs.desk.base import REASON, SECRET
from cogs.desk.characters.picking import PeopleForm, character_ids_picked, group_picked
from cogs.desk.economy.granting import FindGiftForm
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.pages import Choose, DeskPage, Do, Link, Option, Screen, View
from rules.campaign.awards import GiveAward
from rules.characters.groups import Group
from rules.characters.naming import EVERYONE
from rules.economy.charges.charge import Charge
from rules.economy.charges.payroll import payers_in
from rules.economy.lots import ITEMS, inventories_on
from rules.economy.market import markets_on
from rules.economy.money import SUMS, Money, currencies_on
from rules.economy.sharing.payouts import THOSE_PAID, Payout
from rules.engine import Refusal
from rules.features.feature import Award
from rules.features.system import awards_on
from rules.text.words import join_words

_LOOT = Box("amount", "Money to split", SUMS)
_LOOTED_ITEMS = Box(
    "items", "Items", ITEMS, "They go in a stash, for those paid to claim", longest=1000
)
_CHARGE = Box("amount", "From each", SUMS)


class PayingPage(DeskPage, frozen=True, tag="d.paying"):
    """The ways to give and take."""

    def open(self, view: View) -> Screen:
        links = []
        if currencies_on(view.books):
            links += [Link("Share out loot", PayoutForm()), Link("Charge", ChargeForm())]
        if markets_on(view.books) or inventories_on(view.books):
            links.append(Link("Give an item", FindGiftForm()))
        line = "Choose what to give or take. You pick the people next."
        awards = [
            Option(_label(each), AwardForm(each.name), each.about) for each in awards_on(view.books)
        ]
        return Screen(
            "Pay or charge", lines=[line], menus=[Choose("Pay each…", awards)], links=links
        )


class AwardForm(PeopleForm, frozen=True, tag="d.pay"):
    """Gives each the same amount of one award."""

    award: str

    def details(self, view: View) -> Form:
        award = next((each for each in awards_on(view.books) if each.name == self.award), None)
        if award is None:
            raise Refusal("That system is off here. Turn it on with /campaign systems.")
        amount = Question("amount", "To each", Typing(), award.about)
        return Form(f"Pay: {_label(award)}", [amount, REASON, SECRET])

    def submit(self, view: View, answers: Answers) -> Do:
        amounts = {self.award: answers.text("amount")}
        award = GiveAward(character_ids_picked(view.books, answers), amounts)
        return Do(award, PayingPage(), answers.text("reason"), answers.ticked("secret"))


class PayoutForm(PeopleForm, frozen=True, tag="d.divide"):
    """Divides money, and stashes items for those who were picked."""

    def details(self, view: View) -> Form:
        total = ask_sums(view, _LOOT, required=False)
        items = _LOOTED_ITEMS.ask(view, required=False)
        return Form("Share out loot", [total, items, REASON])

    def submit(self, view: View, answers: Answers) -> Do:
        books = view.books
        fund = _stash_of(group_picked(books, answers))
        money = _LOOT.read(view, answers)
        items = _LOOTED_ITEMS.read(view, answers)
        payout = Payout(character_ids_picked(books, answers), money, items, fund)
        return Do(payout, PayingPage(), answers.text("reason"))


class ChargeForm(PeopleForm, frozen=True, tag="d.charge"):
    """Takes the same amount from each."""

    everyone_is = "Approved characters, even if paused, but no NPC"

    def details(self, view: View) -> Form:
        return Form("Charge", [ask_sums(view, _CHARGE), REASON, SECRET])

    def submit(self, view: View, answers: Answers) -> Do:
        payers = payers_in(view.books, group_picked(view.books, answers))
        charge = Charge(payers, _CHARGE.read(view, answers))
        return Do(charge, PayingPage(), answers.text("reason"), answers.ticked("secret"))


def _stash_of(group: Group) -> str:
    keys = [*group.parties, EVERYONE] if group.everyone else group.parties
    return keys[0] if len(keys) == 1 and not group.characters else THOSE_PAID


def ask_sums(view: View, box: Box[tuple[Money, ...]], *, required: bool = True) -> Question:
    """A box shows only one example, so with several currencies its hint has one of each."""
    examples = SUMS.examples(view.books)
    hint = f"Such as {join_words(examples, 'or')}" if len(examples) > 1 else ""
    return box.ask(view, hint=hint, required=required)


def _label(award: Award) -> str:
    """A name as short as `xp` is an abbreviation."""
    return award.name.upper() if len(award.name) <= len("xp") else award.name.capitalize()
