"""A character is approved, or not yet. A player's first, at the starting level, is from the start.

Any other takes one request. A set-up that is sent while that waits takes its place.
"""

from msgspec.structs import replace

from rules.calendar.schedule import Instant
from rules.characters.character import InUse, character_by_id, played_by
from rules.engine import Action, Books, Character, Id, Record, Refusal, Report, Turn
from rules.engine.offers import APPROVE, Waiting
from rules.engine.policy import Policy
from rules.engine.terms import Terms
from rules.records.actors import Actor
from rules.text.facts import BOOKKEEPING
from rules.text.icons import Icon
from rules.text.refusal import Moot
from rules.values.settings import SECONDS_IN_A_DAY, Settings

WARY_DAYS = 30
"""For this long after a player is forgotten, a first character is a request too."""
UNTIL_APPROVED = "No share of the party's pay or funds until a GM approves."


class LastForgetting(Record, frozen=True, tag="campaign.last_forgetting"):
    """When a player was last forgotten here, and nothing of who it was."""

    called = BOOKKEEPING
    undone = "if untouched"

    time: Instant = 0

    def is_recent(self, now: float) -> bool:
        return now < self.time + WARY_DAYS * SECONDS_IN_A_DAY


class Admit(Action, frozen=True, tag="character.admit"):
    """Asks for a character to be approved."""

    policy = Policy("player", "setups")
    icon = Icon.CHARACTER

    character: Id

    def run(self, turn: Turn) -> Report:
        character = turn.character(self.character)
        if not turn.actor.may_act_for(character):
            raise Moot("That is not your character.", "the character has changed hands")
        if character.approved:
            raise Moot(f"{character.name} is approved already.", "the character is approved")
        turn.acting(character.id, retired=True)  # Being paused is no bar.
        _approve(turn, character, _terms_of_joining(character))
        return Report(
            f"{character.name} is approved",
            ["They now share in the party's pay and funds."],
            tone="good",
        )


class RetireForgotten(Action, frozen=True, tag="character.retire_forgotten"):
    """Retires the characters of a person who is being forgotten."""

    policy = Policy("gm", seen_by="everyone")
    icon = Icon.CHARACTER

    person: Id
    time: Instant

    def run(self, turn: Turn) -> Report:
        books = turn.books
        books.put(LastForgetting(self.time))
        leaving = [each for each in played_by(books, self.person) if each.status != "retired"]
        for character in leaving:
            books.put(character, status="retired")
        lines = [
            f"{each.name} retires, with all they own and owe."
            for each in leaving
            if not each.hidden
        ]
        lines.append(f"For {WARY_DAYS} days, a first character needs a GM's approval too.")
        return Report("A player has been forgotten", lines)


def characters_had(books: Books, person: int) -> set[int]:
    """Find those that a person plays or has had in use, so that handing one on hides nothing."""
    return {each.owner for each in [*played_by(books, person), *books.having(InUse, str(person))]}


def ask_to_join(turn: Turn, made: Character) -> Report | None:
    """If a new character needs a GM, put the request on its card, and give the request's own."""
    if turn.actor.gm or turn.books.get(Settings).hold_setups == "none":
        return None
    why = _why_not_at_once(turn, made)
    if why is None:
        return None
    turn.involved.add(made.id)
    turn.books.put(made, approved=False)
    request = turn.request(Admit(made.id), why, _terms_of_joining(made))
    turn.offered = replace(request.offer, slot=_slot(made))
    return request.report


def allow_setup(turn: Turn, character: Character, terms: Terms) -> None:
    """Let an approved character be set up freely. A yes to anyone else's set-up approves them."""
    if not character.approved:
        try:
            _approve(turn, character, terms)
        except Waiting as request:
            if _is_asking_to_join(turn, character):
                request.offer = replace(request.offer, slot=_slot(character))
            raise
    turn.ask_gm_if_strict(terms, "setups")


def _approve(turn: Turn, character: Character, terms: Terms) -> None:
    why = _why_not_at_once(turn, character) or f"{character.name} is not approved yet"
    turn.ask_gm(why, terms, kind="setups")
    turn.books.put(character_by_id(turn.books, character.id), approved=True)


def _why_not_at_once(turn: Turn, character: Character) -> str | None:
    # Ids rise, so a lower one is an earlier character's.
    if any(each < character.id for each in characters_had(turn.books, turn.actor.person)):
        return "this player already has a character"
    if character.level > (most := turn.books.get(Settings).starting_level):
        return f"characters here start at level {most} at most"
    if turn.books.get(LastForgetting).is_recent(turn.now):
        return f"a player was forgotten here in the last {WARY_DAYS} days"
    return None


def _terms_of_joining(character: Character) -> Terms:
    covers = "Approving also allows the usual starting money and skills."
    card = Report(f"{character.name} asks to join", [covers], figure=f"Level {character.level}")
    return Terms(card, (character.level,))


def _is_asking_to_join(turn: Turn, character: Character) -> bool:
    waiting = turn.history.offer_in(_slot(character))
    return bool(waiting and isinstance(waiting.controls[APPROVE].action, Admit))


def _slot(character: Character) -> str:
    return f"joining {character.id}"


def require_approved(actor: Actor, character: Character) -> None:
    if not (character.approved or actor.gm):
        raise Refusal(f"{character.name} is waiting for a GM's approval.")
