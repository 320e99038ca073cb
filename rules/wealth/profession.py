"""Profession: setting up, the WB that each level brings, Windfall, and the skill's own check."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.core import (
    UNCHECKED,
    Action,
    Books,
    Character,
    Check,
    Id,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
)
from rules.core.amounts import read_whole
from rules.core.checks import attempt
from rules.core.refusal import require_range
from rules.core.words import plural, show_modifiers, signed
from rules.wealth.scale import HIGHEST_WB, LOWEST_WB, cents, show_worth
from rules.wealth.sheet import (
    RANKS_ABOVE_LEVEL,
    SYNERGY_BONUS,
    WINDFALL_BONUS,
    Occupation,
    OtherModifier,
    WealthSheet,
    Wisdom,
    exchange_purses,
    profession_modifier,
)


class SetUp(Action, frozen=True, tag="wealth.setup"):
    """A second set-up only corrects Profession. What it leaves out stays as it was."""

    policy = Policy("player", "setups")

    character: Id
    ranks: Typed
    """One figure, or one for each level."""
    wisdom: Wisdom | None = None
    business: bool | None = None
    other: OtherModifier | None = None

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        old = WealthSheet.opened(turn.books, character)
        ranks = _ranks_by_level(self.ranks, character.level)
        sheet = replace(old, ranks=ranks[-1], set_up=True)
        if self.wisdom is not None:
            sheet = replace(sheet, wisdom=self.wisdom)
        if self.business is not None:
            sheet = replace(sheet, business=self.business)
        if self.other is not None:
            sheet = replace(sheet, other=self.other)
        if old.set_up:
            return _correct(turn, character, old, sheet)
        purses = [_income(turn.books, replace(sheet, ranks=each)) for each in ranks]
        lines = [explain_profession(turn.books, sheet)]
        paid = [Section("A WB for each level", [show_worth(purse) for purse in purses])]
        card = Report(f"{character.name} asks to set up Wealth", lines, paid)
        turn.allow_setup(character, Terms(card, tuple(purses)))
        exchange_purses(turn.books, sheet, gained=purses)
        if not turn.books.get(Occupation, character.id).chosen:
            lines.append("No Occupation yet: /wealth occupation chooses one.")
        return Report(f"{character.name} is set up for Wealth", lines, paid, "good")


class Windfall(Action, frozen=True, tag="wealth.windfall"):
    """Takes the Windfall feat, which raises Profession and pays a WB."""

    policy = Policy("player", "levels")

    character: Id

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        old = WealthSheet.of(turn.books, character)
        if not old.set_up:
            raise Refusal(f"{character.name} has no Profession yet. Start with /wealth setup.")
        sheet = replace(old, windfalls=old.windfalls + 1)
        purse = _income(turn.books, sheet)
        lines = [f"A new WB: {show_worth(purse)}", _change(turn.books, old, sheet)]
        card = Report(f"{character.name} asks to take Windfall", lines)
        turn.ask_gm("a feat makes value", Terms(card, (purse,)))
        exchange_purses(turn.books, sheet, gained=[purse])
        return Report(f"{character.name} takes Windfall", lines, tone="good")


class ProfessionCheck(Check, frozen=True, tag="wealth.profession"):
    """Rolls Profession, as any other skill."""

    policy = UNCHECKED

    character: Id
    dc: Annotated[int, Meta(ge=0, le=200)] | None = None
    take: Literal[10, 20] | None = None

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        skill = profession_modifier(turn.books, WealthSheet.of(turn.books, character))
        modifiers = [(skill, "Profession"), (self.modifier, "from the GM")]
        tried = attempt(turn, character, self.take, self.dc or 0, modifiers)
        title = f"{character.name}: Profession check"
        if self.dc is None:
            return Report(title, [str(tried)])
        verdict = "success" if tried.succeeded else "failure"
        return Report(title, [f"{tried} against DC {self.dc}: {verdict}"], tone=tried.tone)


def pay_level(books: Books, character: Character, ranks: str | None) -> Iterator[str]:
    sheet = WealthSheet.of(books, character)
    if ranks is not None:
        most = character.level + RANKS_ABOVE_LEVEL
        sheet = replace(sheet, ranks=read_whole(ranks, sheet.ranks, most, "Ranks in Profession"))
    if not sheet.set_up:
        yield "Wealth: /wealth setup will pay a WB for every level."
        return
    purse = _income(books, sheet)
    exchange_purses(books, sheet, gained=[purse])
    modifier = profession_modifier(books, sheet)
    yield f"Profession {signed(modifier)} brings a new WB: {show_worth(purse)}"


def explain_profession(books: Books, sheet: WealthSheet) -> str:
    extras = {
        "Wisdom": sheet.wisdom,
        "occupation": books.get(Occupation, sheet.owner).profession,
        "Windfall": WINDFALL_BONUS * sheet.windfalls,
        "business": SYNERGY_BONUS * sheet.business,
        "other": sheet.other,
    }
    terms = show_modifiers(*((number, name) for name, number in extras.items()))
    modifier = profession_modifier(books, sheet)
    return f"Profession {signed(modifier)} = {plural(sheet.ranks, 'rank')}{terms}"


def _income(books: Books, sheet: WealthSheet) -> int:
    return cents(
        require_range(profession_modifier(books, sheet), LOWEST_WB, HIGHEST_WB, "Profession")
    )


def _change(books: Books, old: WealthSheet, new: WealthSheet) -> str:
    before = profession_modifier(books, old)
    after = profession_modifier(books, new)
    return f"Profession {signed(before)} → {signed(after)}"


def _correct(turn: Turn, character: Character, old: WealthSheet, new: WealthSheet) -> Report:
    if new == old:
        raise Refusal(f"{character.name} is already set up so. New WBs come with /character level.")
    lines = [
        _change(turn.books, old, new),
        explain_profession(turn.books, new),
        "WBs stay as they are.",
    ]
    card = Report(f"{character.name} asks to change Profession", lines)
    terms = Terms(card, (profession_modifier(turn.books, new),))
    if profession_modifier(turn.books, new) > profession_modifier(turn.books, old):
        turn.ask_gm("a raised modifier makes value", terms)
    else:
        turn.ask_gm_if_strict(terms)
    turn.books.put(new)
    return Report(f"{character.name} changes Profession", lines)


def _ranks_by_level(text: str, level: int) -> list[int]:
    figures = [figure for figure in re.split(r"[\s,;]+", text) if figure]
    if len(figures) == 1:
        now = _read_ranks(figures[0], level)
        return [min(now, past + RANKS_ABOVE_LEVEL) for past in range(1, level + 1)]
    if len(figures) != level:
        raise Refusal(f"Give one figure for ranks, or one for each of {plural(level, 'level')}.")
    ranks = [_read_ranks(figure, past) for past, figure in enumerate(figures, start=1)]
    if ranks != sorted(ranks):
        raise Refusal("Ranks never fall. Give the total at each level, first level first.")
    return ranks


def _read_ranks(text: str, level: int) -> int:
    return read_whole(text, 0, level + RANKS_ABOVE_LEVEL, f"At level {level}, ranks")
