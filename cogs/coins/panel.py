"""The cogs of Coins, and what it adds to the shared pages."""

from collections.abc import Iterable

from cogs.coins.commands import CoinsCog
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Row, View
from cogs.ui.payments import Payment
from rules.coins.economy import COINS
from rules.text.icons import Icon


class CoinsPanel(GamePanel):
    """The purse, on the first page."""

    system = "coins"
    cogs = (CoinsCog,)

    def home_rows(self, view: View) -> Iterable[Row]:
        held = COINS.held(view.books, view.character)
        link = Link("Spend", Payment(COINS.name)) if held else None
        return [Row(COINS.show(view.books, held), "in cash", link=link, icon=Icon.MONEY)]
