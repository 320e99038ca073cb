"""One run of one rule: its books, its dice, who is acting, and whose word it must wait for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NoReturn

from msgspec.structs import replace

from rules.characters.character import Character, character_by_id, public_name, refuse_same
from rules.engine.entries import History, Roll
from rules.engine.offers import GMS, Button, Control, Offer, Style, Waiting, Who
from rules.engine.policy import AnyAction
from rules.engine.terms import WAITING_FOR_A_GM, Consent, Terms
from rules.records.actors import Actor
from rules.records.books import Books
from rules.records.records import CAMPAIGN
from rules.records.report import Report, Section
from rules.text.refusal import Moot, Refusal
from rules.text.words import join_words
from rules.values.settings import Approval, Settings

Dice = Callable[[int], int]
"""Rolls one die with this many sides."""

_VOUCHED = "vouched"
"""Stands in a consent for a digest of terms. No digest equals it, so no press can give it."""
_IDS_PER_ENTRY = 10**6


def top_face(sides: int) -> int:
    """Stand in for the dice where a move is only tried."""
    return sides


@dataclass
class Turn:
    """All that an action is given to run with, and what it leaves behind besides records."""

    action: AnyAction
    books: Books
    actor: Actor
    dice: Dice
    entry: int
    """The number that the entry will have."""
    history: History
    consents: frozenset[Consent] = frozenset()
    follows: int | None = None
    """The entry whose button led here."""
    secret: bool = False
    """Whether it was asked for in secret, or follows from a secret."""
    routine: bool = False
    """Its entry is no secret, but no news either, so the table is posted no card."""
    offered: Offer | None = None
    rolls: defaultdict[int, list[Roll]] = field(default_factory=lambda: defaultdict(list))
    involved: set[int] = field(default_factory=set)
    """Characters who get a part in the entry, even if nothing of theirs changes."""
    reverses: dict[int, list[int]] = field(default_factory=dict)
    """For each owner, the entries that this one undoes."""
    withdraws: set[int] = field(default_factory=set)
    """Entries whose buttons stop working."""
    authorised: bool = False
    """Whether the rule has checked that the actor may act for a character."""
    channels: Sequence[int] | None = None
    """Where the actor is: a thread, its channel, its category. None if another answers for them."""
    is_known: Callable[[int], bool] = lambda _: True
    """Tells whether a person is still a user, and has not been forgotten."""
    now: int = 0
    """The store's clock, in seconds since 1970."""
    _ids_made: int = 0

    @property
    def caller(self) -> Who:
        return Who(person=self.actor.person)

    def roll(self, sides: int, character: Character | None) -> int:
        """A die that is no character's is recorded under the campaign."""
        face = self.dice(sides)
        self.rolls[character.id if character else CAMPAIGN].append(Roll(sides, face))
        return face

    @contextmanager
    def rehearsing_with(self, dice: Dice) -> Iterator[None]:
        """Roll stand-in dice, of which the entry keeps no record."""
        real = self.dice, self.rolls
        self.dice, self.rolls = dice, defaultdict(list)
        try:
            yield
        finally:
            self.dice, self.rolls = real

    def new_id(self) -> int:
        """Make an id from the entry's number, so that not even an undo frees it for reuse."""
        self._ids_made += 1
        return self.entry * _IDS_PER_ENTRY + self._ids_made

    def character(self, character: int, *, retired: bool = False) -> Character:
        """Bring anyone's character into this entry."""
        found = character_by_id(self.books, character)
        if found.status == "retired" and not retired:
            problem = f"{found.name} has retired. Resume them first."
            raise Moot(problem, "a character in it has retired")
        self.involved.add(found.id)
        return found

    def acting(self, character: int, *, retired: bool = False) -> Character:
        """Bring in a character that the actor must be allowed to act for."""
        found = self.actor.require_character(self.character(character, retired=retired))
        is_dealing = self.action.policy.approval and not (retired or self.actor.gm)
        if found.status == "paused" and is_dealing:
            raise Refusal(f"{found.name} is paused. Resume them first.")
        self.authorised = True
        return found

    def acting_or_vouched_for(self, character: int) -> Character:
        """As `acting`, unless a GM started this for the character, and chose to `vouch_for` it."""
        if Consent(_VOUCHED, character) not in self.consents:
            return self.acting(character)
        self.authorised = True
        return self.character(character)

    def vouch_for(self, character: Character) -> None:
        """A question's action runs again without its asker's rank, so a GM's yes is kept on it."""
        if self.actor.gm:
            self.consents |= {Consent(_VOUCHED, character.id)}

    @contextmanager
    def as_player_of(self, character: Character) -> Iterator[None]:
        """Run a step of bulk work with no GM's rights. A refusal takes its writes back."""
        actor = self.actor
        self.actor = Actor(character.player or actor.person)
        try:
            with self.books.all_or_nothing():
                yield
        finally:
            self.actor = actor

    def offer(self, *controls: Control, live: bool = False, slot: str = "") -> None:
        """Put buttons and menus on the result."""
        self.offered = Offer(controls, live=live, slot=slot) if controls else None

    def offer_as_agreed(self, *controls: Control) -> None:
        """Put buttons on the result that need no new yes while the terms stay as they are."""
        self.offered = Offer(controls, consents=self.consents) if controls else None

    def wait(
        self,
        report: Report,
        *controls: Control,
        private: bool = False,
        live: bool = False,
        slot: str = "",
    ) -> NoReturn:
        """Change nothing, and show these choices."""
        raise Waiting(report, Offer(controls, private=private, live=live, slot=slot))

    def ask_which(self, card: Report, *choices: Control) -> NoReturn:
        """Ask whoever typed, in private, which of these they meant."""
        self.wait(replace(card, tone="waiting"), *choices, self._cancel_button(), private=True)

    def confirm(
        self,
        label: str,
        terms: Terms,
        notes: Iterable[Section] = (),
        who: Who | None = None,
        style: Style = "danger",
    ) -> None:
        """Go on only after a press under a preview. `notes` are shown, but not agreed to."""
        if terms.agreed(self.consents, "confirm"):
            return
        who = who or self.caller
        controls = (Button(label, who, self.action, style), self._cancel_button())
        private = who == self.caller or (self.actor.gm and not who.anyone)
        offer = Offer(controls, private, terms=terms.digest("confirm"), consents=self.consents)
        raise Waiting(terms.waiting_card(notes), offer)

    def confirm_sale(self, terms: Terms, title: str = "Sell at this price?") -> None:
        """Show a sale's price before it happens, unless its request to a GM has shown it."""
        if not self.is_approved(terms):
            asked = Terms(replace(terms.card, title=title), terms.values)
            self.confirm("Sell", asked, style="success")

    def ask_gm(
        self, why: str, terms: Terms, notes: Iterable[Section] = (), kind: Approval | None = None
    ) -> None:
        """Go on only with a GM's approval of these terms, unless their kind is let through.

        Call it before rolling any die. Give `kind` for a question that is not of the action's own.
        """
        if self.books.get(Settings).hold(kind or self._own_kind()) != "none":
            self.leave_to_gm(why, terms, notes)

    def leave_to_gm(self, why: str, terms: Terms, notes: Iterable[Section] = ()) -> None:
        """Make a request of what only a GM can answer, whatever the campaign lets through."""
        if not (self.actor.gm or self.is_approved(terms)):
            raise self.request(self.action, why, terms, notes)

    def request(
        self, action: AnyAction, why: str, terms: Terms, notes: Iterable[Section] = ()
    ) -> Waiting:
        """Make the card and the offer that ask a GM to let an action run on these terms."""
        controls = (
            Button("Approve", GMS, action, "success", "Approved"),
            Button("Deny", GMS, done="Denied"),
            Button("Withdraw", self.caller, done="Withdrawn"),
        )
        card = terms.waiting_card(
            notes, f"{WAITING_FOR_A_GM}: {why}.", f"Needs your approval: {why}."
        )
        question = self._question(card, controls, terms.digest("approve"))
        return Waiting(card, replace(question, request=card))

    def ask_gm_if_strict(self, terms: Terms, kind: Approval | None = None) -> None:
        """Mark what makes no value, and so waits only where all of its kind are held."""
        for each in (kind or self._own_kind(), self._own_kind()):
            if self.books.get(Settings).hold(each) == "all":
                held = "set-ups" if each == "setups" else each
                self.ask_gm(f"this campaign checks all {held}", terms, kind=each)

    def ask_consent(self, characters: Iterable[Character], terms: Terms) -> None:
        """Go on only once the player of each of these characters has accepted these terms.

        After the players, a GM is asked for those whom no one plays.
        """
        asked = [each for each in characters if not self.actor.may_act_for(each)]
        missing = [each for each in asked if not terms.agreed(self.consents, "accept", each.id)]
        if any(map(self._is_played, missing)):
            self._ask_players(asked, missing, terms)
        if missing:
            names = join_words(public_name(self.books, each.id) for each in missing)
            self.leave_to_gm(f"no player answers for {names}", terms)

    def ask_back(
        self,
        asked: Character,
        other: Character,
        terms: Terms,
        slot: str = "",
        accept: Button | None = None,
    ) -> NoReturn:
        """Put the next step of a deal to one side, whoever is acting. Either side may decline."""
        self._ask_players([asked, other], [asked], terms, slot, accept)

    def allow_transfer(self, giver: Character, taker: Character, terms: Terms) -> None:
        refuse_same(giver, taker)
        if giver.player is not None and giver.player == taker.player:
            self.ask_gm("both characters have the same player", terms, kind="transfers")
        self.ask_gm_if_strict(terms, "transfers")

    def is_approved(self, terms: Terms) -> bool:
        return terms.agreed(self.consents, "approve")

    def _cancel_button(self) -> Button:
        return Button("Cancel", self.caller, done="Cancelled, so nothing changed")

    def _is_played(self, character: Character) -> bool:
        return character.player is not None and self.is_known(character.player)

    def _ask_players(
        self,
        asked: list[Character],
        missing: list[Character],
        terms: Terms,
        slot: str = "",
        accept: Button | None = None,
    ) -> NoReturn:
        may_accept = Who(tuple(each.id for each in missing))
        may_decline = Who(tuple(each.id for each in asked), self.actor.person)
        controls = (
            accept or Button("Accept", may_accept, self.action, "success", "Accepted"),
            Button("Decline", may_decline, done="Declined"),
        )
        names = join_words(each.name for each in missing if self._is_played(each)) or "a GM"
        verb = "answer" if accept else "accept"
        card = terms.waiting_card((), f"Waiting for {names} to {verb}.", "Waiting for your answer.")
        question = self._question(card, controls, terms.digest("accept"))
        raise Waiting(card, replace(question, proposal=card, slot=slot))

    def _own_kind(self) -> Approval:
        kind = self.action.policy.approval
        assert kind, f"{type(self.action).__name__} declares no kind of approval"
        return kind

    def _question(self, card: Report, controls: tuple[Button, ...], digest: str) -> Offer:
        """Make an offer that others answer, and whose action then runs as whoever asked."""
        return Offer(
            controls,
            terms=digest,
            consents=self.consents,
            asker=self.actor.person,
            subject=card.title,
            about=tuple(sorted(self.involved)),
        )
