"""Every way of buying, side by side, before any die is rolled."""

from collections.abc import Iterator

from rules.core import ENQUIRY, Action, Id, Report, Section, Turn
from rules.core.checks import chance, total
from rules.core.words import percent, show_modifiers
from rules.resources.haggling import HAGGLE_BONUS, HAGGLE_DCS, Attitude, Persuasion
from rules.resources.purchases import Purchase, haggle_over
from rules.resources.sheet import STEP, Account, drawn_on
from rules.resources.shopping import BUYING_ANYWAY, require_purchases, standing_modifiers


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
        dc = self.purchase.dc
        payer = drawn_on(turn, buyer, self.organisation)
        require_purchases(payer)
        haggle = haggle_over(turn.books, buyer, self.purchase)
        base = total(standing_modifiers(payer))
        ways = {"Without haggling": 0, "With a haggle won": HAGGLE_BONUS}
        if haggle:
            ways = {way: plus for way, plus in ways.items() if bool(plus) == haggle.bonus_left}
        sections = [Section(way, list(_rows(payer, base + plus, dc))) for way, plus in ways.items()]
        if self.persuasion is not None and not haggle:
            sections.append(self._haggling(self.persuasion, base))
        lines = [
            str(self.purchase),
            f"d20{show_modifiers(*standing_modifiers(payer))} against DC {dc}",
        ]
        sections.append(Section("Cost in Balance", list(_costs(payer))))
        turn.wait(Report(f"{buyer.name}: Resources odds", lines, sections), private=True)

    def _haggling(self, persuasion: int, base: int) -> Section:
        wins = chance(persuasion, HAGGLE_DCS[self.attitude])
        dc = self.purchase.dc
        both = wins * chance(base + HAGGLE_BONUS, dc) + (1 - wins) * chance(base, dc)
        lines = [f"Winning it: {percent(wins)}", f"Haggling, then rolling: {percent(both)}"]
        return Section(f"Haggling, if the seller is {self.attitude}", lines)


def _rows(payer: Account, modifier: int, dc: int) -> Iterator[str]:
    for overspend in range(0, payer.cap + 1, STEP):
        name = f"Overspend {overspend}" if overspend else "No Overspend"
        ten = "succeeds" if chance(modifier + overspend, dc, 10) else "fails"
        yield f"{name}: roll {percent(chance(modifier + overspend, dc))} · take 10 {ten}"


def _costs(payer: Account) -> Iterator[str]:
    yield "No Overspend: nothing either way"
    for overspend in range(STEP, payer.cap + 1, STEP):
        yield f"Overspend {overspend}: −{overspend} on success, −{2 * overspend} on failure"
    yield f"Buying anyway after a failure: −{BUYING_ANYWAY} more"
