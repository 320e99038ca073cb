"""What a character, or their pool, has found and has yet to pay for."""

from cogs.render.controls import for_offer
from cogs.ui.pages import HOME, Link, Page, Pick, Row, Screen, View, page_tagged
from rules.engine import Refusal
from rules.records.stored import Id
from rules.text.icons import Icon
from rules.text.words import plural


class Unpaid(Page, frozen=True, tag="unpaid"):
    """A find's card again, with its own buttons."""

    lists_finds = True

    before: Id | None = None
    """The one that was skipped. It shows the next older, or else the newest."""

    def open(self, view: View) -> Screen:
        if not view.finds:
            raise Refusal("Nothing is waiting to be paid for now.")
        older = [each for each in view.finds if each.id < (self.before or 0)]
        shown = (older or view.finds)[0]
        home = page_tagged(HOME)()
        controls = list(for_offer(shown.id, shown.offer.controls, home, view.character.id))
        links = [each for each in controls if isinstance(each, Link)]
        if len(view.finds) > 1:
            links.append(Link("Next", Unpaid(shown.id)))
        screen = Screen.of(shown.card, links)
        screen.menus = [each for each in controls if isinstance(each, Pick)]
        return screen


def find_row(view: View) -> Row:
    """Sum up the finds for the home page. There must be one."""
    newest, *others = view.finds
    note = "Still open, and not paid for" if view.notice else "Not yours until you pay"
    if others:
        note += f". {plural(len(others), 'more find')} too"
    link = Link("Pay or walk away", Unpaid(), "primary")
    return Row("", newest.card.title, note, link, Icon.WAITING, newest.card.figure)
