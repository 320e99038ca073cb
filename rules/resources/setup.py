"""Setting up a Resources sheet, and correcting its figures."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.engine import Action, Books, Id, Name, Policy, Refusal, Report, Terms, Turn
from rules.features.corrections import changes_section
from rules.resources.sheet import (
    ABILITY,
    FOCUS_BONUS,
    GAMBLER_TALENTS,
    JEDI_PENALTY,
    TRAINED_BONUS,
    Account,
    Proceeds,
    adjust_balance,
    open_account,
)
from rules.text.names import unknown_name
from rules.text.refusal import require_range
from rules.text.words import plural, show_modifiers, signed
from rules.values.settings import TOP_LEVEL

BOUNDS = {
    "charisma": ABILITY,
    "wisdom": ABILITY,
    "other": (-20, 20),
    "gambler": GAMBLER_TALENTS,
    "jedi_levels": (0, TOP_LEVEL),
}
SWITCHES = ("trained", "focus", "wealth_talent")
CREDITS_A_LEVEL = {"jedi": 500, "trained": 5000, "untrained": 1000}
BEST_STARTING_SCORE = 20
"""An 18, with a species' +2."""
LEVELS_PER_ABILITY_POINT = 4

Figure = Annotated[int, Meta(ge=-TOP_LEVEL, le=TOP_LEVEL)]


class SetUp(Action, frozen=True, tag="resources.setup"):
    """A second set-up only corrects figures. It pays nothing, and may take back what they paid."""

    policy = Policy("player", "setups")

    character: Id
    figures: dict[Name, Figure | bool]
    """New values for the sheet's fields: those in BOUNDS and SWITCHES."""

    def validate(self) -> None:
        for name, figure in self.figures.items():
            _check_figure(name, figure)

    def run(self, turn: Turn) -> Report:
        old = open_account(turn.books, turn.acting(self.character))
        new = self._account(old)
        if old.sheet.set_up:
            return _correct(turn, old, new)
        starting = _credits_a_level(new) * new.holder.level
        paid = f"{starting:,} starting credits, for /resources outfit this cycle."
        card = Report(f"{new.name} asks to set up Resources", [*explain_skill(new), paid])
        skill = f"Skill {signed(new.skill)}"
        shown = Report(card.title, [paid], figure=skill, working=explain_skill(new))
        terms = Terms(shown, (new.skill, starting))
        if why := _beyond_a_start(new):
            turn.ask_gm(why, terms)
        turn.allow_setup(new.holder, terms)
        turn.books.put(turn.books.get(Proceeds, new.holder.id), level=new.holder.level)
        turn.books.put(new.sheet, credits=starting)
        return replace(shown, title=f"{new.name} is set up for Resources", tone="good")

    def _account(self, old: Account) -> Account:
        require_range(self.figures.get("jedi_levels", 0), 0, old.holder.level, "Jedi levels")
        sheet = replace(old.sheet, set_up=True, **self.figures)
        if sheet.focus and not sheet.trained:
            raise Refusal(
                "Skill Focus needs training in the skill. Set trained too, or drop focus."
            )
        return old._replace(sheet=sheet)


def explain_skill(account: Account) -> list[str]:
    sheet = account.sheet
    skill = f"Skill {signed(account.skill)}"
    terms = show_modifiers(
        (sheet.charisma, "Charisma"),
        (TRAINED_BONUS * sheet.trained, "trained"),
        (FOCUS_BONUS * sheet.focus, "Focus"),
        (sheet.other, "other"),
    )
    if not account.organisation:
        skill += f" = {account.holder.level // 2} for level{terms}"
    lines = [skill]
    if account.ascetic:
        lines.append(f"Jedi asceticism: −{JEDI_PENALTY} on checks")
    if sheet.wealth_talent:
        lines.append("Wealth talent")
    if sheet.wisdom or sheet.gambler:
        talents = plural(sheet.gambler, "Gambler talent")
        lines.append(f"Gambling: Wisdom {signed(sheet.wisdom)}, {talents}")
    return lines


