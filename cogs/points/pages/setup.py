"""Buying starting points."""

from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import number_box
from cogs.ui.pages import Do, FormPage, View
from rules.points.sheet import MOST_XP, PointsSettings
from rules.points.spending import SetUp


class StartingPoints(FormPage, frozen=True, tag="points.start"):
    """Asks how much XP goes on points."""

    def form(self, view: View) -> Form:
        allowed = view.books.get(PointsSettings).starting_xp
        hint = "Points are your money. XP buys them only now, at creation."
        wanted = Typing(example="2xR3", required=False)
        questions = [
            number_box("xp", "XP to spend on points", allowed, hint),
            Question("points", "The points you want", wanted, "Leave it empty for the best buy."),
        ]
        return Form("Your starting points", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        xp = answers.whole("xp", 0, MOST_XP, "XP")
        return Do(SetUp(view.character.id, xp, answers.text("points") or None))
