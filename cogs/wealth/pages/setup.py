"""Setting up Wealth. Occupation comes first, since it raises the WBs that Profession pays."""

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Ticking, Typing
from cogs.ui.pages import Do, FormPage, Page, Step, View, page_tagged
from rules.wealth import book
from rules.wealth.profession.actions import WealthSetUp
from rules.wealth.profession.occupation import ChooseOccupation, RollOccupation
from rules.wealth.readers import OTHER, WISDOM
from rules.wealth.sheet import Occupation, WealthSheet

PROFESSION_PAGE = "wealth.work"
"""The tag of the page that leads here, and so cannot be imported."""

_BUSINESS = f"I have {book.SYNERGY_RANKS} ranks in Knowledge (business)"
_SUGGESTED_SKILL = "Knowledge (business)"
_WISDOM = Box("wisdom", "Wisdom modifier", WISDOM)
_OTHER = Box("other", "Other modifiers to Profession", OTHER)


class BeginWealthPage(Page, frozen=True, tag="wealth.begin"):
    """Leads to whichever step is next."""

    def open(self, view: View) -> Step:
        chosen = view.books.get(Occupation, view.character.id).chosen
        return ProfessionForm() if chosen else OccupationPage()


class OccupationPage(Page, frozen=True, tag="wealth.occupation"):
    """Rolls Occupation Points if that is still to do, and suggests spending all, for best pay."""

    two_skill_feat: str | None = None

    def open(self, view: View) -> Do:
        character = view.character.id
        points = view.books.get(Occupation, character).points
        if not points:
            return Do(RollOccupation(character), self)
        best = min(points - book.FEWEST_SKILLS, max(book.PROFESSION_CHANGES))
        suggested = ChooseOccupation(
            character,
            self.two_skill_feat,
            skills=(_SUGGESTED_SKILL,),
            profession=(str(best),) if best else (),
            reputation=points > book.FEWEST_SKILLS + best,
        )
        return Do(suggested, page_tagged(PROFESSION_PAGE)())


class ProfessionForm(FormPage, frozen=True, tag="wealth.profession"):
    """Sets Profession, or corrects it."""

    edits = True

    def form(self, view: View) -> Form:
        sheet = WealthSheet.opened(view.books, view.character)
        questions = [
            _ranks(view, sheet),
            _WISDOM.ask(view, sheet.wisdom),
            Question("business", _BUSINESS, Ticking(sheet.business)),
            _OTHER.ask(view, sheet.other),
        ]
        return Form("Your job and pay", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        wisdom = _WISDOM.read(view, answers)
        other = _OTHER.read(view, answers)
        ranks = answers.text("ranks")
        business = answers.ticked("business")
        return Do(WealthSetUp(view.character.id, ranks, wisdom, business, other))


def _ranks(view: View, sheet: WealthSheet) -> Question:
    most = book.most_ranks(view.character.level)
    box = Typing(str(sheet.ranks) if sheet.set_up else "", f"0 to {most}")
    return Question("ranks", "Ranks in the Profession skill", box)
