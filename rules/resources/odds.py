"""Every way of buying, side by side, before any die is rolled."""

from collections.abc import Iterator

from rules.core import ENQUIRY, Action, Report, Section, Turn
from rules.core.checks import chance, total
from rules.core.refusal import require_range
from rules.core.words import percent, show_modifiers
from rules.resources.haggling import HAGGLE_BONUS, HAGGLE_DCS, PERSUASION
from rules.resources.purchases import Purchase, haggle_over
from rules.resources.sheet import STEP, Account, drawn_on
from rules.resources.shopping import BUYING_ANYWAY, require_purchases, standing


class Odds(Action, frozen=True, tag="resources.odds"):
    policy = ENQUIRY

    character: int
    purchase: Purchase
    persuasion: int | None = None
    attitude: str = "indifferent"
    organisation: int | None = None

    def run(self, turn: Turn) -> Report:
        buyer, dc = turn.acting(self.character), self.purchase.dc
        payer = drawn_on(turn, buyer, self.organisation)
        require_purchases(payer)
        haggle, base = haggle_over(turn.books, buyer, self.purchase), total(standing(payer))
        ways = {"Without haggling": 0, "With a haggle won": HAGGLE_BONUS}
        if haggle:
            ways = {k: bonus for k, bonus in ways.items() if bool(bonus) == haggle.bonus_left}
        sections = [Section(way, list(_rows(payer, base + plus, dc))) for way, plus in ways.items()]
        if self.persuasion is not None and not haggle:
            sections.append(
                self._haggling(require_range(self.persuasion, *PERSUASION, "Persuasion"), base)
            )
        lines = [str(self.purchase), f"d20{show_modifiers(*standing(payer))} against DC {dc}"]
        sections.append(Section("Cost in Balance", list(_costs(payer))))
        turn.wait(Report(f"{buyer.name}: Resources odds", lines, sections), private=True)

    def _haggling(self, persuasion: int, base: int) -> Section:
        wins, dc = chance(persuasion, HAGGLE_DCS[self.attitude]), self.purchase.dc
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
