"""What the economy puts in the registry, on a sheet and in an estate."""

from collections.abc import Iterator

from rules.economy.arrears import owed_by, set_arrears
from rules.economy.charges.cards import HOW_ARREARS_ARE_PAID
from rules.economy.charges.charge import ARREARS, money_owed, show_arrears
from rules.economy.charges.orders import STANDING_ORDERS
from rules.economy.charges.payroll import (
    announce_standing_orders,
    itemised_orders,
    settle_standing_orders,
    standing_outlook,
)
from rules.economy.charges.undoing import UNDOING_ARREARS
from rules.economy.enlisting import OFF_MARKET
from rules.economy.older_stacks import UNDOING_INTO_OLDER_STACKS
from rules.economy.sharing.register import FUNDS
from rules.economy.sharing.stakes import decay_funds, undo_decay_with_payers
from rules.economy.shops.keeping import restock
from rules.economy.shops.register import STOCK
from rules.economy.shops.undoing import UNDOING_SALES
from rules.engine import Books, Character, Section, Turn
from rules.features.feature import Bequest, Concern, Feature
from rules.features.time import CycleStep
from rules.ledger.undo.steps import UndoStep
from rules.records.report import Confidential


def _reminders(books: Books, character: Character) -> Iterator[str]:
    if owed := show_arrears(books, character):
        yield f"{character.name} owes {owed}. {HOW_ARREARS_ARE_PAID}"


class Economy(Feature):
    """Catalogues, charges, shops and funds, in whichever games are played."""

    name = "economy"
    columns = (ARREARS,)
    purse_columns = (ARREARS.name,)
    parts = (
        OFF_MARKET,
        STANDING_ORDERS,
        STOCK,
        FUNDS,
        CycleStep("news of standing orders", announce_standing_orders, personal=False),
        CycleStep("standing orders", settle_standing_orders, standing_outlook, _reminders),
        CycleStep("restocking", restock, personal=False),
        CycleStep("decay of funds", decay_funds),
        UNDOING_ARREARS,
        UNDOING_SALES,
        UNDOING_INTO_OLDER_STACKS,
        UndoStep("decay of funds", undo_decay_with_payers),
    )

    def describe(self, books: Books, character: Character) -> Iterator[Section]:
        if owed := show_arrears(books, character):
            yield Section(f"Arrears: {owed}", [HOW_ARREARS_ARE_PAID], character.id)
        if outlook := itemised_orders(books, character):
            yield Section("At each cycle's end", outlook, character.id)

    def concerns(self, books: Books, character: Character) -> Iterator[Concern]:
        if owed := show_arrears(books, character):
            yield Concern("Unpaid charges", owed, is_debt=True)

    def bequeath(self, turn: Turn, giver: Character, heir: Character) -> Iterator[Bequest]:
        books = turn.books
        for debt in money_owed(books, giver):
            owed = owed_by(books, heir, debt.currency) + debt.units
            set_arrears(books, heir, debt.currency, owed)
            set_arrears(books, giver, debt.currency, 0)
            yield Bequest(Confidential(f"Arrears of {debt.text(books)}"), ("arrears", debt))