def _check_figure(name: str, figure: int) -> None:
    what = name.replace("_", " ").capitalize()
    if name in SWITCHES:
        if not isinstance(figure, bool):
            raise Refusal(f"{what} must be yes or no, so it cannot be {figure}.")
    elif name not in BOUNDS:
        raise unknown_name("figure called", name, [*BOUNDS, *SWITCHES])
    elif isinstance(figure, bool):
        raise Refusal(f"{what} must be a number, not yes or no.")
    else:
        require_range(figure, *BOUNDS[name], what)


def _credits_a_level(account: Account) -> int:
    if account.ascetic:
        return CREDITS_A_LEVEL["jedi"]
    if account.sheet.trained:
        return CREDITS_A_LEVEL["trained"]
    return CREDITS_A_LEVEL["untrained"]


def _beyond_a_start(account: Account) -> str | None:
    """Say what a first set-up claims that no character of its level could have."""
    sheet = account.sheet
    level = account.holder.level
    best_modifier = (BEST_STARTING_SCORE + level // LEVELS_PER_ABILITY_POINT - 10) // 2
    if max(sheet.charisma, sheet.wisdom) > best_modifier:
        return f"ability modifiers stop at {signed(best_modifier)} at this level"
    if sheet.other > 0:
        return "other modifiers are not part of a starting character"
    if sheet.gambler + sheet.wealth_talent > level - sheet.jedi_levels:
        return "each Wealth or Gambler talent takes a level outside the Jedi classes"
    return None


def _credits_overpaid(books: Books, old: Account, new: Account) -> int:
    """Work out the starting credits, spent or in hand, that the new figures would not have paid."""
    proceeds = books.get(Proceeds, old.holder.id)
    level = proceeds.level or old.holder.level
    paid = _credits_a_level(old) * level
    due = _credits_a_level(new) * level
    had = old.sheet.credits + proceeds.credits_spent
    if old.sheet.credits and not proceeds.level:
        had = paid  # Nothing has lapsed yet, so whatever is missing was spent.
    return max(0, min(paid, had) - due)


def _take_back_credits(books: Books, new: Account, overpaid: int) -> Iterator[str]:
    had = new.sheet.credits
    left = max(0, had - overpaid)
    books.put(new.sheet, credits=left)
    if left != had:
        yield f"Starting credits {had:,} → {left:,}"
    if overpaid > had:
        yield f"{overpaid - had:,} credits were spent that these figures would not have paid."


def _take_back_talent(books: Books, new: Account) -> Iterator[str]:
    proceeds = books.get(Proceeds, new.holder.id)
    if proceeds.talent_balance and not new.sheet.wealth_talent:
        books.put(proceeds, talent_balance=0)
        yield f"Wealth talent taken back: {adjust_balance(books, new, -proceeds.talent_balance)}"


def _correct(turn: Turn, old: Account, new: Account) -> Report:
    if new == old:
        raise Refusal(f"{old.name} is already set up so. Give only what has changed.")
    card = Report(f"{old.name} asks to change their Resources", explain_skill(new))
    overpaid = _credits_overpaid(turn.books, old, new)
    taken_back = [
        *_take_back_credits(turn.books, new, overpaid),
        *_take_back_talent(turn.books, new),
    ]
    figure = f"Skill {signed(new.skill)}"
    changes = [changes_section(turn.books, old.sheet, new.sheet)]
    shown = Report(card.title, taken_back, changes, figure=figure, working=explain_skill(new))
    shortfall = max(0, overpaid - old.sheet.credits)
    terms = Terms(shown, (*_edge(new), shortfall))
    if any(after > before for before, after in zip(_edge(old), _edge(new), strict=True)):
        turn.ask_gm("a raised modifier makes value", terms)
    elif shortfall:
        turn.ask_gm("the starting credits to take back are spent", terms)
    else:
        turn.ask_gm_if_strict(terms)
    return replace(shown, title=f"{old.name} changed their Resources")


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
