"""The Resources system's records."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.characters.character import character_by_id, known_name, public_name
from rules.characters.standing import Institution
from rules.economy.inventory import Item
from rules.engine import Books, Character, Name, Record, Refusal, Sheet, Turn
from rules.records.actors import Actor
from rules.records.reversal import Amount, Note, Tally, Versions
from rules.records.stored import HIGHEST_ID, Count, PositiveCount
from rules.resources.chart import MOST_CREDITS, dc_of
from rules.text.amounts import read_whole
from rules.text.facts import BOOKKEEPING, Labels
from rules.text.names import match_key, quoted, spelled_as
from rules.text.words import signed
from rules.values.settings import TOP_LEVEL

STEP = 5
MOST_BALANCE = 1_000_000
MOST_PAYOUTS = 20
TRAINED_BONUS = 5
FOCUS_BONUS = 5
JEDI_PENALTY = 5
ABILITY = (-5, 20)
GAMBLER_TALENTS = (0, 10)

Ability = Annotated[int, Meta(ge=ABILITY[0], le=ABILITY[1])]
"""An ability's modifier."""
Balance = Annotated[int, Meta(ge=-MOST_BALANCE, le=MOST_BALANCE, multiple_of=STEP)]
Steps = Annotated[int, Meta(ge=STEP, le=MOST_BALANCE, multiple_of=STEP)]
"""Some Balance that moves."""
StepsOrNothing = Annotated[int, Meta(ge=0, le=MOST_BALANCE, multiple_of=STEP)]

_DCS = frozenset(str(dc) for dc in range(dc_of(1), dc_of(MOST_CREDITS) + 1, STEP))
_ID = re.compile(r"[1-9][0-9]{0,18}")


@dataclass(frozen=True)
class _Balance(Amount):
    """A Balance can be a debt, so it has no bottom. Only what was there to spend can be gone."""

    def lowest(self, versions: Versions) -> int:
        if versions.after <= 0:
            return -MOST_BALANCE
        return int(min(0, versions.before))


class Payout(NamedTuple):
    """What a pot is multiplied by, in halves, from this total upward."""

    least: Annotated[int, Meta(ge=0, le=999)]
    halves: Annotated[int, Meta(ge=0, le=1999)]


class ResourcesSettings(Record, frozen=True, tag="resources.settings"):
    """What a GM has chosen for Resources."""

    called = "Resources settings"

    balance_decay: bool = False
    """A positive Balance loses 5 at each cycle's end."""
    gambling_table: Annotated[tuple[Payout, ...], Meta(min_length=1, max_length=MOST_PAYOUTS)] = (
        Payout(10, 1),
        Payout(15, 4),
        Payout(20, 10),
        Payout(25, 20),
    )
    retries: Literal["same die", "free"] = "same die"
    """Whether a failed die stands for its DC, or each check is rolled afresh."""

    def validate(self) -> None:
        totals = [row.least for row in self.gambling_table]
        if totals != sorted(set(totals)):
            raise Refusal(f"A gambling table's totals must rise, so they cannot be {totals}.")


class ResourcesSheet(Sheet, frozen=True, tag="resources.sheet"):
    """What makes up a character's Resources skill, and what they have to spend."""

    called = "Resources"
    labels = Labels(
        set_up="set up",
        balance="Balance",
        pot="pot",
        credits="starting credits",
        charisma="Charisma modifier",
        wisdom="Wisdom modifier",
        trained="trained",
        focus="with Skill Focus",
        other="other modifiers",
        jedi_levels="Jedi levels",
        wealth_talent="with the Wealth talent",
        gambler="Gambler talents",
    )

    charisma: Ability = 0
    wisdom: Ability = 0
    """It counts when the pot is gambled."""
    trained: bool = False
    focus: bool = False
    """Has Skill Focus in Resources."""
    other: Annotated[int, Meta(ge=-180, le=305)] = 0
    """Other modifiers. A roster that gives the whole skill makes up the difference here."""
    jedi_levels: Annotated[Count, Amount(things=True)] = 0
    """Levels in Jedi or Sith classes."""
    wealth_talent: bool = False
    gambler: Annotated[int, Meta(ge=GAMBLER_TALENTS[0], le=GAMBLER_TALENTS[1])] = 0
    """How many Gambler talents they have."""
    balance: Annotated[Balance, _Balance(step=STEP)] = 0
    """It is added to every check. Below zero, it is a debt."""
    pot: Annotated[StepsOrNothing, Amount(step=STEP)] = 0
    """Balance that is invested, and gambled at each cycle's end."""
    credits: Annotated[int, Meta(ge=0, le=MOST_CREDITS), Amount()] = 0
    """Starting credits, which lapse at the cycle's end."""
    invested_this_cycle: Annotated[bool, Note()] = False
    received_this_cycle: Annotated[Count, Tally()] = 0
    """Balance that others passed to them, which they cannot freely pass on."""


