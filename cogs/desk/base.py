"""What the desk's pages are built on."""

from cogs.ui.forms import Question, Ticking, Typing
from cogs.ui.pages import DeskPage

REASON = Question("reason", "Reason", Typing(required=False, longest=200))
SECRET = Question("secret", "Keep it secret from other players", Ticking())


class ManagersPage(DeskPage, frozen=True):
    """A page of settings, which Manage Server can open too."""

    admits_managers = True
