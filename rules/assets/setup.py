"""Setting up, and Property that is only backstory."""

from rules.assets import cards
from rules.assets.book import STARTING_ROLES
from rules.assets.currencies import move_unspent
from rules.assets.sheet import MOST_NOTES, ROLES, AssetsSheet, assets_owed
from rules.campaign.admission import allow_setup
from rules.engine import UNCHECKED, Action, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.text.icons import Icon
from rules.text.names import all_named, read_name
from rules.text.refusal import require_range
from rules.values.describing import changes_section


class AssetsSetUp(Action, frozen=True, tag="assets.setup"):
    """Records a character's Roles, and pays what their level is owed."""

    policy = Policy("player", "setups")
    icon = Icon.CHARACTER

    character: Id
    roles: Typed | None = None
    """With none, their Roles stay as they are."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        character = turn.acting(self.character)
        old = AssetsSheet.opened(books, character)
        owed = assets_owed(books, character)
        roles = old.roles if self.roles is None else ROLES.read(books, self.roles)
        if old.set_up and roles == old.roles and not owed:
            raise Refusal(
                f"{character.name} is set up already, with the same {cards.ROLES_GLOSSED}."
            )
        new = books.put(old, roles=roles, set_up=True)
        move_unspent(books, character, owed)
        payment = cards.assets_paid(owed) if owed else ""
        changes = [changes_section(books, old, new)] if old.set_up else []
        terms = Terms(cards.asks_to_set_up(character.name, roles, payment, changes), (owed,))
        if old.set_up:
            turn.ask_gm("this is a second set-up", terms)
        elif len(roles) > max(STARTING_ROLES, len(old.roles)):
            turn.ask_gm(f"a character starts with {STARTING_ROLES} Roles at most", terms)
        allow_setup(turn, character, terms)
        return cards.set_up(character.name, terms.card)


class Backstory(Action, frozen=True, tag="assets.backstory"):
    """Notes Property from a character's past, or strikes it out."""

    policy = UNCHECKED
    icon = Icon.CHARACTER

    character: Id
    note: Typed
    remove: bool = False

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        note = read_name(self.note, "A note")
        sheet = AssetsSheet.of(turn.books, character)
        alike = all_named(note, sheet.backstory)
        if self.remove and not alike:
            raise Refusal(f"{character.name}'s backstory has no {note}.")
        others = tuple(each for each in sheet.backstory if each not in alike)
        notes = others if self.remove else (*others, note)
        require_range(len(notes), 0, MOST_NOTES, "The number of backstory notes")
        turn.books.put(sheet, backstory=notes)
        return cards.backstory(character.name, note, removed=self.remove)
