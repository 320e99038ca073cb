"""Who is told of a move, and where. Its letters are committed along with it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from data.mail.letters import Alarm, Forewarning, Ping, Post, Summons
from data.mail.outbox import Addressed
from data.store.moves import Caller, Move, Result
from rules.calendar.planning import Postpone, Skip
from rules.calendar.running import Announce, GiveUp
from rules.calendar.schedule import Schedule, table_channel
from rules.campaign.admission import RetireForgotten
from rules.engine import Books, Character, Report
from rules.engine.audience import report_for_viewer
from rules.engine.offers import Offer
from rules.engine.presses import Deny
from rules.records.actors import THE_TABLE
from rules.values.settings import Settings

_SECRET_ANSWER = "Something that you asked has been answered. Press Play to see how."
_SECRET_QUESTION = "Something waits for your answer. Press Play to see it."
_LOST_REPLY = "A reply to you was lost, but the command went through."


def letters_for(books: Books, move: Move, result: Result, presser: int) -> Iterator[Addressed]:
    settings = books.get(Settings)
    for_the_log = _public_card(books, result)
    card = None if result.routine else for_the_log
    gms = settings.gm_channel or move.home
    special = list(_about_the_schedule(books, move, result, card))
    if isinstance(move.action, RetireForgotten) and gms and card and result.entry:
        special.append(Addressed(gms, Alarm(card, result.entry, urgent=False)))
    yield from special
    table = _table_to_tell(books, move, result) if card else None
    if (home := move.home) and all(each.channel != home for each in special):
        yield from _for_the_channel(move, result, card, home, presser)
        if card and table:
            yield from _for_the_table(move, result, card, table)
        yield from _asking_consent(books, move, result, table or home)
    log = settings.log_channel
    if for_the_log and result.entry and log and (log not in (move.home, table) or result.routine):
        yield Addressed(log, _post_of(for_the_log, result), held=False)
    if gms and (question := _new_question(move, result)) and _is_for_a_gm(books, question):
        yield Addressed(gms, Summons(result.offer_id))


def letters_for_closing(call: Caller, result: Result, presser: int) -> Iterator[Addressed]:
    assert result.pressed is not None
    home = result.pressed.channel or call.channel
    if home and (waiting := _who_waited(result, presser)):
        yield Addressed(home, Ping(_answer(result), waiting))


def stand_in_home(books: Books, call: Caller) -> int | None:
    """Choose where to answer an old request, whose player has not been seen since."""
    settings = books.get(Settings)
    here = None if call.channel == settings.gm_channel else call.channel
    return table_channel(books) or here or settings.log_channel


def _public_card(books: Books, result: Result) -> Report | None:
    if result.report is None or result.confidential:
        return None
    return report_for_viewer(books.scratch(THE_TABLE), result.report)


def _post_of(card: Report, result: Result) -> Post:
    """An entry holds its card already, but for whom that says it waits."""
    is_in_ledger = result.entry and not card.status
    return Post(None if is_in_ledger else card, result.entry)


def _about_the_schedule(
    books: Books, move: Move, result: Result, card: Report | None
) -> Iterator[Addressed]:
    """Without a channel of their own, the GMs get their version in place of the table's."""
    if not (isinstance(move.action, (Announce, GiveUp)) and card and result.entry):
        return
    gms = books.get(Settings).gm_channel or table_channel(books)
    match move.action:
        case Announce(due=due) if gms and books.get(Schedule).announced:
            yield Addressed(gms, Forewarning(due, card))
        case GiveUp() if gms:
            yield Addressed(gms, Alarm(card, result.entry))


def _table_to_tell(books: Books, move: Move, result: Result) -> int | None:
    """Give the table's channel, if it would otherwise miss this move's public card."""
    gms = books.get(Settings).gm_channel
    is_among_gms = gms and gms in ([move.home] if result.elsewhere else move.call.channels)
    moves_the_date = isinstance(move.action, (Postpone, Skip))
    if not (is_among_gms or moves_the_date):
        return None
    table = table_channel(books)
    if table == move.home or (table == gms and not moves_the_date):
        return None
    return table


def _for_the_table(move: Move, result: Result, card: Report, table: int) -> Iterator[Addressed]:
    """A copy has buttons only where a player is asked something."""
    question = _new_question(move, result)
    asked = result.offer_id if question and not question.request else None
    if result.entry or asked:
        yield Addressed(table, replace(_post_of(card, result), offer=asked))


def _for_the_channel(
    move: Move, result: Result, card: Report | None, home: int, presser: int
) -> Iterator[Addressed]:
    """The card goes where the matter began, and whoever was waiting for it is pinged there."""
    waiting = tuple(each for each in _who_waited(result, presser) if each not in move.call.pinged)
    is_reply = bool(move.call.interaction) and not result.elsewhere
    if card:
        people = () if is_reply else waiting
        offer = result.offer_id or None
        post = replace(_post_of(card, result), offer=offer, people=people, late=is_reply)
        yield Addressed(home, post, standby=is_reply)
    elif result.entry and is_reply and not waiting:
        yield Addressed(home, Ping(_LOST_REPLY, (presser,)), standby=True)
    if waiting and (is_reply or not card):
        answer = _answer(result, is_denial=isinstance(move.action, Deny))
        yield Addressed(home, Ping(answer, waiting))


def _who_waited(result: Result, presser: int) -> tuple[int, ...]:
    """Give whoever asked, once no one else has still to answer."""
    asker = result.pressed.offer.asker if result.pressed else None
    still_waits = result.offer and result.offer.asker
    if asker is None or asker == presser or still_waits:
        return ()
    return (asker,)


def _answer(result: Result, *, is_denial: bool = False) -> str:
    assert result.pressed is not None
    if result.secret:
        return _SECRET_ANSWER
    if result.report is None:
        return f"{result.done}: {result.pressed.offer.subject or 'what you asked'}"
    if is_denial:  # Its title says so already.
        return result.report.title
    return f"{result.done}: {result.report.title}"


def _asking_consent(books: Books, move: Move, result: Result, home: int) -> Iterator[Addressed]:
    offer = _new_question(move, result)
    if offer is None:
        return
    asked = set(offer.controls[0].who.characters)
    for earlier in move.earlier:
        if earlier.offer.asker:
            asked -= set(earlier.offer.controls[0].who.characters)
    if players := _players_of(books, asked):
        text = _SECRET_QUESTION if result.private else f"Waiting for your answer: {offer.subject}"
        yield Addressed(home, Ping(text, players, result.offer_id))


def _is_for_a_gm(books: Books, question: Offer) -> bool:
    """GMs answer requests, and whatever is put to characters whom no one plays."""
    return bool(question.request) or not _players_of(books, question.controls[0].who.characters)


def _players_of(books: Books, ids: Iterable[int]) -> tuple[int, ...]:
    characters = (books.find(Character, each) for each in sorted(ids))
    return tuple(dict.fromkeys(each.player for each in characters if each and each.player))


def _new_question(move: Move, result: Result) -> Offer | None:
    """One that is asked again, on the same terms, keeps its offer."""
    if not (result.offer and result.offer.asker):
        return None
    return None if any(each.id == result.offer_id for each in move.earlier) else result.offer
