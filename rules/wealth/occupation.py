"""Occupation Points: rolled once, then spent through menus."""

from collections.abc import Collection, Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.engine import (
    UNCHECKED,
    Action,
    Books,
    Button,
    Character,
    Id,
    Menu,
    Name,
    Policy,
    Refusal,
    Report,
    Terms,
    Turn,
    Typed,
    Who,
)
from rules.engine.offers import Control
from rules.text.names import read_name, unknown_name
from rules.text.words import join_words, plural, signed, true_phrases
from rules.wealth.earnings import take_back_pay
from rules.wealth.sheet import MOST_SKILLS, Occupation, Skills, WealthSheet, current_figures

FEAT_COST = 3
PROFESSION = {f"Profession {signed(bonus)}": bonus for bonus in (2, 1, -1, -2, -3)}
FEATS = (
    "Aircraft Operation", "Archaic Weapons Proficiency", "Armor Proficiency (light)", "Brawl",
    "Combat Martial Arts", "Personal Firearms Proficiency", "Planetary Adaptation", "Spacer",
    "Toughness", "Vehicle Expert", "Zero-G Training",
)  # fmt: skip
TWO_SKILL_FEAT = "A feat that gives +2 to two skills"
# Two lists, since a menu holds 25.
SKILLS_A_TO_J = (
    "Balance", "Bluff", "Climb", "Computer Use", "Concentration", "Craft", "Decipher Script",
    "Demolitions", "Diplomacy", "Disable Device", "Disguise", "Drive", "Escape Artist", "Forgery",
    "Gamble", "Gather Information", "Handle Animal", "Hide", "Intimidate", "Investigate", "Jump",
)  # fmt: skip
SKILLS_K_TO_Z = (
    "Knowledge (business)", "Knowledge (other)", "Listen", "Move Silently", "Navigate", "Perform",
    "Pilot", "Read/Write Language", "Repair", "Research", "Ride", "Search", "Sense Motive",
    "Sleight of Hand", "Speak Language", "Spot", "Survival", "Swim", "Treat Injury", "Tumble",
)  # fmt: skip

OneChoice = Annotated[tuple[Name, ...], Meta(max_length=1)]
"""What is picked in a menu that allows one option, or none."""


