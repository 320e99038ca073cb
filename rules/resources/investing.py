"""Investment: one pot, gambled against the house at each cycle's end."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.engine import UNCHECKED, Action, Books, Id, Policy, Refusal, Report, Section, Terms, Turn
from rules.engine.checks import Modifiers, attempt, total
from rules.resources.agents import for_agent, with_figures
from rules.resources.balance import BALANCE
from rules.resources.sheet import (
    MOST_BALANCE,
    MOST_PAYOUTS,
    STEP,
    Account,
    Payout,
    ResourcesSettings,
    Steps,
    adjust_balance,
    drawn_on,
)
from rules.text.lists import read_list
from rules.text.names import match_key
from rules.text.words import percent, signed

GAMBLER_BONUS = 2

_ROW = re.compile(r"(\d{1,3})\+? ?[:=] ?[x×]? ?(\d{1,3})(\.5)?", re.ASCII)


class Invest(Action, frozen=True, tag="resources.invest"):
    """Moves Balance into the pot, once a cycle."""

    policy = Policy("player", "investments")

    character: Id
    amount: Steps
    organisation: Id | None = None
    """With one, its Balance is used instead of the character's."""

    def run(self, turn: Turn) -> Report:
        agent = turn.acting(self.character)
        investor = drawn_on(turn, agent, self.organisation)
        if why_not := why_not_invest(investor, self.amount):
            raise Refusal(why_not)
        BALANCE.guard_arrears(turn, investor.holder, self.amount)
        pot = investor.sheet.pot + self.amount
        heading = f"A pot of {pot:,} at the cycle's end"
        outlook = Section(heading, pot_outlook(turn.books, investor, pot))
        odds = [for_agent(agent, investor, outlook)]
        card = Report(f"{investor.name} asks to invest {self.amount}")
        terms = Terms(Report(f"{card.title} Balance"))
        turn.ask_gm("investing takes an opportunity", terms, odds)
        turn.books.put(investor.sheet, pot=pot, invested_this_cycle=True)
        change = adjust_balance(turn.books, investor, -self.amount)
        line = f"{change}, pot {investor.sheet.pot:,} → {pot:,}"
        report = Report(f"{investor.name} invested", [], odds, "good", f"{self.amount:,} Balance")
        return with_figures(report, agent, investor, [line])


class Withdraw(Action, frozen=True, tag="resources.withdraw"):
    """Moves some of the pot back to Balance."""

    policy = UNCHECKED

    character: Id
    amount: Steps
    organisation: Id | None = None
    """With one, its Balance is used instead of the character's."""

    def run(self, turn: Turn) -> Report:
        agent = turn.acting(self.character)
        investor = drawn_on(turn, agent, self.organisation)
        pot = investor.sheet.pot
        if self.amount > pot:
            raise Refusal(
                f"{investor.name} has {pot:,} invested, so cannot withdraw {self.amount:,}."
            )
        turn.books.put(investor.sheet, pot=pot - self.amount)
        change = adjust_balance(turn.books, investor, self.amount)
        line = f"{change}, pot {pot:,} → {pot - self.amount:,}"
        report = Report(f"{investor.name} withdrew from the pot", figure=f"{self.amount:,} Balance")
        return with_figures(report, agent, investor, [line])


def why_not_invest(investor: Account, amount: int) -> str | None:
    name = investor.name
    sheet = investor.sheet
    if not sheet.trained:
        return f"Only those trained in Resources can invest, and {name} is not."
    if sheet.invested_this_cycle:
        return f"{name} has already invested this cycle."
    if sheet.balance < 0:
        return f"Investing takes a Balance of 0 or more; {name}'s is {signed(sheet.balance)}."
    if amount > investor.cap:
        return f"With skill {signed(investor.skill)}, {name} can invest {investor.cap} at most."
    if sheet.pot + amount > MOST_BALANCE:
        return f"A pot holds {MOST_BALANCE:,} at most."
    return None


def gamble_pot(turn: Turn, investor: Account) -> str:
    rolled = attempt(turn, investor.holder, None, 0, _luck(investor))
    pot = paid_out(turn.books, investor.sheet.pot, rolled.total)
    turn.books.put(investor.sheet, pot=pot)
    outcome = f"{pot:,}" if pot else "lost"
    return f"Pot {investor.sheet.pot:,} → {outcome} on {rolled}"


def paid_out(books: Books, pot: int, result: int) -> int:
    table = books.get(ResourcesSettings).gambling_table
    halves = next((row.halves for row in reversed(table) if result >= row.least), 0)
    return min(MOST_BALANCE, pot * halves // (2 * STEP) * STEP)


def pot_outlook(books: Books, investor: Account, pot: int) -> list[str]:
    luck = total(_luck(investor))
    results = Counter(paid_out(books, pot, face + luck) for face in range(1, 21))
    lines = []
    for result, faces in sorted(results.items()):
        outcome = f"becomes {result:,}" if result else "lost"
        lines.append(f"{percent(Fraction(faces, 20))}: {outcome}")
    return lines


def read_table(text: str) -> tuple[Payout, ...]:
    if match_key(text) == "default":
        return ResourcesSettings().gambling_table
    rows = sorted(_read_rows(read_list(match_key(text))))
    if not 1 <= len({row.least for row in rows}) == len(rows) <= MOST_PAYOUTS:
        raise Refusal(f"A gambling table has 1 to {MOST_PAYOUTS} rows, each with its own total.")
    return tuple(rows)


def show_table(table: Sequence[Payout]) -> str:
    return ", ".join(f"{row.least}: ×{row.halves / 2:g}" for row in table)


def _read_rows(rows: list[str]) -> Iterator[Payout]:
    for row in rows:
        if not (found := _ROW.fullmatch(row)):
            example = show_table(ResourcesSettings().gambling_table)
            raise Refusal(f"Give each row's lowest total and its multiplier, in halves: {example}")
        yield Payout(int(found[1]), 2 * int(found[2]) + bool(found[3]))


def _luck(investor: Account) -> Modifiers:
    return [(investor.sheet.wisdom, "Wisdom"), (GAMBLER_BONUS * investor.sheet.gambler, "Gambler")]
