"""The actions of Resources that the shared screens run."""

from rules.economy.dealings import Debt, Lending
from rules.economy.inventory import Item
from rules.engine import Action, Books, Character
from rules.resources.balance import BALANCE
from rules.resources.belongings import Discard
from rules.resources.transfers import Forgive, Give, GiveItem, Lend, Loan, Repay


class ResourcesDealings(Lending):
    """They move a character's own Balance, never an organisation's."""

    currency = BALANCE

    def give_money(self, books: Books, giver: Character, taker: Character, amount: str) -> Action:
        return Give(giver.id, taker.id, BALANCE.read(books, amount))

    def give_item(self, giver: Character, taker: Character, stack: Item, quantity: int) -> Action:
        return GiveItem(giver.id, taker.id, stack.key, quantity)

    def discard(self, owner: Character, stack: Item, quantity: int) -> Action:
        return Discard(owner.id, stack.key, quantity)

    def debts(self, books: Books, character: Character) -> list[Debt]:
        loans = [*books.owned(Loan, character.id), *books.having(Loan, str(character.id))]
        return [Debt(loan.owner, int(loan.key), loan.owed) for loan in loans]

    def lend(self, loan: Debt, interest: int) -> Action:
        return Lend(loan.lender, loan.borrower, loan.units, interest)

    def repay(self, part: Debt) -> Action:
        return Repay(part.borrower, part.lender, part.units)

    def forgive(self, part: Debt) -> Action:
        return Forgive(part.lender, part.borrower, part.units)