class Tries(Record, frozen=True, tag="resources.tries"):
    """Checks this cycle at one DC, which is the key. Secret ones are not counted."""

    called = BOOKKEEPING

    count: Annotated[Count, Tally()] = 0

    def validate(self) -> None:
        if self.key not in _DCS:
            raise Refusal(f"Tries are counted at a DC, and {quoted(self.key)} is none.")


class FailedDie(Record, frozen=True, tag="resources.failed_die"):
    """Stands in for its owner's next roll at one DC, which is the key."""

    called = "Failed roll at DC {0.key}"
    labels = Labels(face="the die stands at")
    undone = "if untouched"

    face: Annotated[int, Meta(ge=1, le=20)]

    def validate(self) -> None:
        if self.key not in _DCS:
            raise Refusal(f"A failed die stands for a DC, and {quoted(self.key)} is none.")


class Proceeds(Record, frozen=True, tag="resources.proceeds"):
    """What a character's figures have paid them, so that a correction can take it back."""

    called = BOOKKEEPING

    level: Annotated[int, Meta(ge=0, le=TOP_LEVEL)] = 0
    """At which starting credits were paid. It is 0 where that is unknown, as after an import."""
    credits_spent: Annotated[Count, Tally()] = 0
    talent_balance: Annotated[Count, Meta(multiple_of=STEP), Tally(step=STEP)] = 0
    """All that the Wealth talent has paid."""


class Belonging(Item, frozen=True, tag="resources.belonging"):
    """Something bought with Resources. Its key is its name, as `match_key` reduces it."""

    name: Name = ""
    quantity: Annotated[PositiveCount, Amount(things=True)] = 0


class Organisation(Institution, frozen=True, tag="resources.organisation"):
    """Marks its owner as an organisation, which characters with authority draw on."""

    called = "Standing as an organisation"
    noun = "Organisation"


class Authority(Record, frozen=True, tag="resources.authority"):
    """Lets its owner draw on the organisation that is its key."""

    def validate(self) -> None:
        require_id(self.key, "An organisation")

    def lookups(self) -> Iterable[str]:
        return (self.key,)

    def refers_to(self) -> Iterable[int]:
        return (int(self.key),)

    def heading(self, books: Books) -> str:
        return f"Authority to draw on {public_name(books, int(self.key))}"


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
        """Tell whether most of their levels are as a Jedi or a Sith."""
        return 2 * self.sheet.jedi_levels > self.holder.level and not self.organisation

    @property
    def stopped(self) -> bool:
        """Tell whether the debt outweighs the skill, which stops all purchases."""
        return self.sheet.balance < 0 and -self.sheet.balance > self.skill


def require_id(key: str, what: str) -> None:
    """Refuse a record's key that should be a character's id, and is not."""
    if not _ID.fullmatch(key) or int(key) > HIGHEST_ID:
        raise Refusal(f"{what} must be a character's id, so it cannot be {quoted(key)}.")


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
    name = known_name(books, organisation)
    if not is_organisation(books, holder):
        raise Refusal(f"{name} is not an organisation.")
    if not (actor.gm or books.find(Authority, agent.id, str(holder.id))):
        raise Refusal(f"{agent.name} has no authority over {name}. A GM grants it.")
    return holder


def adjust_balance(books: Books, account: Account, by: int) -> str:
    """Move a Balance, and say so. This is the one door to it."""
    sheet = books.find(ResourcesSheet, account.holder.id) or account.sheet
    if abs(sheet.balance + by) > MOST_BALANCE:
        name = public_name(books, account.holder.id)
        raise Refusal(f"{name}'s Balance cannot pass ±{MOST_BALANCE:,}.")
    books.put(sheet, balance=sheet.balance + by)
    return f"Balance {signed(sheet.balance)} → {signed(sheet.balance + by)}"


def read_steps(text: str, what: str = "The amount", low: int = STEP) -> int:
    amount = read_whole(text, low, MOST_BALANCE, what)
    if amount % STEP:
        raise Refusal(f"{what} must be a multiple of {STEP}, and {amount:,} is not.")
    return amount


def belonging_name(books: Books, owner: Character, typed: str) -> str:
    """Spell an item as its owner's sheet does, if they have it."""
    if held := books.find(Belonging, owner.id, match_key(typed)):
        return held.name
    return spelled_as(typed, (each.name for each in books.owned(Belonging, owner.id)))
