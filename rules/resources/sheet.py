"""The Resources system's records."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules.core import Books, Character, Record, Refusal, Sheet, Stack, Turn
from rules.core.amounts import read_whole
from rules.core.characters import Actor, character_by_id
from rules.core.reversal import Amount, Note, Tally, Versions
from rules.core.words import match_key, signed, with_quantity

STEP = 5
MOST_BALANCE = 1_000_000
MOST_BELONGINGS = 1000
TRAINED_BONUS = FOCUS_BONUS = JEDI_PENALTY = 5


@dataclass(frozen=True)
class _Balance(Amount):
    """A Balance can be a debt, so it has no bottom. Only what was there to spend can be gone."""

    def lowest(self, versions: Versions) -> int:
        if versions.after <= 0:
            return -MOST_BALANCE
        return int(min(0, versions.before))


class Payout(NamedTuple):
    """What a pot is multiplied by, in halves, from this total upward."""

    least: int
    halves: int


class ResourcesSettings(Record, frozen=True, tag="resources.settings"):
    balance_decay: bool = False
    gambling_table: tuple[Payout, ...] = (
        Payout(10, 1),
        Payout(15, 4),
        Payout(20, 10),
        Payout(25, 20),
    )


class ResourcesSheet(Sheet, frozen=True, tag="resources.sheet"):
    charisma: int = 0
    wisdom: int = 0
    trained: bool = False
    focus: bool = False
    other: int = 0
    jedi_levels: Annotated[int, Amount(things=True)] = 0
    wealth_talent: bool = False
    gambler: int = 0
    balance: Annotated[int, _Balance(step=STEP)] = 0
    pot: Annotated[int, Amount(step=STEP)] = 0
    credits: Annotated[int, Amount()] = 0
    invested_this_cycle: Annotated[bool, Note()] = False
    received_this_cycle: Annotated[int, Tally()] = 0


class Tries(Record, frozen=True, tag="resources.tries"):
    """Checks this cycle at one DC, which is the key."""

    count: Annotated[int, Tally()] = 0

    def facts(self) -> dict[str, object]:
        return {f"DC {self.key}": self.count}


class Belonging(Stack, frozen=True, tag="resources.belonging"):
    name: str = ""
    quantity: Annotated[int, Amount(things=True)] = 0

    def __str__(self) -> str:
        return with_quantity(self.quantity, self.name)


class Organisation(Record, frozen=True, tag="resources.organisation"):
    """Marks its owner as an organisation, which characters with authority draw on."""


class Authority(Record, frozen=True, tag="resources.authority"):
    """Lets its owner draw on the organisation that is its key."""

    def lookups(self) -> Iterable[str]:
        return (self.key,)

    def refers_to(self) -> Iterable[int]:
        return (int(self.key),)


class Account(NamedTuple):
    """A character or organisation with its sheet."""

    holder: Character
    sheet: ResourcesSheet
    organisation: bool = False

    @property
    def name(self) -> str:
        return self.holder.name

    @property
    def skill(self) -> int:
        sheet = self.sheet
        training = TRAINED_BONUS * sheet.trained + FOCUS_BONUS * sheet.focus
        return self.holder.level // 2 + sheet.charisma + training + sheet.other

    @property
    def cap(self) -> int:
        """Give the most that can be Overspent or deposited: half the skill, in fives."""
        return max(0, STEP * (self.skill // 10))

    @property
    def ascetic(self) -> bool:
        return 2 * self.sheet.jedi_levels > self.holder.level and not self.organisation

    @property
    def stopped(self) -> bool:
        return self.sheet.balance < 0 and -self.sheet.balance > self.skill


def account_of(books: Books, character: Character) -> Account:
    return Account(
        character, ResourcesSheet.of(books, character), is_organisation(books, character)
    )


def open_account(books: Books, character: Character) -> Account:
    sheet = ResourcesSheet.opened(books, character)
    return Account(character, sheet, is_organisation(books, character))


def is_organisation(books: Books, character: Character) -> bool:
    return books.find(Organisation, character.id) is not None


def drawn_on(turn: Turn, character: Character, organisation: int | None) -> Account:
    """Find whose skill and Balance a character uses: their own, or their organisation's."""
    if organisation is None:
        return account_of(turn.books, character)
    organisation_of(turn.books, turn.actor, character, organisation)
    return account_of(turn.books, turn.character(organisation))


def organisation_of(books: Books, actor: Actor, agent: Character, organisation: int) -> Character:
    holder = character_by_id(books, organisation)
    if not is_organisation(books, holder):
        raise Refusal(f"{holder.name} is not an organisation.")
    if not (actor.gm or books.find(Authority, agent.id, str(holder.id))):
        raise Refusal(f"{agent.name} has no authority over {holder.name}. A GM grants it.")
    return holder


def adjust(books: Books, account: Account, by: int) -> str:
    """Move a Balance, and say so. This is the one door to it."""
    sheet = books.find(ResourcesSheet, account.holder.id) or account.sheet
    if abs(sheet.balance + by) > MOST_BALANCE:
        raise Refusal(f"{account.name}'s Balance cannot pass ±{MOST_BALANCE:,}.")
    books.put(sheet, balance=sheet.balance + by)
    return f"Balance {signed(sheet.balance)} → {signed(sheet.balance + by)}"


def read_steps(text: str, what: str = "The amount", low: int = STEP) -> int:
    amount = read_whole(text, low, MOST_BALANCE, what)
    if amount % STEP:
        raise Refusal(f"{what} must be a multiple of {STEP}, and {amount:,} is not.")
    return amount


def keep(books: Books, owner: Character, name: str, quantity: int) -> None:
    held = books.find(Belonging, owner.id, match_key(name))
    if held is None and books.count(Belonging, owner.id) >= MOST_BELONGINGS:
        raise Refusal(
            f"{owner.name} has {MOST_BELONGINGS:,} kinds of item. /resources discard some."
        )
    held = held or Belonging(name, owner=owner.id, key=match_key(name))
    books.put(held, quantity=held.quantity + quantity)
