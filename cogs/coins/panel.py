"""The pages of Coins."""

from collections.abc import Iterable

from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Row, View
from cogs.ui.payments import Payment
from rules.coins.dealings import CoinsDealings
from rules.coins.economy import COINS
from rules.economy.dealings import Spending


def home_row(view: View) -> Row:
    held = COINS.held(view.books, view.character)
    link = Link("Spend", SpendForm()) if held else None
    return Row(COINS.show(view.books, held), "in your purse", link=link)


class SpendForm(Payment, frozen=True, tag="coins.spend"):
    """Pays from the purse."""

    def spending(self, view: View) -> Spending:
        return CoinsDealings()


class CoinsPanel(GamePanel):
    """Leads to its own pages."""

    system = "coins"

    def home_rows(self, view: View) -> Iterable[Row]:
        return [home_row(view)]
