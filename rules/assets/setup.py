"""Setting up, and Property that is only backstory."""

from msgspec.structs import replace

from rules.assets.sheet import (
    MOST_NOTES,
    MOST_ROLES,
    AssetsSheet,
    adjust_unspent,
    assets_owed,
)
from rules.engine import UNCHECKED, Action, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.features.corrections import changes_section
from rules.text.lists import read_parts
from rules.text.names import all_named, read_name
from rules.text.refusal import require_range
from rules.text.words import join_words

STARTING_ROLES = 3
"""The Assets chapter gives no figure. This allows one for each kind of scenario."""


class SetUp(Action, frozen=True, tag="assets.setup"):
    """Records a character's Roles, and pays what their level is owed."""

    policy = Policy("player", "setups")

    character: Id
    roles: Typed | None = None
    """With none, their Roles stay as they are."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        old = AssetsSheet.opened(turn.books, character)
        due = assets_owed(turn.books, character)
        roles = old.roles if self.roles is None else tuple(map(read_name, read_parts(self.roles)))
        require_range(len(roles), 0, MOST_ROLES, "The number of Roles")
        if old.set_up and roles == old.roles and not due:
            raise Refusal(f"{character.name} is already set up so. Assets come with levels.")
        new = turn.books.put(old, roles=roles, set_up=True)
        gained = adjust_unspent(turn.books, character, due)
        roles_held = f"Roles: {join_words(roles)}"
        card = Report(f"{character.name} asks to set up Assets", [gained, roles_held])
        shown = Report(card.title, [roles_held], figure=gained)
        if old.set_up:
            shown = replace(shown, sections=[changes_section(turn.books, old, new)])
        terms = Terms(shown, (due,))
        if old.set_up:
            turn.ask_gm("this is a second set-up", terms)
        elif len(roles) > max(STARTING_ROLES, len(old.roles)):
            turn.ask_gm(f"a character starts with {STARTING_ROLES} Roles at most", terms)
        else:
            turn.allow_setup(character, terms)
        return replace(shown, title=f"{character.name} is set up for Assets", tone="good")


class Backstory(Action, frozen=True, tag="assets.backstory"):
    """Notes Property from a character's past, or strikes it out."""

    policy = UNCHECKED

    character: Id
    note: Typed
    remove: bool = False

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        note = read_name(self.note, "A note")
        sheet = AssetsSheet.of(turn.books, character)
        alike = all_named(note, sheet.backstory)
        others = tuple(each for each in sheet.backstory if each not in alike)
        if self.remove and others == sheet.backstory:
            raise Refusal(f"{character.name}'s backstory has no {note}.")
        notes = others if self.remove else (*others, note)
        require_range(len(notes), 0, MOST_NOTES, "The number of backstory notes")
        turn.books.put(sheet, backstory=notes)
        effect = "is struck out" if self.remove else "has no value and no benefit"
        return Report(f"{character.name}'s backstory Property", [f"It {effect}."], figure=note)
