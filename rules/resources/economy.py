"""Balance, belongings and the GM's catalogue, as the shared commands use them."""

from msgspec.structs import replace

from rules.economy.catalogue import METRIC_ITEM_FIELDS, Catalogue
from rules.economy.inventory import Inventory, Item
from rules.economy.money import Currency
from rules.engine import Books, Character, Refusal, Terms, Turn
from rules.resources import book
from rules.resources.account import Account, account_of
from rules.resources.cards.figures import show_balance
from rules.resources.purchase import Good
from rules.resources.readers import AMOUNT, LISTED_COST, MOST_BALANCE
from rules.resources.sheet import Belonging, ResourcesSettings, ResourcesSheet, alike_key
from rules.text.names import match_key, read_name, spelled_as
from rules.values.fields import Field
from rules.values.readers import Plain


class BalanceCurrency(Currency):
    """It goes below zero for a charge, and for a gift that a GM allows."""

    name = "balance"
    system = "resources"
    step = book.STEP
    spendable = False

    def example(self, books: Books) -> str:
        return show_balance(10)

    def is_marked(self, books: Books, text: str) -> bool:
        return "balance" in match_key(text)

    def refuse_lookalike(self, books: Books, text: str) -> None:
        if match_key(text).endswith(("credit", "credits", "cr")):
            why = "In Resources, credits are only prices: characters keep a Balance, not cash"
            raise Refusal(f"{why}. Pay in that, such as {self.example(books)}, or hand over items.")

    def read(self, books: Books, text: str) -> int:
        return AMOUNT.read(books, text)

    def show(self, books: Books, units: int) -> str:
        return show_balance(units)

    def held(self, books: Books, character: Character) -> int:
        return max(0, ResourcesSheet.opened(books, character).balance)

    def chargeable(self, books: Books, character: Character) -> int:
        """Balance is its own debt, which cycles recover, so a charge takes it to its limit."""
        return ResourcesSheet.opened(books, character).balance + MOST_BALANCE

    def adjust(self, books: Books, character: Character, by: int) -> None:
        """This is the one door to a Balance. It can go below zero."""
        sheet = ResourcesSheet.opened(books, character)
        if abs(sheet.balance + by) > MOST_BALANCE:
            raise Refusal(f"{character.public_name}'s Balance cannot pass ±{MOST_BALANCE:,}.")
        books.put(sheet, balance=sheet.balance + by)

    def decay(self, books: Books) -> int:
        return book.DECAY if books.get(ResourcesSettings).balance_decay else 0

    def pass_on(self, turn: Turn, giver: Character, units: int, terms: Terms) -> None:
        self.guard_arrears(turn, giver, units)
        ask_to_pass_on(turn, account_of(turn.books, giver), units, terms)
        self.change(turn.books, giver, -units)

    def receive(self, books: Books, taker: Character, units: int) -> None:
        sheet = ResourcesSheet.opened(books, taker)
        books.put(sheet, received_this_cycle=sheet.received_this_cycle + units)
        self.change(books, taker, units)


class Belongings(Inventory[Belonging]):
    """A belonging is only a name, so anything can be one."""

    system = "resources"
    kind = Belonging
    sheet = ResourcesSheet

    def describe(self, books: Books, name: str, quantity: int) -> Belonging:
        return Belonging(GOODS.spelling_of(books, name) or read_name(name, "An item"), quantity)

    def add(self, books: Books, character: Character, item: Item) -> None:
        """Spell it as the sheet does, if it is there already."""
        if books.find(Belonging, character.id, item.stack_key()) is None:
            held = (
                each.name for each in books.having(Belonging, alike_key(character.id, item.name))
            )
            item = replace(item, name=spelled_as(item.name, held))
        super().add(books, character, item)


def ask_to_pass_on(turn: Turn, giver: Account, amount: int, terms: Terms) -> None:
    if giver.organisation:
        turn.ask_gm("it moves an organisation's Balance", terms)
    elif amount > book.free_to_pass_on(giver.sheet.balance, giver.sheet.received_this_cycle):
        name = giver.holder.public_name
        turn.ask_gm(f"it is more than {name} has to pass on freely this cycle", terms)


BALANCE = BalanceCurrency()
BELONGINGS = Belongings()
GOODS = Catalogue(
    "good",
    "something bought with Resources",
    Good,
    (
        Field("cost", "In credits", LISTED_COST),
        Field("category", "Such as weapon", Plain(lambda text: read_name(text).lower())),
        *METRIC_ITEM_FIELDS,
    ),
    priced_by="cost",
    known_as="goods",
)
