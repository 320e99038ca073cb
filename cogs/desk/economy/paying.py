"""Awarding, dividing and charging."""

from cogs.desk.base import REASON, SECRET, DeskPage
from cogs.desk.characters.picking import PeopleForm, character_ids_picked, group_picked
from cogs.desk.economy.granting import FindGift
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.pages import Choose, Do, Link, Option, Screen, View
from rules.campaign.awards import GiveAward
from rules.characters.naming import EVERYONE
from rules.economy.charges.charge import Charge
from rules.economy.lots import read_items
from rules.economy.market import markets_on
from rules.economy.money import currencies_on, read_moneys
from rules.economy.sharing.payouts import Payout
from rules.engine import Books, Refusal
from rules.features.awards import Award
from rules.features.system import shared_features, systems_on
from rules.text.words import join_words


class Paying(DeskPage, frozen=True, tag="d.paying"):
    """The ways to give and take."""

    def open(self, view: View) -> Screen:
        links = []
        if currencies_on(view.books):
            links += [Link("Share out loot", Divide()), Link("Charge", Bill())]
        if markets_on(view.books):
            links.append(Link("Give an item", FindGift()))
        line = "Choose what to give or take. You pick the people next."
        awards = [Option(_label(each), Pay(each.name), each.about) for each in _awards(view.books)]
        return Screen(
            "Pay or charge", lines=[line], menus=[Choose("Pay each…", awards)], links=links
        )


class Pay(PeopleForm, frozen=True, tag="d.pay"):
    """Gives each the same amount of one award."""

    award: str

    def details(self, view: View) -> Form:
        award = next((each for each in _awards(view.books) if each.name == self.award), None)
        if award is None:
            raise Refusal("That system is off here. Turn it on with /campaign systems.")
        amount = Question("amount", "To each", Typing(), award.about)
        return Form(f"Pay: {_label(award)}", [amount, REASON, SECRET])

    def submit(self, view: View, answers: Answers) -> Do:
        amounts = {self.award: answers.text("amount")}
        award = GiveAward(character_ids_picked(view.books, answers), amounts)
        return Do(award, Paying(), answers.text("reason"), answers.ticked("secret"))


class Divide(PeopleForm, frozen=True, tag="d.divide"):
    """Divides money, and stashes items: with the party if one was picked, or else everyone."""

    def details(self, view: View) -> Form:
        total = money_question(view.books, "amount", "Money to split", required=False)
        listed = Typing(example="Katana; 3 x Rope", required=False, longest=1000)
        items = Question("items", "Items", listed, "They go in the party's stash, to be claimed")
        return Form("Share out loot", [total, items, REASON])

    def submit(self, view: View, answers: Answers) -> Do:
        books = view.books
        parties = group_picked(books, answers).parties
        fund = parties[0] if len(parties) == 1 else EVERYONE
        money = tuple(read_moneys(books, answers.text("amount")))
        items = read_items(books, answers.text("items"))
        payout = Payout(character_ids_picked(books, answers), money, items, fund)
        return Do(payout, Paying(), answers.text("reason"))


class Bill(PeopleForm, frozen=True, tag="d.charge"):
    """Takes the same amount from each."""

    def details(self, view: View) -> Form:
        return Form("Charge", [money_question(view.books, "amount", "From each"), REASON, SECRET])

    def submit(self, view: View, answers: Answers) -> Do:
        amounts = tuple(read_moneys(view.books, answers.text("amount")))
        charge = Charge(character_ids_picked(view.books, answers), amounts)
        return Do(charge, Paying(), answers.text("reason"), answers.ticked("secret"))


def money_question(books: Books, name: str, label: str, *, required: bool = True) -> Question:
    examples = join_words((each.example(books) for each in currencies_on(books)), "or")
    return Question(name, label, Typing(required=required), f"Such as {examples}")


def _awards(books: Books) -> list[Award]:
    features = [*systems_on(books), *shared_features(books)]
    return [award for each in features for award in each.awards]


def _label(award: Award) -> str:
    """A name as short as `xp` is an abbreviation."""
    return award.name.upper() if len(award.name) <= len("xp") else award.name.capitalize()
