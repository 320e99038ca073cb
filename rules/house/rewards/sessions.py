"""A session in one entry: who came, what each gets, what is shared, and their loot."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from rules.characters.character import character_by_id
from rules.economy.inventory import Item
from rules.economy.lots import ITEMS, Lot
from rules.economy.money import currency_called, divide_evenly
from rules.economy.placing import Placing
from rules.economy.sharing.cards import on_show
from rules.economy.sharing.funds import MOST_SHARERS, fund_shared_by, stash
from rules.economy.sharing.payouts import make_items, payees_among
from rules.engine import GM_ONLY, Action, Books, Character, Id, Refusal, Report, Turn, Typed
from rules.house.amounts.gains import Gains, give, roll_amounts
from rules.house.amounts.reading import Thing, pieces_of, read_amounts
from rules.house.amounts.situation import Situation
from rules.house.rewards.cards import Takings, logged
from rules.house.sheets.checking import Checker
from rules.text.icons import Icon
from rules.text.names import read_line

LONGEST_TITLE = 100
EACH, SHARED, LOOT = "Each gets", "Shared", "Loot"

_AN_AMOUNT = re.compile(r"[0-9$(]|d[0-9]|table ", re.IGNORECASE)
"""Any other piece of the loot names an item, which need be in no catalogue."""


class LogSession(Action, frozen=True, tag="gm.session"):
    """Pays all of it or none, as a payout does. Odd units go to those named first."""

    policy = GM_ONLY
    icon = Icon.PARTY
    bulk = True
    always_recorded = True

    name: Typed
    characters: tuple[Id, ...]
    each: Typed = ""
    """Worked out for each character, as they were when the session began."""
    shared: Typed = ""
    loot: Typed = ""
    """Rolled once, like `shared`. Of both, the items are stashed and the rest is divided."""
    system: Typed | None = None
    """Whose items they are, where their names do not tell."""
    as_typed: bool = False
    """The GM has said that no item's name is a misspelling."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        title = read_line(self.name, "A session's name", LONGEST_TITLE)
        came, retired = payees_among(books, self.characters)
        turn.involved.update(each.id for each in came)
        self._check(turn, came)
        own = [self._roll_for(turn, each) for each in came]
        pool = self._roll_pool(turn)
        found = {thing: count for thing, count in pool.totals.items() if count}
        lots = [Lot(thing.name, count) for thing, count in found.items() if thing.kind == "item"]
        divided = {thing: count for thing, count in found.items() if thing.kind != "item"}
        for thing, count in divided.items():
            for gains, share in zip(own, _shares(books, thing, count, len(came)), strict=True):
                gains.totals[thing] += share
        takings = [_pay(turn, each, gains) for each, gains in zip(came, own, strict=True)]
        loot = self._stash(turn, came, lots) if lots else []
        return logged(
            books,
            title,
            takings,
            retired,
            divided,
            loot,
            pool.texts,
            has_own_rewards=bool(self.each),
        )

    def _check(self, turn: Turn, came: Sequence[Character]) -> None:
        """Find every mistake in what was typed before any die is rolled."""
        books = turn.books
        checker = Checker(books)
        names = []
        for box, text in {EACH: self.each, SHARED: self.shared, LOOT: self.loot}.items():
            with _within(box):
                amounts = _loot_as_amounts(books, text) if box == LOOT else text
                checker.amounts(amounts, checker.of_a_character if box == EACH else frozenset())
                things = (each.thing for each in read_amounts(books, amounts))
                names += [each.name for each in things if each.kind == "item"]
        if names and not self.as_typed:
            self._placing(books, came).check_spelling(turn, self, names, self._respelt)

    def _respelt(self, guesses: Mapping[str, str]) -> Action:
        def mended(text: str) -> str:
            for typed, meant in guesses.items():
                text = meant.join(re.split(rf"(?<!\w){re.escape(typed)}(?!\w)", text))
            return text

        each, shared, loot = map(mended, (self.each, self.shared, self.loot))
        return replace(self, each=each, shared=shared, loot=loot)

    def _roll_for(self, turn: Turn, character: Character) -> Gains:
        dice = partial(turn.roll, character=character)
        with _within(f"{EACH}, for {character.name}"):
            return roll_amounts(self.each, Situation(turn.books, character), dice)

    def _roll_pool(self, turn: Turn) -> Gains:
        situation = Situation(turn.books, None)
        dice = partial(turn.roll, character=None)
        with _within(SHARED):
            shared = roll_amounts(self.shared, situation, dice)
        with _within(LOOT):
            loot = roll_amounts(_loot_as_amounts(turn.books, self.loot), situation, dice)
        shared.totals.update(loot.totals)
        shared.rows += loot.rows
        return shared

    def _stash(self, turn: Turn, came: Sequence[Character], lots: Sequence[Lot]) -> list[Item]:
        with _within(LOOT):
            if len(came) > MOST_SHARERS:
                raise Refusal(f"It can be kept for {MOST_SHARERS} characters at most.")
            items = make_items(turn, self, self._placing(turn.books, came), lots)
            fund = fund_shared_by(turn.books, on_show(came))
            for item in items:
                stash(turn.books, fund, item)
        return items

    def _placing(self, books: Books, came: Sequence[Character]) -> Placing:
        return Placing.of(books, self.system, [each.id for each in came], stashed=True)


@contextmanager
def _within(box: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{box}: {refusal}", for_typists=refusal.for_typists) from None


def _loot_as_amounts(books: Books, loot: str) -> str:
    pieces = []
    for piece in pieces_of(loot):
        if _AN_AMOUNT.match(piece):
            pieces.append(piece)
        else:
            lots = ITEMS.read(books, f"{piece};" if ";" in loot else piece)
            pieces += [f"{lot.quantity} x {lot.item}" for lot in lots]
    return "; ".join(pieces)


def _shares(books: Books, thing: Thing, count: int, ways: int) -> list[int]:
    if thing.kind == "money":
        return currency_called(books, thing.name).divide(count, ways)
    return divide_evenly(count, ways)


def _pay(turn: Turn, character: Character, gains: Gains) -> Takings:
    try:
        lines = [*gains.texts, *give(turn, character, gains.totals)]
    except Refusal as refusal:
        problem = f"{character.name} cannot take their part, so no one was paid"
        raise Refusal(f"{problem}. {refusal} Leave them out, or change the amounts.") from None
    return Takings(character, gains.totals, lines, character_by_id(turn.books, character.id).level)
