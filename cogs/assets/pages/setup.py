"""Setting up Assets."""

from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.pages import Do, FormPage, View
from cogs.ui.paging import MOST_OPTIONS
from rules.assets.catalogues import HOLDINGS
from rules.assets.setup import AssetsSetUp
from rules.assets.sheet import MOST_ROLES, AssetsSheet
from rules.text.lists import read_list, show_list
from rules.values.reader import Choice


class RolesForm(FormPage, frozen=True, tag="assets.roles"):
    """Asks for the Roles that decide what each Holding gives."""

    def form(self, view: View) -> Form:
        held = AssetsSheet.opened(view.books, view.character).roles
        known = sorted({row.role for row in HOLDINGS.rows(view.books) if row.role} - {*held})
        choices = [Choice(role, role) for role in [*held, *known][:MOST_OPTIONS]]
        picking = Picking(choices, held, least=0, most=MOST_ROLES)
        hint = "A Holding gives you its Role or, if you have that already, a Training."
        questions = [
            Question("roles", "The Roles that you have", picking, hint),
            Question("others", "Any that are not listed", Typing(required=False)),
        ]
        return Form("Your Roles", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        roles = [*answers.values("roles"), *read_list(answers.text("others"))]
        return Do(AssetsSetUp(view.character.id, show_list(dict.fromkeys(roles))))
