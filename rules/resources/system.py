"""Resources, as the shared commands see it."""

from collections.abc import Iterable, Mapping

from rules.core import Books, Character, Refusal, Section, Turn
from rules.core.characters import name_of
from rules.core.fields import OFF_ON, Field, settings_of, switch
from rules.core.system import Award, Fortune, Option, System
from rules.core.words import join_words, signed, true_phrases
from rules.resources.columns import COLUMNS
from rules.resources.haggling import RollHaggle
from rules.resources.investing import Invest, Withdraw, gamble, outlook, read_table, show_table
from rules.resources.odds import Odds
from rules.resources.organisations import Authorise, Found
from rules.resources.purchases import Haggle
from rules.resources.setup import Discard, Outfit, SetUp, explain, pay_level
from rules.resources.sheet import (
    MOST_BALANCE,
    STEP,
    Authority,
    Belonging,
    Organisation,
    ResourcesSettings,
    ResourcesSheet,
    Tries,
    account_of,
    adjust,
    is_organisation,
    open_account,
    read_steps,
)
from rules.resources.shopping import BuyAnyway, ResourcesCheck
from rules.resources.transfers import Forgive, Give, Lend, Loan, Repay, claims, debts


def _award(turn: Turn, character: Character, text: str) -> str:
    amount = read_steps(text, "Balance", -MOST_BALANCE)
    if not amount:
        raise Refusal("An award of no Balance would change nothing.")
    return adjust(turn.books, open_account(turn.books, character), amount)


def _drift(books: Books, sheet: ResourcesSheet) -> int:
    """Give what a cycle's end does to a Balance."""
    if sheet.balance < 0:
        return STEP
    return -STEP if sheet.balance and books.get(ResourcesSettings).balance_decay else 0


class Resources(System):
    name = "resources"
    title = "Resources"
    about = "The Resources skill and Balance, for Star Wars Saga Edition"
    sheet = ResourcesSheet
    records = (
        Organisation,
        Haggle,
        ResourcesSettings,
        ResourcesSheet,
        Tries,
        Belonging,
        Authority,
        Loan,
    )
    actions = (
        RollHaggle,
        Invest,
        Withdraw,
        Odds,
        Found,
        Authorise,
        SetUp,
        Outfit,
        Discard,
        ResourcesCheck,
        BuyAnyway,
        Give,
        Lend,
        Repay,
        Forgive,
    )
    fortune = Fortune("Balance + pot", lambda sheet: sheet.balance + sheet.pot)
    rulings = (
        "A purchase is totalled, then rounded by its first two digits. The chart has no top.",
        "Overspend is charged at once, doubled on a failure, even if you walk away.",
        "Buying anyway needs a GM when even a 20 would have failed. Retries are counted.",
        "You may freely pass on your Balance, less what others passed to you this cycle.",
        "The gambling table comes from a fan wiki, not the book. A GM can edit it.",
    )
    settings = settings_of(
        ResourcesSettings,
        switch("balance_decay", "A positive Balance loses 5 each cycle", OFF_ON),
        Field(
            "gambling_table",
            "The pot's multiplier from each total up",
            read_table,
            show_table,
            ("default",),
        ),
    )
    awards = (Award("balance", "Resources Balance, in fives, such as +10", _award),)
    columns = COLUMNS
    leading_columns = ("resources_skill", "balance", "investment")
    level_options = (Option("jedi", "Resources: yes if this level is in a Jedi or Sith class"),)

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        account = account_of(books, character)
        sheet, over = account.sheet, books.owned(Authority, character.id)
        agents = books.having(Authority, str(character.id))
        notes = {
            "Not set up yet: use /resources setup.": not sheet.set_up,
            "No purchases: the debt outweighs the skill.": account.stopped,
            f"Overspend up to {account.cap}": account.cap,
            f"Starting credits: {sheet.credits:,}": sheet.credits,
            f"Authority over {join_words(name_of(books, int(each.key)) for each in over)}": over,
            f"Drawn on by {join_words(name_of(books, each.owner) for each in agents)}": agents,
        }
        lines = [*explain(account), *true_phrases(notes)]
        yield Section(f"Resources: Balance {signed(sheet.balance)}", lines)
        odds = outlook(books, account, sheet.pot) if sheet.pot else []
        yield Section(f"Pot of {sheet.pot:,}, at the cycle's end", odds)
        loans = [*debts(books, character), *claims(books, character)]
        yield Section("Loans", [f"{character.name} {loan}" for loan in loans])
        yield Section("Belongings", [str(each) for each in books.owned(Belonging, character.id)])

    def glance(self, books: Books, character: Character) -> str:
        account = account_of(books, character)
        pot = f", pot {account.sheet.pot:,}" if account.sheet.pot else ""
        return f"Resources {signed(account.skill)}, Balance {signed(account.sheet.balance)}{pot}"

    def stands_for(self, books: Books, character: Character) -> str | None:
        return "Organisation" if is_organisation(books, character) else None

    def concerns(self, books: Books, character: Character) -> Iterable[tuple[str, str]]:
        account = account_of(books, character)
        balance = f"Balance {signed(account.sheet.balance)}" + (
            ", no purchases" if account.stopped else ""
        )
        if owing := ([balance] if account.sheet.balance < 0 else []) + debts(books, character):
            yield "Debtors", ", ".join(owing)

    def in_debt(self, books: Books, character: Character) -> bool:
        return account_of(books, character).sheet.balance < 0 or bool(
            books.owned(Loan, character.id)
        )

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        return pay_level(turn.books, character, options.get("jedi"))

    def preview_cycle(self, books: Books, character: Character) -> Iterable[str]:
        account = account_of(books, character)
        sheet = account.sheet
        if sheet.pot:
            yield f"The pot of {sheet.pot:,} is rolled"
        if drift := _drift(books, sheet):
            yield f"Balance {signed(sheet.balance)} → {signed(sheet.balance + drift)}"
        if sheet.credits:
            yield f"{sheet.credits:,} starting credits lapse"

    def end_cycle(self, turn: Turn, character: Character) -> Iterable[str]:
        books, account = turn.books, account_of(turn.books, character)
        if account.sheet.pot:
            yield gamble(turn, account)
        if drift := _drift(books, account.sheet):
            yield adjust(books, account, drift)
        if account.sheet.credits:
            yield f"{account.sheet.credits:,} starting credits lapsed"
        if retried := [each for each in books.owned(Tries, character.id) if each.count > 1]:
            yield ", ".join(f"{each.count} tries at DC {each.key}" for each in retried)
        books.drop_all(Tries, character.id)
        books.drop_all(Haggle, character.id)
        sheet = account_of(books, character).sheet
        books.put(sheet, credits=0, invested_this_cycle=False, received_this_cycle=0)
