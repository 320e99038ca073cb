"""Resources, as the shared commands see it."""

from collections.abc import Iterable, Iterator, Mapping

from rules.economy.sharing.stakes import held_in_funds
from rules.engine import Books, Character, Refusal, Section, Turn
from rules.features.feature import Award, Bequest, Concern, item_titles
from rules.features.system import CommandOption, Fortune, System
from rules.resources import book
from rules.resources.account import account_of, is_organisation
from rules.resources.buying.market import ResourcesMarket
from rules.resources.cards import sheet as cards
from rules.resources.cards.balance import pot_outlook
from rules.resources.columns import COLUMNS
from rules.resources.economy import BALANCE, BELONGINGS, GOODS
from rules.resources.investing import gamble_pot, pass_pot, pot_chances
from rules.resources.loans import loans_of, pass_loans
from rules.resources.purchase import FailedDie, Haggle, ItemDie, Tries
from rules.resources.readers import SIGNED_BALANCE, TABLE
from rules.resources.setup import pay_level
from rules.resources.sheet import FreshLoan, ResourcesSettings, ResourcesSheet
from rules.text.amounts import read_switch
from rules.values.fields import OFF_ON, Field, Setting, switch
from rules.values.readers import OneOf


def _award(turn: Turn, character: Character, text: str) -> str:
    if amount := SIGNED_BALANCE.read(turn.books, text):
        return BALANCE.change(turn.books, character, amount)
    raise Refusal("An award of no Balance would change nothing.")


_FADING = f"If on, savings (a Balance above 0) drop by {book.DECAY} at each cycle's end"
_RETURNS = "What each roll pays back. With 10: ×0.5, a roll of 10 or more pays back half"
_RETRIES = OneOf({"same die": "Keep the same roll", "free": "Roll again"})
_SETTINGS = (
    Setting(
        ResourcesSettings,
        switch("balance_decay", _FADING, OFF_ON),
        "Savings fade",
        {
            "on": f"A positive Balance now loses {book.DECAY} each cycle",
            "off": "A positive Balance no longer fades",
        },
    ),
    Setting(
        ResourcesSettings,
        Field("retries", "After a failed roll to buy something", _RETRIES),
        "Trying again",
        {"same die": "A failed Resources die now stands", "free": "Each try is now rolled afresh"},
    ),
    Setting(
        ResourcesSettings,
        Field("gambling_table", _RETURNS, TABLE),
        "Investment returns",
        "Investments now return {}",
    ),
)


class Resources(System):
    """A skill that buys things, and a Balance that rises and falls with its use."""

    name = "resources"
    title = "Resources"
    about = "A skill roll decides what you can afford, for Star Wars Saga Edition"
    sheet = ResourcesSheet
    parts = (BALANCE, ResourcesMarket(), BELONGINGS, GOODS)
    fortune = Fortune("Balance and investments", lambda sheet: sheet.balance + sheet.pot)
    rulings = (
        "Resources is a class skill for Nobles and Officers.",
        "A check's purchase is totalled, then rounded. Outfitting rounds each good.",
        "Overspend is charged at once, doubled on a failure, even if you walk away.",
        "Buying anyway needs a GM when even a 20 would have failed.",
        "A failed die stands for its item, or from a cycle's fourth failure for its whole DC.",
        "A haggle is rolled once, and is good only at its purchase's DC.",
        "You may freely pass on your Balance, less what others passed to you this cycle.",
        "An unspent loan goes back with no request.",
        "The gambling table comes from a fan wiki, not the book. A GM can edit it.",
    )
    settings = _SETTINGS
    awards = (Award("balance", "Savings for buying things, in multiples of 5", _award),)
    columns = COLUMNS
    leading_columns = ("resources_skill", "balance", "investment")
    synonyms = item_titles("belongings")
    purse_columns = ("investment", "credits", "loans")
    level_options = (
        CommandOption("jedi", "Resources: yes if this level is in a Jedi or Sith class"),
    )

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        account = account_of(books, character)
        chances = pot_chances(books, account.sheet, account.sheet.pot)
        return cards.whole_sheet(books, account, pot_outlook(chances))

    def glance(self, books: Books, character: Character) -> str:
        return cards.glance(ResourcesSheet.of(books, character))

    def concerns(self, books: Books, character: Character) -> Iterable[Concern]:
        if owing := cards.all_owing(books, account_of(books, character)):
            yield Concern("In debt", owing, is_debt=True)

    def bequeath(self, turn: Turn, giver: Character, heir: Character) -> Iterable[Bequest]:
        books = turn.books
        sheet = ResourcesSheet.of(books, giver)
        bequests = list(cards.estate(books, sheet, loans_of(books, giver), heir))
        if sheet.pot:
            pass_pot(books, sheet, ResourcesSheet.opened(books, heir))
        if sheet.balance < 0:
            BALANCE.change(books, giver, -sheet.balance)
            BALANCE.change(books, heir, sheet.balance)
        pass_loans(books, giver, heir)
        return bequests

    def has_levels(self, books: Books, character: Character) -> bool:
        return not is_organisation(books, character)

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        return pay_level(turn.books, character, is_jedi=read_switch(options.get("jedi") or "no"))

    def preview_cycle(self, books: Books, character: Character) -> Iterable[str]:
        sheet = ResourcesSheet.of(books, character)
        yield from cards.cycle_to_come(sheet, _drift(books, character))
        if _is_covered(books, character):
            yield cards.COVERED_BY_A_FUND

    def end_cycle(self, turn: Turn, character: Character) -> Iterable[str]:
        """Roll the pot, move the Balance by its drift, and let starting credits lapse."""
        books = turn.books
        account = account_of(books, character)
        if account.sheet.pot:
            yield gamble_pot(turn, account)
        if drift := _drift(books, character):
            BALANCE.change(books, character, drift)
            yield cards.drifted(account.sheet, drift)
        if account.sheet.credits:
            books.put(ResourcesSheet.of(books, character), credits=0)
            yield cards.credits_lapsed(account.sheet.credits)
        if character.status == "active":
            yield from _reset_limits(books, character)


def _drift(books: Books, character: Character) -> int:
    """A debt recovers only for those who take part, but absence does not stop decay."""
    balance = ResourcesSheet.of(books, character).balance
    if balance > 0:
        return -BALANCE.decay(books)
    if character.status != "active" or _is_covered(books, character):
        return 0
    return book.recovery(balance)


def _is_covered(books: Books, character: Character) -> bool:
    """Balance in a fund still counts as its payer's, or parking it there would earn recovery."""
    debt = -ResourcesSheet.of(books, character).balance
    return 0 < debt <= held_in_funds(books, character, BALANCE.name)


def _reset_limits(books: Books, character: Character) -> Iterator[str]:
    if retried := [each for each in books.owned(Tries, character.id) if each.count > 1]:
        yield cards.retries(retried)
    for kind in (Tries, ItemDie, FailedDie, Haggle, FreshLoan):
        books.drop_all(kind, character.id)
    books.put(ResourcesSheet.of(books, character), invested_this_cycle=False, received_this_cycle=0)
