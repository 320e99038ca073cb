"""Setting up Wealth. Occupation comes first, since it raises the WBs that Profession pays."""

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking, Typing
from cogs.ui.pages import Do, FormPage, Link, Page, Screen, Step, View
from rules.engine import Refusal
from rules.text.words import plural, signed
from rules.values.reader import Choice
from rules.wealth import book
from rules.wealth.profession.actions import WealthSetUp
from rules.wealth.profession.occupation import (
    PROFESSION,
    SKILLS_A_TO_J,
    SKILLS_K_TO_Z,
    TWO_SKILL_FEAT,
    ChooseOccupation,
    RollOccupation,
)
from rules.wealth.readers import OTHER, WISDOM
from rules.wealth.sheet import Occupation, WealthSheet

_FEATS = (*book.FEATS, TWO_SKILL_FEAT)
_REPUTATION = "Reputation +1"
_BUSINESS = f"I have {book.SYNERGY_RANKS} ranks in Knowledge (business)"
_SUGGESTED_SKILL = "Knowledge (business)"
_WISDOM = Box("wisdom", "Wisdom modifier", WISDOM, "Such as 2, for a score of 14")
_OTHER = Box("other", "Other modifiers to Profession", OTHER)


class BeginWealthPage(Page, frozen=True, tag="wealth.begin"):
    """Rolls Occupation Points if that is still to do, and leads to the form that spends them."""

    def open(self, view: View) -> Step:
        occupation = view.books.get(Occupation, view.character.id)
        if occupation.chosen:
            return ProfessionForm()
        if not occupation.points:
            return Do(RollOccupation(view.character.id, menus=False), self)
        return Screen(
            f"You rolled {plural(occupation.points, 'Occupation Point')}",
            "Setting up Wealth",
            [
                "They buy what your job taught you: skills, a feat, or better pay.",
                "The form suggests the best pay. Change whatever you like.",
            ],
            links=[Link("Choose your Occupation", OccupationForm(), "primary")],
        )


class OccupationForm(FormPage, frozen=True, tag="wealth.occupation"):
    """Spends Occupation Points and, for a new character, sets Profession in the same step."""

    def form(self, view: View) -> Form:
        points = view.books.get(Occupation, view.character.id).points
        sheet = WealthSheet.opened(view.books, view.character)
        questions = [
            _skills("early", "Skills A–J", SKILLS_A_TO_J),
            _skills("late", "Skills K–Z", SKILLS_K_TO_Z),
            _extras(points, sheet),
        ]
        if not sheet.set_up:
            questions = [_ranks(view, sheet), _WISDOM.ask(view, sheet.wisdom), *questions]
        return Form(f"Occupation: {plural(points, 'point')} to spend", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        extras = answers.values("extras")
        feat = tuple(each for each in extras if each in _FEATS)
        profession = tuple(each for each in extras if each in PROFESSION)
        if len(feat) > 1 or len(profession) > 1:
            raise Refusal("Pick one feat at most, and one change to Profession at most.")
        occupation = ChooseOccupation(
            view.character.id,
            TWO_SKILL_FEAT,
            feat,
            tuple(answers.values("early")),
            tuple(answers.values("late")),
            profession,
            _REPUTATION in extras,
            final=True,
        )
        if not answers.text("ranks"):
            return Do(occupation)
        set_up = WealthSetUp(
            view.character.id,
            answers.text("ranks"),
            _WISDOM.read(view, answers),
            _BUSINESS in extras,
            occupation=occupation,
        )
        return Do(set_up)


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
        return Form("Your Profession", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        wisdom = _WISDOM.read(view, answers)
        other = _OTHER.read(view, answers)
        ranks = answers.text("ranks")
        business = answers.ticked("business")
        return Do(WealthSetUp(view.character.id, ranks, wisdom, business, other))


def _ranks(view: View, sheet: WealthSheet) -> Question:
    most = book.most_ranks(view.character.level)
    box = Typing(str(sheet.ranks) if sheet.set_up else "", f"0 to {most}")
    hint = "From your character sheet. The more ranks, the more money each level pays."
    return Question("ranks", "Ranks in Profession", box, hint)


def _skills(name: str, label: str, skills: tuple[str, ...]) -> Question:
    choices = [Choice(skill, skill) for skill in skills]
    picking = Picking(choices, [_SUGGESTED_SKILL], least=0, most=book.MOST_SKILLS)
    how_many = f"{book.FEWEST_SKILLS} to {book.MOST_SKILLS}"
    hint = f"1 point each. Take {how_many} in all; they become class skills."
    return Question(name, label, picking, hint)


def _extras(points: int, sheet: WealthSheet) -> Question:
    choices = [Choice(name, name, _cost(bonus)) for name, bonus in PROFESSION.items()]
    choices.append(Choice(_REPUTATION, _REPUTATION, _cost(1)))
    choices += [Choice(feat, feat, f"Feat · {_cost(book.FEAT_COST)}") for feat in _FEATS]
    if not sheet.set_up:
        choices.append(
            Choice(_BUSINESS, _BUSINESS, f"Free · Profession {signed(book.SYNERGY_BONUS)}")
        )
    left_after_a_skill = points - book.FEWEST_SKILLS
    affordable = [name for name, bonus in PROFESSION.items() if 0 < bonus <= left_after_a_skill]
    picking = Picking(choices, affordable[:1], least=0, most=4)
    return Question("extras", "Pay, Reputation and a feat", picking, "Unspent points are lost.")


def _cost(points: int) -> str:
    if points < 0:
        return f"Gives back {plural(-points, 'point')}, and lowers your pay"
    return plural(points, "point")
