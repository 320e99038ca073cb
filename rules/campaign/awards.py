"""The GM's awards: anything that a system can give, to many characters, as one entry."""

import re
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from rules.characters.character import character_by_id, name_of
from rules.economy.money import Currency
from rules.engine import (
    GM_ONLY,
    Action,
    Books,
    Character,
    Id,
    Name,
    Refusal,
    Report,
    Section,
    Turn,
    Typed,
)
from rules.engine.readings import ask_which_reading
from rules.features.feature import Award
from rules.features.system import System, awards_on
from rules.records.report import parted, whisper
from rules.text.icons import Icon
from rules.text.names import unknown_name
from rules.text.words import column_words, join_words
from rules.values.settings import require_system

_REASONS_SHOWN = 3
_LONGEST_FIGURE = 40
_BARE_NUMBER = re.compile(r"[-+−]?[\d,. ]+[kmb]?", re.IGNORECASE)


class GiveAward(Action, frozen=True, tag="gm.award"):
    """Gives each character the same amounts, by award name. One who cannot take them is skipped."""

    policy = GM_ONLY
    icon = Icon.MONEY
    bulk = True
    separable = True

    characters: tuple[Id, ...]
    amounts: dict[Name, Typed]

    def run(self, turn: Turn) -> Report:
        self._check_amounts(turn)
        for name in self.amounts:
            self._settle_doubt(turn, name)
        paid: dict[int, list[str]] = {}
        skipped: dict[Character, str] = {}
        for number in dict.fromkeys(self.characters):
            character = character_by_id(turn.books, number)
            try:
                with turn.books.all_or_nothing():
                    lines = list(self._give(turn, character))
            except Refusal as refusal:
                skipped[character] = str(refusal)
            else:
                paid[character.id] = lines
        for character, line in self._give_together(turn, list(paid)):
            paid[character.id].append(line)
        turn.involved = set(paid)
        sections = [Section(name_of(turn.books, each), paid[each], each) for each in paid]
        card = _report([_public(each) for each in sections], skipped, self._as_asked())
        card = replace(card, sections=[*card.sections, *_whispers(sections)])
        return replace(card, working=[*card.working, *self._notations(turn.books)])

    def _as_asked(self) -> str:
        return join_words(_with_unit(text, name) for name, text in self.amounts.items())

    def _notations(self, books: Books) -> list[str]:
        paid = (each for each in books.declared(Currency).values() if each.name in self.amounts)
        notes = (each.explain() for each in paid)
        return list(chain.from_iterable(notes))

    def _check_amounts(self, turn: Turn) -> None:
        books = turn.books
        for system in books.declared(System).values():
            if any(award.name in self.amounts for award in system.awards):
                require_system(books, system.name)
        known = [award.name for award in awards_on(books)]
        if not self.amounts:
            raise Refusal(f"Say what to award: {join_words(known, 'or')}.")
        for name in self.amounts.keys() - known:
            raise unknown_name("award called", name, known)
        for name, text in self.amounts.items():
            if check := books.declared(Award)[name].check:
                check(books, text)

    def _settle_doubt(self, turn: Turn, name: str) -> None:
        def retyped(text: str) -> Action:
            return replace(self, amounts=self.amounts | {name: text})

        typed = self.amounts[name]
        readings = turn.books.declared(Award)[name].doubts(typed)
        ask_which_reading(turn, "Award", typed, readings, retyped)

    def _give(self, turn: Turn, character: Character) -> Iterator[str]:
        for name, award in turn.books.declared(Award).items():
            if name in self.amounts:
                yield from award.lines(turn, character, self.amounts[name])

    def _give_together(self, turn: Turn, paid: list[int]) -> Iterator[tuple[Character, str]]:
        for name, award in turn.books.declared(Award).items():
            if paid and award.together and name in self.amounts:
                characters = [character_by_id(turn.books, each) for each in paid]
                yield from award.together(turn, characters, self.amounts[name])


def _with_unit(text: str, award: str) -> str:
    """Write `5 days` for a bare 5. Anything else names its own unit."""
    if not _BARE_NUMBER.fullmatch(text):
        return text
    unit = column_words(award)
    return f"{text} {unit.removesuffix('s') if text == '1' else unit}"


def _public(section: Section) -> Section:
    lines, _ = parted(section.lines)
    return replace(section, lines=lines)


def _whispers(paid: list[Section]) -> Iterator[Section]:
    for each in paid:
        _, lines = parted(each.lines)
        if lines:
            yield whisper(each.heading, lines, each.about)


def _report(paid: list[Section], skipped: dict[Character, str], asked: str) -> Report:
    if not paid:
        reasons = list(dict.fromkeys(skipped.values()))
        raise Refusal(" ".join(reasons[:_REASONS_SHOWN]) or "Say whom to award.")
    why = [section for who, reason in skipped.items() for section in _skipped(who, reason)]
    if len(paid) == 1:
        return _award_to_one(paid[0], why)
    title = f"Award to {len(paid):,} characters"
    figure = _gain_of_each(paid) or asked
    if len(figure) > _LONGEST_FIGURE:
        return Report(title, [f"For each: {figure}"], [*why, *paid], "good")
    return Report(title, [], [*why, *paid], "good", f"{figure} each")


def _gain_of_each(paid: list[Section]) -> str:
    """Give the one short gain that they all had, if there is one."""
    gains = {"; ".join(each.lines) for each in paid}
    gain = gains.pop()
    return "" if gains or len(gain) > _LONGEST_FIGURE else gain


def _skipped(who: Character, reason: str) -> list[Section]:
    """A refusal can tell what is held. Whatever is about an NPC is whispered already."""
    heading = f"Skipped {who.name}:"
    if who.status == "retired" or who.is_private:
        return [Section(heading, [reason], who.id)]
    public = Section(who.name, ["Gets nothing. The reason is shown in private."], who.id)
    return [public, whisper(heading, [reason], who.id)]


def _award_to_one(paid: Section, why: list[Section]) -> Report:
    """A lone short gain is the figure that matters. Several stay a list."""
    title = f"Award to {paid.heading}"
    if len(paid.lines) == 1 and len(paid.lines[0]) <= _LONGEST_FIGURE:
        return Report(title, [], why, "good", paid.lines[0])
    return Report(title, paid.lines, why, "good")
