"""Occupation Points: rolled once, then spent through menus."""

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
from rules.text.words import signed
from rules.wealth import book
from rules.wealth.cards import profession as cards
from rules.wealth.profession.payslips import take_back_pay
from rules.wealth.sheet import Occupation, Skills, WealthSheet, profession_figures

PROFESSION = {f"Profession {signed(bonus)}": bonus for bonus in book.PROFESSION_CHANGES}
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
        feat = f"{named} (+2 to two skills)" if named else TWO_SKILL_FEAT
        draft = ChooseOccupation(character.id, feat)
        occupation = turn.books.get(Occupation, character.id)
        if occupation.points:
            return draft.run(turn)
        points = turn.roll(book.OCCUPATION_DIE, character)
        turn.books.put(WealthSheet.opened(turn.books, character))
        turn.books.put(occupation, points=points)
        if not self.menus:
            return cards.rolled(character.name, points)
        turn.offer(*draft.controls(), live=True)
        return draft.card(turn.books, character)


class ChooseOccupation(Action, frozen=True, tag="wealth.choose_occupation"):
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
        for menu in self._menus():
            for choice in menu.picked:
                if choice not in menu.options:
                    raise unknown_name("option called", choice, menu.options)

    def run(self, turn: Turn) -> Report:
        books = turn.books
        character = turn.acting(self.character)
        if not self.final:
            turn.wait(self.card(books, character), *self.controls(), live=True)
        sheet = WealthSheet.opened(books, character)
        before = profession_figures(books, sheet, character.level)
        chosen = self.settle(books, character)
        after = profession_figures(books, sheet, character.level)
        clawback = take_back_pay(books, character, before, after)
        repaid = cards.taken_back(clawback.owed, is_there=clawback.is_there)
        card = cards.chosen(character.name, chosen, repaid, set_up=sheet.set_up)
        clawback.allow(turn, Terms(card, clawback))
        return card

    def settle(self, books: Books, character: Character) -> Occupation:
        """Write the Occupation that these choices make, if the points rolled will pay for it."""
        choice = self._occupation(books, character)
        if problem := _problem(choice):
            raise Refusal(problem)
        return books.put(choice, chosen=True)

    def card(self, books: Books, character: Character) -> Report:
        choice = self._occupation(books, character)
        return cards.choosing(character.name, choice, _problem(choice))

    def controls(self) -> list[Control]:
        who = Who((self.character,))
        toggle = "Drop Reputation" if self.reputation else "Reputation +1: 1 point"
        return [
            *self._menus(),
            Button(toggle, who, replace(self, reputation=not self.reputation)),
            Button("Confirm", who, replace(self, final=True), "success", "Chosen"),
        ]

    def _menus(self) -> list[Menu]:
        feats = (*book.FEATS, self.two_skill_feat)
        menus = (
            ("Skills A–J: 1 point each", "early_skills", SKILLS_A_TO_J, book.MOST_SKILLS),
            ("Skills K–Z: 1 point each", "late_skills", SKILLS_K_TO_Z, book.MOST_SKILLS),
            ("Profession: a penalty refunds points", "profession", tuple(PROFESSION), 1),
            (f"Bonus feat: {book.FEAT_COST} points", "feat", feats, 1),
        )
        who = Who((self.character,))
        return [
            Menu(label, who, self, field, options, getattr(self, field), most=most)
            for label, field, options, most in menus
        ]

    def _occupation(self, books: Books, character: Character) -> Occupation:
        rolled = books.get(Occupation, character.id)
        if rolled.chosen or not rolled.points:
            raise Refusal(f"{character.name} has no Occupation Points to spend. See /wealth show.")
        return replace(
            rolled,
            feat=next(iter(self.feat), None),
            skills=self.early_skills + self.late_skills,
            profession=sum(PROFESSION[each] for each in self.profession),
            reputation=int(self.reputation),
        )


def _problem(choice: Occupation) -> str | None:
    if not book.FEWEST_SKILLS <= len(choice.skills) <= book.MOST_SKILLS:
        return f"Pick from {book.FEWEST_SKILLS} to {book.MOST_SKILLS} skills."
    if choice.cost > choice.points:
        return f"That costs {choice.cost} of {choice.points}. Drop something, or lower Profession."
    return None
