"""What a game adds to the pages that every campaign has."""

from collections.abc import Iterable
from typing import ClassVar

from cogs.ui.forms import Question
from cogs.ui.pages import Link, Page, Row, View


class GamePanel:
    """A game that has no pages of its own needs none."""

    system: ClassVar[str]

    def home_rows(self, view: View) -> Iterable[Row]:
        """Give its lines on the first page of `/play`. With none, its sheet is summed up."""
        return ()

    def set_up_page(self, view: View) -> Page | None:
        """Give the next thing that a character has to fill in. They may have no sheet yet."""
        return None

    def money_rows(self, view: View) -> Iterable[Row]:
        """Add to what the Money page says that a character has."""
        return ()

    def money_links(self, view: View) -> Iterable[Link]:
        """Lead from the Money page to its own ways of passing money on."""
        return ()

    def market_links(self, view: View) -> Iterable[Link]:
        """Lead from the open market to its own ways of buying."""
        return ()

    def desk_links(self, view: View) -> Iterable[Link]:
        """Lead from the GM's desk to its own pages. There may be no character."""
        return ()

    def level_questions(self, view: View) -> Iterable[Question]:
        """Ask for its `level_options`, each by its name, in the form for a level."""
        return ()
