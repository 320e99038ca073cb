"""What a game adds to the pages that every campaign has."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from discord.ext import commands

from cogs.ui.forms import Question
from cogs.ui.pages import Link, Page, Row, View
from rules.economy.grants import Grant
from rules.engine import Action


class GrantOption(NamedTuple):
    """An option that a game adds to `/gm grant`. Its `kind` is the parameter's annotation."""

    about: str
    kind: object


class GamePanel:
    """A game that has no pages of its own needs none."""

    system: ClassVar[str]
    cogs: ClassVar[Sequence[type[commands.Cog]]] = ()
    """Its commands, with its own parts of /gm."""
    grant_options: ClassVar[Mapping[str, GrantOption]] = {}

    def grant(self, plain: Grant, options: Mapping[str, Any]) -> Action:
        """Give the action for a grant that has some of its `grant_options`."""
        return plain

    def home_rows(self, view: View) -> Iterable[Row]:
        """Give its lines on the first page of `/play`. With none, its sheet is summed up."""
        return ()

    def set_up_page(self, view: View) -> Page | None:
        """Give the next thing that a character has to fill in. They may have no sheet yet."""
        return None

    def on_money_page(self, view: View) -> Iterable[Row | Link]:
        """Say what a character has, in place of a glance, and add ways of passing it on."""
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
