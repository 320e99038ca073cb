"""What every way of buying shares: its price, what stands from earlier tries, and delivery."""

from msgspec.structs import replace

from rules.economy.catalogue import require_on_sale
from rules.engine import Books, Character, Refusal
from rules.resources.account import Account
from rules.resources.cards.buying import why_stopped
from rules.resources.economy import BELONGINGS, GOODS
from rules.resources.purchase import FailedDie, Haggle, Purchase
from rules.resources.sheet import ResourcesSettings
from rules.text.names import read_name

_SAY_THE_COST = "Say what it costs in credits, such as cost: 500."


def purchase_of(books: Books, item: str | None, cost: int | None, quantity: int) -> Purchase:
    """Make a purchase of what was typed. Its cost may be left to the catalogue."""
    if cost:
        purchase = Purchase(read_name(item, "An item") if item else None, cost, quantity)
    elif item:
        good = GOODS.get(books, item, _SAY_THE_COST)
        purchase = Purchase(good.name, good.cost, quantity, listed=True)
    else:
        raise Refusal(_SAY_THE_COST)
    purchase.validate()
    return purchase


def as_listed(books: Books, purchase: Purchase) -> Purchase:
    """Give it the catalogue's cost today, if it has one there, whatever was declared."""
    purchase.validate()
    good = GOODS.meant_by(books, purchase.item) if purchase.item else None
    if good is None:
        return replace(purchase, listed=False)
    require_on_sale(books, good)
    return purchase_of(books, good.name, None, purchase.quantity)


def require_purchases(payer: Account) -> None:
    if payer.stopped:
        raise Refusal(f"{why_stopped(payer)} A cycle's end, an award or a gift can lift that.")


def dice_stand(books: Books) -> bool:
    return books.get(ResourcesSettings).retries == "same die"


def standing_die(books: Books, buyer: Character, dc: int) -> FailedDie | None:
    return books.find(FailedDie, buyer.id, str(dc)) if dice_stand(books) else None


def haggles_over(books: Books, buyer: Character, purchase: Purchase) -> list[Haggle]:
    return [each for each in books.owned(Haggle, buyer.id) if each.is_over(purchase)]


def haggle_won(books: Books, buyer: Character, purchase: Purchase) -> Haggle | None:
    """Find a haggle whose bonus is there for this purchase to use."""
    haggles = haggles_over(books, buyer, purchase)
    return next((each for each in haggles if each.bonus_left and each.dc == purchase.dc), None)


def deliver(books: Books, buyer: Character, purchase: Purchase) -> None:
    """Hand it over. Only dice at its DC or below are spent, or a trinket would buy a retry."""
    for haggle in haggles_over(books, buyer, purchase):
        if haggle.dc <= purchase.dc:
            books.drop(haggle)
    for die in books.owned(FailedDie, buyer.id):
        if int(die.key) <= purchase.dc:
            books.drop(die)
    if purchase.item:
        BELONGINGS.add(books, buyer, BELONGINGS.make(books, purchase.item, purchase.quantity))
