"""Awarding, dividing and charging."""

from collections.abc import Sequence

from cogs.desk.base import REASON, SECRET
from cogs.desk.characters.picking import PeopleForm, character_ids_picked, group_picked
from cogs.desk.economy.granting import FindGiftForm
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.pages import Choose, DeskPage, Do, Link, Option, Row, Screen, View
from rules.campaign.awards import GiveAward
from rules.campaign.levels import EXPERIENCE, LEVELS
from rules.characters.groups import Group
from rules.characters.naming import EVERYONE
from rules.economy.charges.charge import Charge
from rules.economy.charges.payroll import payers_in
from rules.economy.lots import ITEMS, inventories_on
from rules.economy.market import markets_on
from rules.economy.money import SUMS, Currency, Money, currencies_on
from rules.economy.sharing.payouts import THOSE_PAID, Payout
from rules.engine import Books, Refusal
from rules.features.feature import Award
from rules.features.system import awards_on
from rules.house.rewards.awarding import AMOUNT
from rules.text.icons import Icon
from rules.text.words import column_words, join_words

_LOOT = Box("amount", "Money to split evenly", SUMS)
_LOOTED_ITEMS = Box("items", "Items, for them to claim", ITEMS, longest=200)
_EXAMPLES = {LEVELS.name: "1", EXPERIENCE.name: "300"}
_CHARGE = Box("amount", "Take from each", SUMS)


class PayingPage(DeskPage, frozen=True, tag="d.paying"):
    """The ways to give and take."""

    def open(self, view: View) -> Screen:
        books = view.books
        money = _games_money(books)
        first, *rest = sorted(
            awards_on(books), key=lambda each: (each.name not in money, each is AMOUNT)
        )
        links = [Link(_label(first, money), AwardForm(first.name), "primary")]
        about = "" if len(money) == 1 else first.about
        rows = [Row(f"{_label(first, money)}:", "everyone you pick gets the same amount.", about)]
        if currencies_on(books):
            links += [Link("Charge", ChargeForm()), Link("Share out loot", PayoutForm())]
            rows += [
                Row("Charge:", "they all pay the same amount."),
                Row("Share out loot:", "they split one sum between them."),
            ]
        if markets_on(books) or inventories_on(books):
            links.append(Link("Give an item", FindGiftForm()))
        others = [Option(_label(each, money), AwardForm(each.name), each.about) for each in rest]
        return Screen(
            "Pay or charge",
            rows=rows,
            links=links,
            menus=[Choose("Award something else…", others)],
            menus_last=True,
            icon=Icon.MONEY,
        )


class AwardForm(PeopleForm, frozen=True, tag="d.pay"):
    """Gives each the same amount of one award."""

    award: str

    def details(self, view: View) -> Form:
        award = next((each for each in awards_on(view.books) if each.name == self.award), None)
        if award is None:
            raise Refusal("That game is off here. You can turn it on in Settings.")
        amount = _ask_amount(view.books, award)
        money = _games_money(view.books)
        return Form(_label(award, money), [amount, REASON, SECRET])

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

    everyone_is = "All approved characters, even if paused, except NPCs"

    def details(self, view: View) -> Form:
        return Form("Charge", [ask_sums(view, _CHARGE), REASON, SECRET])

    def submit(self, view: View, answers: Answers) -> Do:
        payers = payers_in(view.books, group_picked(view.books, answers))
        charge = Charge(payers, _CHARGE.read(view, answers))
        return Do(charge, PayingPage(), answers.text("reason"), answers.ticked("secret"))


def _ask_amount(books: Books, award: Award) -> Question:
    """Give a hint only where the form's title and an example leave something unexplained."""
    example = _EXAMPLES.get(award.name, "")
    if award is AMOUNT:
        example = "; ".join(["300 xp", *(each.example(books) for each in currencies_on(books)[:1])])
    elif _games_money(books) == [award.name]:
        currency = books.declared(Currency)[award.name]
        example = currency.notation or currency.example(books)
    typing = Typing(example=example and f"Such as {example}", longest=200)
    return Question("amount", "Each gets", typing, "" if example else award.about)


def _stash_of(group: Group) -> str:
    keys = [*group.parties, EVERYONE] if group.everyone else group.parties
    return keys[0] if len(keys) == 1 and not group.characters else THOSE_PAID


def ask_sums(view: View, box: Box[tuple[Money, ...]], *, required: bool = True) -> Question:
    """A box shows only one example, so with several currencies its hint has one of each."""
    examples = SUMS.examples(view.books)
    hint = f"Such as {join_words(examples, 'or')}" if len(examples) > 1 else ""
    return box.ask(view, hint=hint, required=required)


def _games_money(books: Books) -> list[str]:
    return [each.name for each in currencies_on(books) if not each.secondary]


def _label(award: Award, money: Sequence[str]) -> str:
    """Say what its button does. `money` names the currencies in play."""
    if award is AMOUNT:
        return "Award a mix"
    if award.name not in money:
        return f"Award {column_words(award.name)}"
    return "Pay money" if len(money) == 1 else f"Award {award.name.capitalize()}"
