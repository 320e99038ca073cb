"""One run of one rule: its books, its dice, who is acting, and whose word it must wait for."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import NoReturn

from msgspec import json
from msgspec.structs import replace

from rules.core.action import Rule
from rules.core.books import Books
from rules.core.characters import Actor, Character, character_by_id, played_by, refuse_same
from rules.core.entries import History, Roll
from rules.core.offers import GMS, Button, Consent, Control, Offer, Waiting, Who
from rules.core.refusal import Refusal
from rules.core.report import Report, Section
from rules.core.settings import Settings
from rules.core.words import join_words

Dice = Callable[[int], int]
"""Rolls one die with this many sides."""

_IDS_PER_ENTRY = 10**6


@dataclass
class Turn:
    action: Rule
    books: Books
    actor: Actor
    dice: Dice
    entry: int
    history: History
    grants: frozenset[Consent] = frozenset()
    follows: int | None = None
    offered: Offer | None = None
    rolls: defaultdict[int, list[Roll]] = field(default_factory=lambda: defaultdict(list))
    involved: set[int] = field(default_factory=set)
    reverses: dict[int, list[int]] = field(default_factory=dict)
    withdraws: set[int] = field(default_factory=set)
    """Entries whose buttons stop working."""
    _ids: int = 0

    def roll(self, sides: int, character: Character) -> int:
        face = self.dice(sides)
        self.rolls[character.id].append(Roll(sides, face))
        return face

    def new_id(self) -> int:
        """Make an id from the entry's number, so that not even an undo frees it for reuse."""
        self._ids += 1
        return self.entry * _IDS_PER_ENTRY + self._ids

    def character(self, character: int, *, retired: bool = False) -> Character:
        """Bring anyone's character into this entry."""
        found = character_by_id(self.books, character)
        if found.status == "retired" and not retired:
            raise Refusal(f"{found.name} has retired. /character resume brings them back.")
        self.involved.add(found.id)
        return found

    def acting(self, character: int, *, retired: bool = False) -> Character:
        """Bring in a character that the actor must be allowed to act for."""
        return self.actor.require_character(self.character(character, retired=retired))

    def offer(self, *controls: Control, live: bool = False) -> None:
        """Put buttons and menus on the result."""
        self.offered = Offer(controls, live=live) if controls else None

    def wait(
        self, report: Report, *controls: Control, private: bool = False, live: bool = False
    ) -> NoReturn:
        """Change nothing, and show these choices."""
        raise Waiting(report, Offer(controls, private=private, live=live))

    def confirm(
        self, label: str, terms: Report, notes: Iterable[Section] = (), who: Who | None = None
    ) -> None:
        """Go on only after a press under a preview. `notes` may change meanwhile; `terms` not."""
        digest = _digest(terms)
        if Consent(digest) in self.grants:
            return
        caller = Who(person=self.actor.person)
        who = who or caller
        controls = Button(label, who, self.action, "danger"), _no("Cancel", "Cancelled", caller)
        private = who == caller or (self.actor.gm and not who.anyone)
        offer = Offer(controls, private=private, terms=digest, grants=self.grants)
        raise Waiting(_card(terms, [], notes), offer)

    def ask_gm(self, why: str, terms: Report, notes: Iterable[Section] = ()) -> None:
        """Go on only with a GM's approval of these terms. Caller it before rolling any die."""
        digest = _digest(terms, why)
        lifted = self.books.get(Settings).approvals == "nothing"
        if self.actor.gm or lifted or Consent(digest) in self.grants:
            return
        controls = (
            Button("Approve", GMS, self.action, "success", "Approved"),
            _no("Deny", "Denied", GMS),
            _no("Withdraw", "Withdrawn", Who(person=self.actor.person)),
        )
        offer = Offer(controls, terms=digest, grants=self.grants, asker=self.actor.person)
        card = _card(terms, [f"Waiting for a GM: {why}."], notes)
        raise Waiting(card, replace(offer, request=card))

    def ask_gm_if_strict(self, terms: Report) -> None:
        """Mark a set-up, purchase or transfer, which waits only under `approvals: everything`."""
        if self.books.get(Settings).approvals == "everything":
            self.ask_gm("this campaign approves everything", terms)

    def ask_consent(self, characters: Iterable[Character], terms: Report) -> None:
        """Go on only once the player of each of these characters has accepted these terms."""
        digest = _digest(terms, "consent")
        asked = [each for each in characters if not self.actor.may_act_for(each)]
        missing = [each for each in asked if Consent(digest, each.id) not in self.grants]
        if not missing:
            return
        anyone_asked = Who(tuple(each.id for each in asked), self.actor.person)
        controls = (
            Button("Accept", Who(tuple(m.id for m in missing)), self.action, "success", "Accepted"),
            _no("Decline", "Declined", anyone_asked),
        )
        offer = Offer(controls, terms=digest, grants=self.grants, asker=self.actor.person)
        waiting = f"Waiting for {join_words(each.name for each in missing)} to accept."
        raise Waiting(_card(terms, [waiting], ()), offer)

    def allow_setup(self, character: Character, terms: Report, level: int = 0) -> None:
        """Let a player's first character be set up freely; anything more makes value."""
        most = self.books.get(Settings).starting_level
        if played_by(self.books, self.actor.person)[:1] != [character]:
            self.ask_gm("only a player's first character is set up freely", terms)
        elif most is not None and max(level, character.level) > most:
            self.ask_gm(f"characters here start at level {most} at most", terms)
        else:
            self.ask_gm_if_strict(terms)

    def allow_transfer(self, giver: Character, taker: Character, terms: Report) -> None:
        refuse_same(giver, taker)
        if giver.player is not None and giver.player == taker.player:
            self.ask_gm("both characters have the same player", terms)
        else:
            self.ask_gm_if_strict(terms)


def _card(terms: Report, tail: list[str], notes: Iterable[Section]) -> Report:
    return Report(terms.title, [*terms.lines, *tail], [*notes, *terms.sections], "waiting")


def _no(label: str, done: str, who: Who) -> Button:
    return Button(label, who, done=done)


def _digest(terms: Report, question: str = "") -> str:
    return blake2s(json.encode([question, terms]), digest_size=12).hexdigest()
