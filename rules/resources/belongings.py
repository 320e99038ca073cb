"""What characters have bought with Resources."""

from msgspec.structs import replace

from rules.economy.handover import ItemDiscard
from rules.economy.inventory import Inventory, Item
from rules.engine import Books, Character
from rules.resources.sheet import Belonging, ResourcesSheet, belonging_name
from rules.text.words import read_name


class Belongings(Inventory[Belonging]):
    """A belonging is only a name, so anything can be one."""

    system = "resources"
    kind = Belonging
    sheet = ResourcesSheet

    def make(self, books: Books, name: str, quantity: int) -> Belonging:
        return Belonging(read_name(name, "An item"), quantity)

    def add(self, books: Books, character: Character, item: Item) -> None:
        name = belonging_name(books, character, item.name)
        super().add(books, character, replace(item, name=name))


BELONGINGS = Belongings()


class Discard(ItemDiscard, frozen=True, tag="resources.discard"):
    """Throws away or uses up some belongings."""

    inventory = BELONGINGS
    money = "Balance"
