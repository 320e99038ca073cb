"""What characters have bought with Resources."""

from msgspec.structs import replace

from rules.economy.inventory import Inventory, Item
from rules.engine import Books, Character
from rules.resources.goods import GOODS
from rules.resources.sheet import Belonging, ResourcesSheet, belonging_name
from rules.text.names import read_name


class Belongings(Inventory[Belonging]):
    """A belonging is only a name, so anything can be one."""

    system = "resources"
    kind = Belonging
    sheet = ResourcesSheet
    money = "Balance"

    def make(self, books: Books, name: str, quantity: int) -> Belonging:
        listed = GOODS.meant_by(books, name)
        return Belonging(listed.name if listed else read_name(name, "An item"), quantity)

    def add(self, books: Books, character: Character, item: Item) -> None:
        name = belonging_name(books, character, item.name)
        super().add(books, character, replace(item, name=name))


BELONGINGS = Belongings()
