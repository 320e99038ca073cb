"""An account: whose skill and Balance a character is using, and the book's sums for them."""

from fractions import Fraction
from typing import NamedTuple, Self

from rules.characters.character import character_by_id, known_name, visible
from rules.engine import Books, Character, Refusal, Turn
from rules.engine.checks import chance
from rules.resources import book
from rules.resources.sheet import Authority, Organisation, ResourcesSheet


class Account(NamedTuple):
    """A character or an organisation, with its sheet."""

    holder: Character
    sheet: ResourcesSheet
    organisation: bool
    agent: Character
    """Who acts: the holder, or someone who draws on an organisation."""

    @property
    def name(self) -> str:
        return self.holder.name

    @property
    def is_drawn_on(self) -> bool:
        return self.holder.id != self.agent.id

    @property
    def is_confidential(self) -> bool:
        """An agent may see the books of an organisation that is an NPC, but the table may not."""
        return self.is_drawn_on and self.holder.is_private

    @property
    def skill(self) -> int:
        sheet = self.sheet
        return book.skill(
            self.holder.level, sheet.charisma, sheet.other, trained=sheet.trained, focus=sheet.focus
        )

    @property
    def ascetic(self) -> bool:
        return book.is_ascetic(self.holder.level, self.sheet.jedi_levels) and not self.organisation

    @property
    def stopped(self) -> bool:
        return book.purchases_stop(self.skill, self.sheet.balance)

    @property
    def balance_to_resume(self) -> int:
        return book.balance_to_resume(self.skill, self.sheet.balance)

    @property
    def sure_cost(self) -> int:
        """Give the dearest purchase that taking 10 makes."""
        return book.cost_within(book.TAKE_TEN + sum(self.bonus()))

    def bonus(self, overspend: int = 0, *, haggled: bool = False) -> book.ResourcesBonus:
        return book.check_bonus(
            self.skill, self.sheet.balance, overspend, ascetic=self.ascetic, haggled=haggled
        )

    def chance(
        self, dc: int, face: int | None, overspend: int = 0, *, haggled: bool = False
    ) -> Fraction:
        """Give a check's chance, with a face that is known already or else with a roll."""
        return chance(sum(self.bonus(overspend, haggled=haggled)), dc, face)

    def refreshed(self, books: Books) -> Self:
        return self._replace(sheet=ResourcesSheet.of(books, self.holder))


def open_account(books: Books, character: Character) -> Account:
    """Give a character's own account, which is blank if they have no sheet."""
    sheet = ResourcesSheet.opened(books, character)
    return Account(character, sheet, is_organisation(books, character), character)


def account_of(books: Books, character: Character) -> Account:
    """Like `open_account`, but it refuses someone who has no sheet."""
    return open_account(books, character).refreshed(books)


def is_organisation(books: Books, character: Character) -> bool:
    return books.find(Organisation, character.id) is not None


def drawn_on(turn: Turn, character: int, organisation: int | None = None) -> Account:
    """Bring in the character who acts, with their own account or their organisation's."""
    agent = turn.acting(character)
    if organisation is None:
        return account_of(turn.books, agent)
    organisation_of(turn.books, agent, organisation)
    return account_of(turn.books, turn.character(organisation))._replace(agent=agent)


def organisation_of(books: Books, agent: Character, organisation: int) -> Character:
    """Find an organisation that the viewer may draw on, through this agent."""
    holder = character_by_id(books, organisation)
    name = known_name(books, organisation)
    if not is_organisation(books, holder):
        raise Refusal(f"{name} is not an organisation.")
    if not (books.viewer.gm or books.find(Authority, agent.id, str(holder.id))):
        raise Refusal(f"{agent.name} has no authority over {name}. A GM grants it.")
    return holder


def organisations_of(books: Books, agent: Character) -> list[Character]:
    held = (character_by_id(books, each.other) for each in books.owned(Authority, agent.id))
    return [each for each in held if visible(books, each)]
