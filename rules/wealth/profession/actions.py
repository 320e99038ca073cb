"""Profession: setting up, the WB that each level brings, Windfall, and the skill's own check."""

from typing import Annotated

from msgspec.structs import replace

from rules.campaign.admission import allow_setup
from rules.engine import (
    UNCHECKED,
    Action,
    Character,
    Check,
    Id,
    Policy,
    Refusal,
    Report,
    Terms,
    Turn,
    Typed,
)
from rules.engine.checks import FROM_THE_GM, attempt
from rules.text.amounts import read_whole
from rules.text.icons import Icon
from rules.text.words import signed
from rules.wealth import book
from rules.wealth.cards import profession as cards
from rules.wealth.profession.occupation import ChooseOccupation
from rules.wealth.profession.payslips import income, pay_profession, take_back_pay
from rules.wealth.readers import DC, OTHER, RANKS, WISDOM, read_ranks
from rules.wealth.sheet import Occupation, WealthSheet, profession_figures


class WealthSetUp(Action, frozen=True, tag="wealth.setup"):
    """A second set-up only corrects Profession. What it leaves out stays as it was."""

    policy = Policy("player", "setups")
    icon = Icon.CHARACTER

    character: Id
    ranks: Typed
    """One figure, or one for each level."""
    wisdom: Annotated[int, WISDOM.bounds] | None = None
    business: bool | None = None
    other: Annotated[int, OTHER.bounds] | None = None
    occupation: ChooseOccupation | None = None
    """Chosen in the same step. Only a request that version 2 stored has one."""

    def validate(self) -> None:
        if self.occupation:
            self.occupation.validate()

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        old = WealthSheet.opened(turn.books, character)
        ranks = read_ranks(self.ranks, character.level)
        figures = {"wisdom": self.wisdom, "business": self.business, "other": self.other}
        given = {name: value for name, value in figures.items() if value is not None}
        new = replace(old, ranks=ranks[-1], set_up=True, **given)
        if not old.set_up:
            return self._begin(turn, character, old, new, ranks)
        if self.occupation:
            raise Refusal(f"{character.name} is set up already. Choose the Occupation by itself.")
        return _correct(turn, character, old, new)

    def _begin(
        self, turn: Turn, character: Character, old: WealthSheet, new: WealthSheet, ranks: list[int]
    ) -> Report:
        books = turn.books
        occupation = self.occupation.settle(books, character) if self.occupation else None
        levels = [
            profession_figures(books, replace(new, ranks=held), level)
            for level, held in enumerate(ranks, start=1)
        ]
        purses = tuple(map(income, levels))
        terms = Terms(cards.asks_to_set_up(character.name, purses, levels[-1], occupation), purses)
        _ask_about_claims(turn, character, old, new, terms)
        allow_setup(turn, character, terms)
        books.put(new)
        for figures in levels:
            pay_profession(turn, character, figures)
        return cards.set_up(character.name, terms.card, books.get(Occupation, character.id))


class Windfall(Action, frozen=True, tag="wealth.windfall"):
    """Takes the Windfall feat, which raises Profession and pays a WB."""

    policy = Policy("player", "levels")
    icon = Icon.MONEY

    character: Id

    def run(self, turn: Turn) -> Report:
        books = turn.books
        character = turn.acting(self.character)
        sheet = WealthSheet.of(books, character)
        if not sheet.set_up:
            raise Refusal(f"{character.name} has no Profession yet. Set up Wealth first.")
        before = profession_figures(books, sheet, character.level)
        sheet = books.put(sheet, windfalls=sheet.windfalls + 1)
        after = profession_figures(books, sheet, character.level)
        purse = pay_profession(turn, character, after)
        request = cards.asks_for_windfall(character.name, purse, before, after)
        turn.ask_gm("the feat brings new money", Terms(request, (purse,)))
        return cards.took_windfall(character.name, request)


class ProfessionCheck(Check, frozen=True, tag="wealth.profession"):
    """Rolls Profession, as any other skill."""

    policy = UNCHECKED
    icon = Icon.ROLL

    character: Id
    dc: Annotated[int, DC.bounds] | None = None
    take: book.Take = None

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, character)
        skill = sum(profession_figures(turn.books, sheet, character.level).values())
        modifiers = [(skill, "Profession"), (self.modifier, FROM_THE_GM)]
        tried = attempt(turn, character, self.take, self.dc or 0, modifiers)
        return cards.checked(character.name, tried, self.dc)


def pay_level(turn: Turn, character: Character, ranks: str | None) -> str:
    sheet = WealthSheet.of(turn.books, character)
    if ranks is not None:
        most = book.most_ranks(character.level)
        sheet = replace(sheet, ranks=read_whole(ranks, sheet.ranks, most, RANKS.what))
    if not sheet.set_up:
        return cards.PAID_AT_SET_UP
    figures = profession_figures(turn.books, turn.books.put(sheet), character.level)
    return cards.level_paid(figures, pay_profession(turn, character, figures))


def _correct(turn: Turn, character: Character, old: WealthSheet, new: WealthSheet) -> Report:
    if new == old:
        raise Refusal(f"{character.name} is set up that way already. Change a figure, or go back.")
    before = profession_figures(turn.books, old, character.level)
    after = profession_figures(turn.books, turn.books.put(new), character.level)
    clawback = take_back_pay(turn.books, character, before, after)
    repaid = cards.taken_back(clawback.owed, is_there=clawback.is_there)
    request = cards.asks_to_correct(character.name, before, after, repaid)
    terms = Terms(request, (sum(after.values()), *clawback))
    if sum(after.values()) > sum(before.values()):
        turn.ask_gm("a higher Profession pays more at each level", terms)
    _ask_about_claims(turn, character, old, new, terms)
    clawback.allow(turn, terms)
    return cards.corrected(character.name, request)


def _ask_about_claims(
    turn: Turn, character: Character, old: WealthSheet, new: WealthSheet, terms: Terms
) -> None:
    """Ask a GM about a raised figure that dice, race and levels cannot account for."""
    level, best = character.level, book.best_wisdom(character.level)
    if new.wisdom > max(old.wisdom, best):
        turn.ask_gm(f"at level {level}, a Wisdom modifier is {signed(best)} at most", terms)
    if new.other > max(old.other, 0):
        turn.ask_gm(f"only they can vouch for {signed(new.other)} from other modifiers", terms)
