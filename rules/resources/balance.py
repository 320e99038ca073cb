"""Balance as a currency."""

from rules.characters.character import public_name
from rules.economy.money import Currency
from rules.engine import Books, Character, Terms, Turn
from rules.resources.sheet import (
    STEP,
    Account,
    ResourcesSettings,
    account_of,
    adjust_balance,
    open_account,
    read_steps,
)
from rules.text.names import match_key


class BalanceCurrency(Currency):
    """A debt is no money to take, but a GM may let someone give beyond what they have."""

    name = "balance"
    system = "resources"
    step = STEP
    spendable = False

    def example(self, books: Books) -> str:
        return "10 Balance"

    def is_marked(self, books: Books, text: str) -> bool:
        return "balance" in match_key(text)

    def read(self, books: Books, text: str) -> int:
        return read_steps(match_key(text).replace("balance", "").strip(), "Balance")

    def show(self, books: Books, units: int) -> str:
        return f"{units:,} Balance"

    def held(self, books: Books, character: Character) -> int:
        return max(0, open_account(books, character).sheet.balance)

    def change(self, books: Books, character: Character, by: int) -> str:
        return adjust_balance(books, open_account(books, character), by)

    def decay(self, books: Books) -> int:
        return STEP * books.get(ResourcesSettings).balance_decay

    def pass_on(self, turn: Turn, giver: Character, units: int, terms: Terms) -> str:
        self.guard_arrears(turn, giver, units)
        ask_to_pass_on(turn, account_of(turn.books, giver), units, terms)
        return self.change(turn.books, giver, -units)

    def receive(self, books: Books, taker: Character, units: int) -> str:
        sheet = open_account(books, taker).sheet
        books.put(sheet, received_this_cycle=sheet.received_this_cycle + units)
        return self.change(books, taker, units)


BALANCE = BalanceCurrency()


def ask_to_pass_on(turn: Turn, account: Account, amount: int, terms: Terms) -> None:
    # Beyond this, recovery would repay a gift for free, or one Balance would shop for a party.
    free = max(0, account.sheet.balance - account.sheet.received_this_cycle)
    if account.organisation:
        turn.ask_gm("it moves an organisation's Balance", terms)
    elif amount > free:
        name = public_name(turn.books, account.holder.id)
        turn.ask_gm(f"it is more than {name} has to pass on freely this cycle", terms)
