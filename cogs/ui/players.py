"""From the users who were picked in a menu to their characters."""

from cogs.ui.pages import View
from rules.characters.character import played_by
from rules.engine import Character


def played_by_picked(view: View) -> list[Character]:
    """List every character of theirs, even those that the viewer may not see."""
    people = [int(each) for each in view.picked if each.isdecimal()]
    return [each for person in people for each in played_by(view.books, person)]
