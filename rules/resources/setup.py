"""Setting up a Resources sheet, and keeping it true through corrections and new levels."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.campaign.admission import allow_setup
from rules.engine import Action, Books, Character, Id, Name, Policy, Refusal, Report, Terms, Turn
from rules.resources import book
from rules.resources.account import Account, account_of, open_account
from rules.resources.cards import sheet as cards
from rules.resources.economy import BALANCE
from rules.resources.readers import JEDI_LEVELS
from rules.resources.sheet import Proceeds
from rules.text.icons import Icon
from rules.text.names import unknown_name
from rules.text.refusal import require_range
from rules.text.words import signed
from rules.values.describing import changes_section
from rules.values.settings import TOP_LEVEL

_FIGURES = (
    "charisma", "wisdom", "other", "gambler", "jedi_levels", "trained", "focus", "wealth_talent",
)  # fmt: skip


class ResourcesSetUp(Action, frozen=True, tag="resources.setup"):
    """A second set-up only corrects figures. It pays nothing, and may take back what they paid."""

    policy = Policy("player", "setups")
    icon = Icon.CHARACTER

    character: Id
    figures: dict[Name, Annotated[int, Meta(ge=-TOP_LEVEL, le=TOP_LEVEL)] | bool]
    """New values for the sheet's fields: those in `_FIGURES`."""

    def validate(self) -> None:
        """The sheet's own bounds hold each value."""
        for name in self.figures:
            if name not in _FIGURES:
                raise unknown_name("figure called", name, _FIGURES)

    def run(self, turn: Turn) -> Report:
        old = open_account(turn.books, turn.acting(self.character))
        require_range(self.figures.get("jedi_levels", 0), 0, old.holder.level, JEDI_LEVELS.what)
        new = old._replace(sheet=replace(old.sheet, set_up=True, **self.figures))
        if new.sheet.focus and not new.sheet.trained:
            raise Refusal(
                "Skill Focus needs training in the skill. Set trained too, or drop focus."
            )
        return _correct(turn, old, new) if old.sheet.set_up else _start(turn, new)


def pay_level(books: Books, character: Character, *, is_jedi: bool) -> Iterable[str]:
    was = account_of(books, replace(character, level=character.level - 1))
    books.put(was.sheet, jedi_levels=was.sheet.jedi_levels + is_jedi)
    if was.sheet.wealth_talent:
        bonus = book.talent_bonus(character.level)
        proceeds = books.get(Proceeds, character.id)
        books.put(proceeds, talent_balance=proceeds.talent_balance + bonus)
        BALANCE.change(books, character, bonus)
    return cards.level_gained(was, account_of(books, character))


def _start(turn: Turn, account: Account) -> Report:
    books, holder = turn.books, account.holder
    starting = _credits_due(account, holder.level)
    terms = Terms(cards.asks_to_set_up(account, starting), (account.skill, starting))
    if why := _beyond_a_start(account):
        turn.ask_gm(why, terms)
    allow_setup(turn, holder, terms)
    books.put(books.get(Proceeds, holder.id), level=holder.level)
    books.put(account.sheet, credits=starting)
    return cards.set_up(account, terms.card)


def _beyond_a_start(account: Account) -> str | None:
    """Say what a first set-up claims that no character of its level could have."""
    sheet, level = account.sheet, account.holder.level
    if max(sheet.charisma, sheet.wisdom) > book.best_ability(level):
        return f"ability modifiers stop at {signed(book.best_ability(level))} at this level"
    if sheet.other > 0:
        return "other modifiers are not part of a starting character"
    if sheet.gambler + sheet.wealth_talent > level - sheet.jedi_levels:
        return "each Wealth or Gambler talent takes a level outside the Jedi classes"
    return None


def _correct(turn: Turn, old: Account, new: Account) -> Report:
    if new == old:
        raise Refusal(f"{old.name} is set up that way already, so nothing has changed.")
    changes = changes_section(turn.books, old.sheet, new.sheet)
    shortfall = _take_back(turn.books, old, new)
    card = cards.asks_to_correct(old, new.refreshed(turn.books), shortfall, changes)
    terms = Terms(card, (*_edge(new), shortfall))
    if any(after > before for before, after in zip(_edge(old), _edge(new), strict=True)):
        turn.ask_gm("it would raise their Resources or what it pays", terms)
    elif shortfall:
        turn.ask_gm("the starting credits to take back are spent", terms)
    else:
        turn.ask_gm_if_strict(terms)
    return cards.corrected(new, card)


def _take_back(books: Books, old: Account, new: Account) -> int:
    """Write the new figures, less what they would not have paid. Give the credits already spent."""
    proceeds = books.get(Proceeds, new.holder.id)
    left = old.sheet.credits - _credits_overpaid(proceeds, old, new)
    books.put(new.sheet, credits=max(0, left))
    if proceeds.talent_balance and not new.sheet.wealth_talent:
        books.put(proceeds, talent_balance=0)
        BALANCE.change(books, new.holder, -proceeds.talent_balance)
    return max(0, -left)


def _credits_overpaid(proceeds: Proceeds, old: Account, new: Account) -> int:
    """Work out the starting credits, spent or in hand, that the new figures would not have paid."""
    level = proceeds.level or old.holder.level
    paid = _credits_due(old, level)
    had = old.sheet.credits + proceeds.credits_spent
    if old.sheet.credits and not proceeds.level:
        had = paid  # Nothing has lapsed yet, so whatever is missing was spent.
    return max(0, min(paid, had) - _credits_due(new, level))


def _credits_due(account: Account, level: int) -> int:
    return book.starting_credits(level, trained=account.sheet.trained, ascetic=account.ascetic)


def _edge(account: Account) -> tuple[int, ...]:
    """List every figure that a player gains by raising."""
    sheet = account.sheet
    return (
        account.skill,
        sheet.trained,
        sheet.wisdom,
        sheet.gambler,
        sheet.wealth_talent,
        -sheet.jedi_levels,
    )
