"""Setting up Wealth. Occupation comes first, since it raises the WBs that Profession pays."""

from cogs.ui.forms import Answers, Form, Picking, Question, Ticking, Typing
from cogs.ui.menus import number_box
from cogs.ui.pages import Do, FormPage, Link, Page, Screen, Step, View
from rules.engine import Refusal
from rules.text.words import plural, signed
from rules.values.reader import Choice
from rules.wealth.occupation import (
    FEAT_COST,
    FEATS,
    PROFESSION,
    SKILLS_A_TO_J,
    SKILLS_K_TO_Z,
    TWO_SKILL_FEAT,
    Choose,
    RollOccupation,
)
from rules.wealth.profession import SetUp
from rules.wealth.sheet import (
    MOST_SKILLS,
    OTHER,
    RANKS_ABOVE_LEVEL,
    SYNERGY_BONUS,
    WISDOM,
    Occupation,
    WealthSheet,
)

_FEATS = (*FEATS, TWO_SKILL_FEAT)
_REPUTATION = "Reputation +1"
_BUSINESS = "I have 5 ranks in Knowledge (business)"
_SUGGESTED_SKILL = "Knowledge (business)"


class Begin(Page, frozen=True, tag="wealth.begin"):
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
            questions = [_ranks(view, sheet), _wisdom(sheet), *questions]
        return Form(f"Occupation: {plural(points, 'point')} to spend", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        extras = answers.values("extras")
        feat = tuple(each for each in extras if each in _FEATS)
        profession = tuple(each for each in extras if each in PROFESSION)
        if len(feat) > 1 or len(profession) > 1:
            raise Refusal("Pick one feat at most, and one change to Profession at most.")
        occupation = Choose(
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
        set_up = SetUp(
            view.character.id,
            answers.text("ranks"),
            _wisdom_in(answers),
            _BUSINESS in extras,
            occupation=occupation,
        )
        return Do(set_up)


class ProfessionForm(FormPage, frozen=True, tag="wealth.profession"):
    """Sets Profession, or corrects it."""

    def form(self, view: View) -> Form:
        sheet = WealthSheet.opened(view.books, view.character)
        business = Question("business", _BUSINESS, Ticking(sheet.business))
        other = number_box("other", "Other modifiers to Profession", sheet.other)
        return Form("Your Profession", [_ranks(view, sheet), _wisdom(sheet), business, other])

    def submit(self, view: View, answers: Answers) -> Do:
        other = answers.whole("other", *OTHER, "Other modifiers")
        ranks = answers.text("ranks")
        business = answers.ticked("business")
        return Do(SetUp(view.character.id, ranks, _wisdom_in(answers), business, other))


def _ranks(view: View, sheet: WealthSheet) -> Question:
    most = view.character.level + RANKS_ABOVE_LEVEL
    box = Typing(str(sheet.ranks) if sheet.set_up else "", f"0 to {most}")
    hint = "From your character sheet. The more ranks, the more money each level pays."
    return Question("ranks", "Ranks in Profession", box, hint)


def _wisdom(sheet: WealthSheet) -> Question:
    return number_box("wisdom", "Wisdom modifier", sheet.wisdom, "Such as 2, for a score of 14")


def _wisdom_in(answers: Answers) -> int:
    return answers.whole("wisdom", *WISDOM, "The Wisdom modifier")


def _skills(name: str, label: str, skills: tuple[str, ...]) -> Question:
    choices = [Choice(skill, skill) for skill in skills]
    picking = Picking(choices, [_SUGGESTED_SKILL], least=0, most=MOST_SKILLS)
    hint = f"1 point each. Take 1 to {MOST_SKILLS} in all; they become class skills."
    return Question(name, label, picking, hint)


def _extras(points: int, sheet: WealthSheet) -> Question:
    choices = [Choice(name, name, _cost(bonus)) for name, bonus in PROFESSION.items()]
    choices.append(Choice(_REPUTATION, _REPUTATION, _cost(1)))
    choices += [Choice(feat, feat, f"Feat · {_cost(FEAT_COST)}") for feat in _FEATS]
    if not sheet.set_up:
        choices.append(Choice(_BUSINESS, _BUSINESS, f"Free · Profession {signed(SYNERGY_BONUS)}"))
    left_after_a_skill = points - 1
    affordable = [name for name, bonus in PROFESSION.items() if 0 < bonus <= left_after_a_skill]
    picking = Picking(choices, affordable[:1], least=0, most=4)
    return Question("extras", "Pay, Reputation and a feat", picking, "Unspent points are lost.")


def _cost(points: int) -> str:
    if points < 0:
        return f"Gives back {plural(-points, 'point')}, and lowers your pay"
    return plural(points, "point")
