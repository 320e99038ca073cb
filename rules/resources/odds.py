"""Every way of buying, side by side, before any die is rolled."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine import ENQUIRY, Action, Character, Id, Report, Section, Turn
from rules.engine.checks import chance, total
from rules.resources.chart import show_cost
from rules.resources.haggling import HAGGLE_BONUS, HAGGLE_DCS, Attitude, Persuasion
from rules.resources.purchases import Purchase, haggle_won, haggles_over
from rules.resources.sheet import STEP, Account, FailedDie, drawn_on
from rules.resources.shopping import (
    BUYING_ANYWAY,
    die_stands,
    require_purchases,
    standing_die,
    standing_modifiers,
)
from rules.text.words import percent, show_modifiers


class Odds(Action, frozen=True, tag="resources.odds"):
    """Shows the chance and the cost of each way to make a purchase."""

    policy = ENQUIRY

    character: Id
    purchase: Purchase
    persuasion: Persuasion | None = None
    """With it, the chance of haggling is shown too."""
    attitude: Attitude = "indifferent"
    organisation: Id | None = None

    def validate(self) -> None:
        self.purchase.validate()

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        purchase = self.purchase.as_listed(turn.books)
        return replace(self, purchase=purchase).compare(turn, buyer)

    def compare(self, turn: Turn, buyer: Character) -> Report:
        dc = self.purchase.dc
        payer = drawn_on(turn, buyer, self.organisation)
        require_purchases(payer)
        has_haggled = haggles_over(turn.books, buyer, self.purchase)
        die = standing_die(turn.books, buyer, dc)
        base = total(standing_modifiers(payer))
        ways = {"Without haggling": 0, "With a haggle won": HAGGLE_BONUS}
        if has_haggled:
            has_won = bool(haggle_won(turn.books, buyer, self.purchase))
            ways = {way: plus for way, plus in ways.items() if bool(plus) == has_won}
        sections = [
            Section(way, list(_rows(payer, base + plus, dc, die))) for way, plus in ways.items()
        ]
        if self.persuasion is not None and not has_haggled:
            sections.append(self._haggling(self.persuasion, base, die))
        working = [f"d20{show_modifiers(*standing_modifiers(payer))} against DC {dc}"]
        lines = [f"DC {dc}, {self.purchase.source}"]
        if die:
            lines.append(die_stands(die))
        sections.append(Section("Cost in Balance", list(_costs(payer))))
        title = f"{buyer.name}'s odds of buying {self.purchase.called}"
        cost = show_cost(self.purchase.total)
        turn.wait(Report(title, lines, sections, figure=cost, working=working), private=True)

    def _haggling(self, persuasion: int, base: int, die: FailedDie | None) -> Section:
        wins = chance(persuasion, HAGGLE_DCS[self.attitude])
        dc = self.purchase.dc
        face = die.face if die else None
        both = wins * chance(base + HAGGLE_BONUS, dc, face) + (1 - wins) * chance(base, dc, face)
        lines = [f"Winning it: {percent(wins)}", f"Haggling, then rolling: {percent(both)}"]
        return Section(f"Haggling, if the seller is {self.attitude}", lines)


def _rows(payer: Account, modifier: int, dc: int, die: FailedDie | None) -> Iterator[str]:
    for overspend in range(0, payer.cap + 1, STEP):
        name = f"Overspend {overspend}" if overspend else "No Overspend"
        bonus = modifier + overspend
        if die:
            yield f"{name}: {_verdict(die.face + bonus, dc)}"
        else:
            yield f"{name}: roll {percent(chance(bonus, dc))} · take 10 {_verdict(10 + bonus, dc)}"


def _verdict(result: int, dc: int) -> str:
    return "succeeds" if result >= dc else "fails"


def _costs(payer: Account) -> Iterator[str]:
    yield "No Overspend: nothing either way"
    for overspend in range(STEP, payer.cap + 1, STEP):
        yield f"Overspend {overspend}: −{overspend} on success, −{2 * overspend} on failure"
    yield f"Buying anyway after a failure: −{BUYING_ANYWAY} more"
