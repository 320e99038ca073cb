"""The pages of Coins."""

from rules.coins.dealings import CoinsDealings
from rules.coins.economy import COINS
from rules.core.dealings import Spending
from rules.core.payments import Payment
from rules.core.screens import Link, Row, View


def home_row(view: View) -> Row:
    held = COINS.held(view.books, view.character)
    link = Link("Spend", SpendForm()) if held else None
    return Row(COINS.show(view.books, held), "in your purse", link=link)


class SpendForm(Payment, frozen=True, tag="coins.spend"):
    """Pays from the purse."""

    def spending(self, view: View) -> Spending:
        return CoinsDealings()


PAGES = (SpendForm,)
