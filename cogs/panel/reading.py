"""A character's whole sheet, and the campaign's cast, a screenful at a time."""

from collections.abc import Callable

from cogs.dispatch import Context
from cogs.panel.panel import Panel
from cogs.ui.pages import HOME, Link, Page, Screen, View, page_tagged
from cogs.ui.paging import Paging, page_links
from cogs.ui.parts import in_parts
from rules.campaign import sheets
from rules.characters.character import character_in_use
from rules.engine import Report
from rules.features.system import System, systems_of

_LINES_ON_A_PAGE = 17
_LINES_WITH_NO_BUTTONS = 24


class FullSheet(Page, frozen=True, tag="sheet"):
    """All that a character has, in every game or in one."""

    page: int = 0
    game: str = ""

    def open(self, view: View) -> Screen:
        if self.game in view.books.declared(System):
            sheet = sheets.system_sheet(view.books, view.character, self.game)
            return page_of(sheet, self.page, lambda page: FullSheet(page, self.game))
        sheet = sheets.sheet(view.books, view.character, view.person_name)
        screen = page_of(sheet, self.page, FullSheet)
        if not systems_of(view.books, view.character):
            screen.links = [*screen.links, Link("Get started", page_tagged(HOME)(), "primary")]
        return screen


class Cast(Page, frozen=True, tag="cast"):
    """Everyone whom the viewer knows of, and who plays them."""

    bulk = True
    only_reads = True

    page: int = 0

    def open(self, view: View) -> Screen:
        cast = sheets.cast(view.books, view.person_name, character_in_use(view.books, view.actor))
        return page_of(cast, self.page, Cast)


async def show_sheet(ctx: Context, game: str) -> None:
    """Reply with the character's sheet in one game, in pages if a phone cannot show it whole."""
    sheet = sheets.system_sheet(ctx.books, ctx.character, game)
    if len(in_parts(sheet.sections, _LINES_WITH_NO_BUTTONS)) > 1:
        await Panel(ctx, ctx.character.id).open(FullSheet(game=game))
    else:
        await ctx.show(sheet)


def page_of(report: Report, page: int, turned_to: Callable[[int], Page]) -> Screen:
    parts = in_parts(report.sections, _LINES_ON_A_PAGE)
    paging = Paging(len(parts), 1, page)
    screen = Screen.of(report, page_links(paging, turned_to))
    screen.sections = parts[paging.number]
    screen.working = [paging.caption] if paging.caption else []
    return screen
