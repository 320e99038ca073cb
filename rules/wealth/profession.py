"""Profession: setting up, the WB that each level brings, Windfall, and the skill's own check."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.engine import (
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
from rules.engine.checks import attempt
from rules.text.amounts import dollars, read_whole
from rules.text.words import plural, show_modifiers, show_number, signed, with_quantity
from rules.wealth.earnings import income, pay_profession, take_back_pay
from rules.wealth.occupation import Choose, describe_occupation
from rules.wealth.scale import show_bonus, show_sum, show_worth
from rules.wealth.sheet import (
    RANKS_ABOVE_LEVEL,
    Occupation,
    OtherModifier,
    WealthSheet,
    Wisdom,
    current_figures,
    profession_figures,
    profession_modifier,
)

BEST_ROLLED_ABILITY = 18
BEST_RACIAL_BONUS = 2
LEVELS_PER_ABILITY_POINT = 4
HIGHEST_DC = 200


class SetUp(Action, frozen=True, tag="wealth.setup"):
    """A second set-up only corrects Profession. What it leaves out stays as it was."""

    policy = Policy("player", "setups")

    character: Id
    ranks: Typed
    """One figure, or one for each level."""
    wisdom: Wisdom | None = None
    business: bool | None = None
    other: OtherModifier | None = None
    occupation: Choose | None = None
    """For a first set-up: chosen in the same step, so that it counts for these WBs."""

    def validate(self) -> None:
        if self.occupation:
            self.occupation.validate()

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
        if old.set_up and self.occupation:
            raise Refusal(f"{character.name} is set up already. Choose the Occupation by itself.")
        if old.set_up:
            return _correct(turn, character, old, sheet)
        occupation = self._take_occupation(turn.books, character)
        levels = [
            profession_figures(turn.books, replace(sheet, ranks=held), level)
            for level, held in enumerate(ranks, start=1)
        ]
        purses = [income(figures) for figures in levels]
        lines = [explain_profession(turn.books, sheet), *occupation]
        paid = [Section("A WB for each level", [show_worth(purse) for purse in purses])]
        asked = Report(f"{character.name} asks to set up Wealth", lines, paid)
        total = [f"in {plural(len(purses), 'WB')}"]
        shown = Report(
            asked.title, total, [_wbs_paid(purses)], figure=dollars(sum(purses)), working=lines
        )
        terms = Terms(shown, tuple(purses))
        if claim := _unusual_claim(character, old, sheet):
            turn.ask_gm(claim, terms)
        turn.allow_setup(character, terms)
        turn.books.put(sheet)
        for figures in levels:
            pay_profession(turn, character, figures)
        if not turn.books.get(Occupation, character.id).chosen:
            total.append("No Occupation yet: /wealth occupation chooses one.")
        return replace(
            shown, title=f"{character.name} is set up for Wealth", lines=total, tone="good"
        )

    def _take_occupation(self, books: Books, character: Character) -> list[str]:
        if self.occupation is None:
            return []
        return describe_occupation(books.put(self.occupation.settled(books, character)))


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
        figures = current_figures(turn.books, sheet)
        purse = income(figures)
        lines = [f"A new WB: {show_worth(purse)}", _show_change(turn.books, old, sheet)]
        card = Report(f"{character.name} asks to take Windfall", lines)
        gains = [f"a new WB of {show_bonus(purse)}", *lines[1:]]
        shown = Report(card.title, gains, figure=dollars(purse))
        turn.ask_gm("a feat makes value", Terms(shown, (purse,)))
        turn.books.put(sheet)
        pay_profession(turn, character, figures)
        return replace(shown, title=f"{character.name} took Windfall", tone="good")


class ProfessionCheck(Check, frozen=True, tag="wealth.profession"):
    """Rolls Profession, as any other skill."""

    policy = UNCHECKED

    character: Id
    dc: Annotated[int, Meta(ge=0, le=HIGHEST_DC)] | None = None
    take: Literal[10, 20] | None = None

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        skill = profession_modifier(turn.books, WealthSheet.of(turn.books, character))
        modifiers = [(skill, "Profession"), (self.modifier, "from the GM")]
        tried = attempt(turn, character, self.take, self.dc or 0, modifiers)
        result = show_number(tried.total)
        if self.dc is None:
            title = f"{character.name} made a Profession check"
            return Report(title, figure=result, working=[str(tried)])
        verb = "passed" if tried.succeeded else "failed"
        title = f"{character.name} {verb} a Profession check"
        against = [f"against DC {self.dc}"]
        return Report(title, against, tone=tried.tone, figure=result, working=[str(tried)])


def pay_level(turn: Turn, character: Character, ranks: str | None) -> Iterator[str]:
    books = turn.books
    sheet = WealthSheet.of(books, character)
    if ranks is not None:
        most = character.level + RANKS_ABOVE_LEVEL
        sheet = replace(sheet, ranks=read_whole(ranks, sheet.ranks, most, "Ranks in Profession"))
    if not sheet.set_up:
        yield "Wealth: /wealth setup will pay a WB for every level."
        return
    books.put(sheet)
    purse = pay_profession(turn, character, current_figures(books, sheet))
    modifier = profession_modifier(books, sheet)
    yield f"Profession {signed(modifier)} brings {show_sum(purse)}"


def explain_profession(books: Books, sheet: WealthSheet) -> str:
    extras = current_figures(books, sheet)
    del extras["ranks"]
    terms = show_modifiers(*((number, name) for name, number in extras.items()))
    modifier = profession_modifier(books, sheet)
    return f"Profession {signed(modifier)} = {plural(sheet.ranks, 'rank')}{terms}"


def _unusual_claim(character: Character, old: WealthSheet, new: WealthSheet) -> str | None:
    """Name a raised figure that dice, race and levels cannot account for."""
    raises = character.level // LEVELS_PER_ABILITY_POINT
    best_wisdom = (BEST_ROLLED_ABILITY + BEST_RACIAL_BONUS + raises - 10) // 2
    if new.wisdom > max(old.wisdom, best_wisdom):
        return f"at level {character.level}, a Wisdom modifier is {signed(best_wisdom)} at most"
    if new.other > max(old.other, 0):
        return f"only they can vouch for {signed(new.other)} from other modifiers"
    return None


def _wbs_paid(purses: list[int]) -> Section:
    """Give equal WBs one line between them."""
    lines = [with_quantity(count, show_worth(purse)) for purse, count in Counter(purses).items()]
    return Section("A WB for each level", lines)


def _show_change(books: Books, old: WealthSheet, new: WealthSheet) -> str:
    before = profession_modifier(books, old)
    after = profession_modifier(books, new)
    return f"Profession {signed(before)} → {signed(after)}"


def _correct(turn: Turn, character: Character, old: WealthSheet, new: WealthSheet) -> Report:
    if new == old:
        raise Refusal(f"{character.name} is already set up so. New WBs come with /character level.")
    books = turn.books
    before = current_figures(books, old)
    after = current_figures(books, books.put(new))
    repayment = take_back_pay(books, character, before, after)
    lines = [_show_change(books, old, new), explain_profession(books, new)]
    lines += repayment.lines or ["WBs stay as they are."]
    card = Report(f"{character.name} asks to change Profession", lines)
    change, working, *repaid = lines
    shown = Report(card.title, repaid, figure=change, working=[working])
    terms = Terms(shown, (sum(after.values()), repayment.owed, repayment.needs_gm))
    if sum(after.values()) > sum(before.values()):
        turn.ask_gm("a raised modifier makes value", terms)
    elif claim := _unusual_claim(character, old, new):
        turn.ask_gm(claim, terms)
    else:
        repayment.allow(turn, terms)
    return replace(shown, title=f"{character.name} changed Profession")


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
