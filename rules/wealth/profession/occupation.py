"""Occupation Points: rolled once, then spent through menus."""

from typing import Annotated, NoReturn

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
    Who,
)
from rules.text.icons import Icon
from rules.text.names import unknown_name
from rules.values.reader import Choice
from rules.wealth import book
from rules.wealth.cards import profession as cards
from rules.wealth.profession.payslips import take_back_pay
from rules.wealth.sheet import Occupation, WealthSheet, profession_figures

TWO_SKILL_FEAT = "two_skill"
"""Stands for any feat that gives +2 to two skills."""

OneChoice = Annotated[tuple[Name, ...], Meta(max_length=1)]
"""What is picked in a menu that allows one option, or none."""


class RollOccupation(Action, frozen=True, tag="wealth.roll_occupation"):
    """Rolls Occupation Points, once."""

    policy = UNCHECKED
    icon = Icon.ROLL

    character: Id

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        occupation = turn.books.get(Occupation, character.id)
        if occupation.points:
            raise Refusal(f"{character.name} has rolled for an Occupation already.")
        points = turn.roll(book.OCCUPATION_DIE, character)
        turn.books.put(WealthSheet.opened(turn.books, character))
        turn.books.put(occupation, points=points)
        turn.routine = True  # Each public card pushes a newcomer's panel further out of sight.
        return cards.rolled(character.name, points)


class ChooseOccupation(Action, frozen=True, tag="wealth.choose_occupation"):
    """The choices so far. Nothing is written until they are `final`."""

    policy = Policy("player", "setups")
    icon = Icon.CHARACTER

    character: Id
    two_skill_feat: Name | None = None
    """The player's name for the `TWO_SKILL_FEAT`."""
    feat: OneChoice = ()
    skills: Annotated[tuple[Name, ...], Meta(max_length=len(book.SKILLS))] = ()
    profession: OneChoice = ()
    reputation: bool = False
    final: bool = False

    def validate(self) -> None:
        for menu in self._menus():
            for value in menu.picked:
                if not menu.values_among([value]):
                    raise unknown_name(
                        "option called", value, [each.label for each in menu.options]
                    )

    def run(self, turn: Turn) -> Report:
        books = turn.books
        character = turn.acting(self.character)
        if not self.final:
            self._ask(turn, character)
        sheet = WealthSheet.opened(books, character)
        before = profession_figures(books, sheet, character.level)
        chosen = self.settle(books, character)
        after = profession_figures(books, sheet, character.level)
        clawback = take_back_pay(books, character, before, after)
        repaid = cards.taken_back(clawback.owed, is_there=clawback.is_there)
        card = cards.chosen(character.name, chosen, repaid, set_up=sheet.set_up)
        terms = Terms(card, clawback)
        clawback.allow(turn, terms)
        turn.routine = not (sheet.set_up or turn.is_approved(terms))
        return card

    def settle(self, books: Books, character: Character) -> Occupation:
        """Write the Occupation that these choices make, if the points rolled will pay for it."""
        choice = self._occupation(books, character)
        if problem := _problem(choice):
            raise Refusal(problem)
        return books.put(choice, chosen=True)

    def _ask(self, turn: Turn, character: Character) -> NoReturn:
        """Show the points left. Only choices that the book allows can be confirmed."""
        choice = self._occupation(turn.books, character)
        problem = _problem(choice)
        who = Who((self.character,))
        toggle = "Drop Reputation" if self.reputation else "Reputation +1: 1 point"
        buttons = [Button(toggle, who, replace(self, reputation=not self.reputation))]
        if not problem:
            buttons.append(self._confirm_button(left=choice.points - choice.cost))
        card = cards.choosing(character.name, choice, problem)
        turn.wait(card, *self._menus(), *buttons, private=True, live=True)

    def _confirm_button(self, left: int) -> Button:
        who, final = Who((self.character,)), replace(self, final=True)
        if left:
            return Button(cards.confirm_and_lose(left), who, final, "danger", "Chosen")
        return Button("Confirm", who, final, "success", "Chosen")

    def _menus(self) -> list[Menu]:
        skills = [Choice(each, each) for each in book.SKILLS]
        changes = [Choice(cards.profession(each), str(each)) for each in book.PROFESSION_CHANGES]
        feats = [Choice(self._feat_called(each), each) for each in (*book.FEATS, TWO_SKILL_FEAT)]
        menus = (
            ("Skills: 1 point each", "skills", skills, book.MOST_SKILLS),
            ("Profession: 1 point per +1", "profession", changes, 1),
            (f"Bonus feat: {book.FEAT_COST} points", "feat", feats, 1),
        )
        who = Who((self.character,))
        return [
            Menu(label, who, self, field, options, getattr(self, field), most=most)
            for label, field, options, most in menus
        ]

    def _feat_called(self, value: str) -> str:
        return cards.two_skill_feat(self.two_skill_feat) if value == TWO_SKILL_FEAT else value

    def _occupation(self, books: Books, character: Character) -> Occupation:
        rolled = books.get(Occupation, character.id)
        if rolled.chosen or not rolled.points:
            raise Refusal(f"{character.name} has no Occupation Points to spend: that is done once.")
        return replace(
            rolled,
            feat=self._feat_called(self.feat[0]) if self.feat else None,
            skills=self.skills,
            profession=sum(map(int, self.profession)),
            reputation=int(self.reputation),
        )


def _problem(choice: Occupation) -> str | None:
    if not book.FEWEST_SKILLS <= len(choice.skills) <= book.MOST_SKILLS:
        return f"Pick at least {book.FEWEST_SKILLS} skill, and at most {book.MOST_SKILLS}."
    if choice.cost > choice.points:
        return (
            f"That is {choice.cost - choice.points} too many. Drop something, or lower Profession."
        )
    return None