class RollOccupation(Action, frozen=True, tag="wealth.roll_occupation"):
    """Rolls Occupation Points, if that is still to do, and opens the menus."""

    policy = UNCHECKED

    character: Id
    two_skill_feat: Typed | None = None
    """A feat that gives +2 to two skills, to add to the menu."""
    menus: bool = True
    """False where a form will spend the points instead."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        named = read_name(self.two_skill_feat, "A feat", 60) if self.two_skill_feat else None
        draft = Choose(character.id, f"{named} (+2 to two skills)" if named else TWO_SKILL_FEAT)
        if turn.books.get(Occupation, character.id).points:
            return draft.run(turn)
        points = turn.roll(4, character)
        turn.books.put(WealthSheet.opened(turn.books, character))
        turn.books.put(turn.books.get(Occupation, character.id), points=points)
        if not self.menus:
            return Report(f"{character.name} rolls for an Occupation", [_show_roll(points)])
        turn.offer(*draft.controls(), live=True)
        return draft.card(character, points)


class Choose(Action, frozen=True, tag="wealth.choose_occupation"):
    """The choices so far. Nothing is written until they are `final`."""

    policy = Policy("player", "setups")

    character: Id
    two_skill_feat: Name
    """The last option in the menu of feats."""
    feat: OneChoice = ()
    early_skills: Skills = ()
    late_skills: Skills = ()
    profession: OneChoice = ()
    reputation: bool = False
    final: bool = False

    def validate(self) -> None:
        _require_offered(self.feat, (*FEATS, self.two_skill_feat))
        _require_offered(self.early_skills, SKILLS_A_TO_J)
        _require_offered(self.late_skills, SKILLS_K_TO_Z)
        _require_offered(self.profession, PROFESSION)

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        if not self.final:
            points = _points_to_spend(turn.books, character)
            turn.wait(self.card(character, points), *self.controls(), live=True)
        chosen = self.settled(turn.books, character)
        sheet = WealthSheet.opened(turn.books, character)
        before = current_figures(turn.books, sheet)
        turn.books.put(chosen)
        repayment = take_back_pay(turn.books, character, before, current_figures(turn.books, sheet))
        lines = [*describe_occupation(chosen), *repayment.lines]
        report = Report(f"{character.name}'s Occupation", lines, tone="good")
        repayment.allow(turn, Terms(report, (repayment.owed, repayment.needs_gm)))
        if sheet.set_up and chosen.profession > 0:
            return replace(report, lines=[*lines, "It counts for WBs from the next level."])
        return report

    def settled(self, books: Books, character: Character) -> Occupation:
        """Give the Occupation that these choices make, if the points rolled will pay for it."""
        points = _points_to_spend(books, character)
        if problem := self._problem(points):
            raise Refusal(problem)
        return replace(self._occupation(), owner=character.id, points=points, chosen=True)

    def card(self, character: Character, points: int) -> Report:
        unspent = points - points_spent(self._occupation())
        left = f"{plural(unspent, 'point')} left; what is left is lost."
        return Report(
            f"{character.name} chooses an Occupation",
            [self._problem(points) or left, *describe_occupation(self._occupation())],
            tone="waiting",
            figure=plural(points, "Occupation Point"),
            working=[_show_roll(points)],
        )

    def controls(self) -> list[Control]:
        who = Who((self.character,))
        feats = (*FEATS, self.two_skill_feat)
        menus = (
            ("Skills A–J: 1 point each", "early_skills", SKILLS_A_TO_J, MOST_SKILLS),
            ("Skills K–Z: 1 point each", "late_skills", SKILLS_K_TO_Z, MOST_SKILLS),
            ("Profession: a penalty refunds points", "profession", tuple(PROFESSION), 1),
            (f"Bonus feat: {FEAT_COST} points", "feat", feats, 1),
        )
        toggle = "Drop Reputation" if self.reputation else "Reputation +1: 1 point"
        return [
            *(
                Menu(label, who, self, field, options, getattr(self, field), most=most)
                for label, field, options, most in menus
            ),
            Button(toggle, who, replace(self, reputation=not self.reputation)),
            Button("Confirm", who, replace(self, final=True), "success", "Chosen"),
        ]

    def _occupation(self) -> Occupation:
        return Occupation(
            feat=next(iter(self.feat), None),
            skills=self.early_skills + self.late_skills,
            profession=sum(PROFESSION[each] for each in self.profession[:1]),
            reputation=int(self.reputation),
        )

    def _problem(self, points: int) -> str | None:
        choice = self._occupation()
        if not 1 <= len(choice.skills) <= MOST_SKILLS:
            return f"Pick from 1 to {MOST_SKILLS} skills."
        cost = points_spent(choice)
        if cost > points:
            return f"That costs {cost} of {points}. Drop something, or lower Profession."
        return None


def points_spent(choice: Occupation) -> int:
    return (
        FEAT_COST * bool(choice.feat) + len(choice.skills) + choice.profession + choice.reputation
    )


def describe_occupation(choice: Occupation) -> list[str]:
    lines = {
        f"Class skills, or +1 if already so: {join_words(choice.skills)}": choice.skills,
        f"Feat: {choice.feat}": choice.feat,
        f"Profession {signed(choice.profession)}": choice.profession,
        f"Reputation {signed(choice.reputation)}": choice.reputation,
    }
    return true_phrases(lines)


def _points_to_spend(books: Books, character: Character) -> int:
    rolled = books.get(Occupation, character.id)
    if rolled.chosen or not rolled.points:
        raise Refusal(f"{character.name} has no Occupation Points to spend. See /wealth show.")
    return rolled.points


def _show_roll(points: int) -> str:
    return f"d4 ({points}): {plural(points, 'Occupation Point')}"


def _require_offered(picked: Iterable[str], options: Collection[str]) -> None:
    for choice in picked:
        if choice not in options:
            raise unknown_name("option called", choice, options)
