"""Closing the requests and proposals that events have made moot. Each one's own rule says so."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from data.mail import outbox
from data.mail.letters import Ping
from data.mail.outbox import Addressed
from data.sqlite.writer import Statements
from data.store.moves import Caller
from data.tables import offers
from rules.engine import Character, Refusal
from rules.records.records import Change
from rules.text.refusal import Moot
from rules.values.settings import Calendar, Settings


class Lapsed(NamedTuple):
    """A request or a proposal that need wait no longer."""

    asked: offers.Open
    why: str


class Reach(NamedTuple):
    """The questions that an entry could have made moot. Few reach any, so play pays nothing."""

    everything: bool = False
    characters: Sequence[int] = ()
    """Those about any of these."""

    @property
    def is_empty(self) -> bool:
        return not (self.everything or self.characters)


def reach_of(changes: Iterable[Change]) -> Reach:
    """Look for a change in anything that `Moot` is raised over."""
    characters = []
    for change in changes:
        match change.before, change.after:
            case (Calendar() | Settings(), _) | (_, Calendar() | Settings()):
                return Reach(everything=True)
            case Character(), None:  # A rule may look up someone whom it is not about.
                return Reach(everything=True)
            case Character() as before, Character() as after:
                if _standing(before) != _standing(after):
                    characters.append(after.id)
    return Reach(characters=characters)


def _standing(character: Character) -> tuple[str, int | None, bool]:
    return character.status, character.player, character.approved


async def within(reach: Reach, stored: offers.Offers) -> list[offers.Open]:
    if reach.everything:
        return await stored.questions()
    return await stored.questions_about(reach.characters)


def find_lapsed(waiting: Iterable[offers.Open], run: Callable[[offers.Open], None]) -> list[Lapsed]:
    lapsed = []
    for question in waiting:
        try:
            run(question)
        except Moot as moot:
            lapsed.append(Lapsed(question, moot.why))
        except Refusal:
            continue  # Such as too little money, which may yet be mended.
    return lapsed


def closing_rows(campaign: int, lapsed: list[Lapsed], call: Caller, told: set[int]) -> Statements:
    """Close them, and ping each asker once, unless they have been `told` of the event already."""
    by_asker: defaultdict[int, list[Lapsed]] = defaultdict(list)
    for each in lapsed:
        if each.asked.person not in told:
            by_asker[each.asked.person].append(each)
    mail = [
        Addressed(home, Ping(_notice(theirs), (asker,)))
        for asker, theirs in by_asker.items()
        if (home := theirs[-1].asked.channel)
    ]
    return {
        offers.CLOSE: [(f"Lapsed: {each.why}.", each.asked.id) for each in lapsed],
        outbox.ADD: outbox.rows(campaign, mail, held_by=call.interaction),
    }


def _notice(theirs: list[Lapsed]) -> str:
    lapsed, *others = theirs
    if others:
        return "Several things that you asked have lapsed. Press Play to see what still waits."
    if lapsed.asked.offer.secret:
        return "Something that you asked has lapsed. Press Play to see what still waits."
    return f"Lapsed, as {lapsed.why}: {lapsed.asked.question.title}"
