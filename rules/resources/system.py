"""Resources, as the shared commands see it."""

from collections.abc import Iterable, Mapping

from rules.characters.character import known_name
from rules.engine import Books, Character, Refusal, Section, Turn
from rules.features.awards import Award
from rules.features.feature import Bequest, Concern
from rules.features.fortune import Fortune
from rules.features.system import CommandOption, System
from rules.ledger.undo.steps import UndoStep
from rules.resources import cycle, estate
from rules.resources.balance import BALANCE
from rules.resources.belongings import BELONGINGS
from rules.resources.columns import COLUMNS
from rules.resources.economy import ResourcesMarket
from rules.resources.goods import GOODS, Good
from rules.resources.haggling import RollHaggle
from rules.resources.investing import (
    Invest,
    Withdraw,
    pot_outlook,
    read_table,
    show_table,
)
from rules.resources.levels import pay_level
from rules.resources.odds import Odds
from rules.resources.organisations import Authorise, Found
from rules.resources.outfitting import Outfit
from rules.resources.purchases import Haggle
from rules.resources.setup import SetUp, explain_skill
from rules.resources.sheet import (
    MOST_BALANCE,
    Account,
    Authority,
    Belonging,
    FailedDie,
    Organisation,
    Proceeds,
    ResourcesSettings,
    ResourcesSheet,
    Tries,
    account_of,
    adjust_balance,
    open_account,
    read_steps,
)
from rules.resources.shopping import BuyAnyway, ResourcesCheck
from rules.resources.transfers import (
    Forgive,
    FreshLoan,
    GiveFromOrganisation,
    Lend,
    Loan,
    Repay,
    describe_claims,
    describe_debts,
)
from rules.text.words import join_words, signed
from rules.values.fields import OFF_ON, Field, choice, switch
from rules.values.readers import Plain
from rules.values.setting import settings_of


def _award(turn: Turn, character: Character, text: str) -> str:
    amount = read_steps(text, "Balance", -MOST_BALANCE)
    if not amount:
        raise Refusal("An award of no Balance would change nothing.")
    return adjust_balance(turn.books, open_account(turn.books, character), amount)


def _notes(books: Books, account: Account) -> Iterable[str]:
    if not account.sheet.set_up:
        yield "Not set up yet: use /resources setup."
    if account.stopped:
        yield "No purchases: the debt outweighs the skill."
    if account.cap:
        yield f"Overspend up to {account.cap}"
    if account.sheet.credits:
        yield f"Starting credits: {account.sheet.credits:,}"
    if over := books.owned(Authority, account.holder.id):
        yield f"Authority over {join_words(known_name(books, int(each.key)) for each in over)}"
    if agents := books.having(Authority, str(account.holder.id)):
        yield f"Drawn on by {join_words(known_name(books, each.owner) for each in agents)}"


class Resources(System):
    """A skill that buys things, and a Balance that rises and falls with its use."""

    name = "resources"
    title = "Resources"
    about = "The Resources skill and Balance, for Star Wars Saga Edition"
    sheet = ResourcesSheet
    records = (
        Good,
        Organisation,
        Haggle,
        ResourcesSettings,
        ResourcesSheet,
        Tries,
        Belonging,
        Authority,
        Loan,
        FreshLoan,
        FailedDie,
        Proceeds,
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
        ResourcesCheck,
        BuyAnyway,
        GiveFromOrganisation,
        Lend,
        Repay,
        Forgive,
    )
    parts = (
        BALANCE,
        ResourcesMarket(),
        BELONGINGS,
        GOODS,
        UndoStep("starting credits", cycle.withhold_lapsed_credits),
    )
    fortune = Fortune("Balance and pot", lambda sheet: sheet.balance + sheet.pot)
    rulings = (
        "Resources is a class skill for Nobles and Officers.",
        "A check's purchase is totalled, then rounded. Outfitting rounds each good.",
        "Overspend is charged at once, doubled on a failure, even if you walk away.",
        "Buying anyway needs a GM when even a 20 would have failed.",
        "A failed die stands for its DC until you buy at that DC or above, or the cycle ends.",
        "A haggle is rolled once, and is good only at its purchase's DC.",
        "You may freely pass on your Balance, less what others passed to you this cycle.",
        "An unspent loan goes back with no request.",
        "The gambling table comes from a fan wiki, not the book. A GM can edit it.",
    )
    settings = settings_of(
        ResourcesSettings,
        switch("balance_decay", "A positive Balance loses 5 each cycle", OFF_ON),
        choice(
            "retries",
            "Whether a failed Resources die stands, or is rolled afresh",
            "same die",
            "free",
        ),
        Field(
            "gambling_table",
            "The pot's multiplier from each total up",
            Plain(read_table, show_table, ("default",)),
        ),
    )
    awards = (Award("balance", "Resources Balance, in fives, such as +10", _award),)
    columns = COLUMNS
    leading_columns = ("resources_skill", "balance", "investment")
    level_options = (
        CommandOption("jedi", "Resources: yes if this level is in a Jedi or Sith class"),
    )

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        account = account_of(books, character)
        sheet = account.sheet
        lines = [*explain_skill(account), *_notes(books, account)]
        yield Section(f"Resources: Balance {signed(sheet.balance)}", lines)
        odds = pot_outlook(books, account, sheet.pot) if sheet.pot else []
        yield Section(f"Pot of {sheet.pot:,}, at the cycle's end", odds)
        loans = [*describe_debts(books, character), *describe_claims(books, character)]
        yield Section("Loans", [f"{character.name} {loan}" for loan in loans])
        yield Section("Belongings", [str(each) for each in books.owned(Belonging, character.id)])

    def glance(self, books: Books, character: Character) -> str:
        sheet = account_of(books, character).sheet
        pot = f", pot {sheet.pot:,}" if sheet.pot else ""
        return f"Balance {signed(sheet.balance)}{pot}"

    def concerns(self, books: Books, character: Character) -> Iterable[Concern]:
        account = account_of(books, character)
        owing = []
        if account.stopped:
            owing.append(f"Balance {signed(account.sheet.balance)}, no purchases")
        elif account.sheet.balance < 0:
            owing.append(f"Balance {signed(account.sheet.balance)}")
        owing += describe_debts(books, character)
        if owing:
            yield Concern("In debt", ", ".join(owing), is_debt=True)

    def bequeath(self, turn: Turn, giver: Character, heir: Character) -> Iterable[Bequest]:
        return estate.bequeath(turn.books, giver, heir)

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        return pay_level(turn.books, character, options.get("jedi"))

    def preview_cycle(self, books: Books, character: Character) -> Iterable[str]:
        return cycle.preview(books, character)

    def end_cycle(self, turn: Turn, character: Character) -> Iterable[str]:
        yield from cycle.settle(turn, character)
        if character.status == "active":
            yield from cycle.reset_limits(turn.books, character)
