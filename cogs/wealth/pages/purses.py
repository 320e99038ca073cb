"""A character's WBs and Profession, and what can be done with them."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from cogs.ui.forms import Answers, Form, Picking, Question, Ticking, Typing
from cogs.ui.menus import ask_quantity, name_box, read_quantity
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Pick, Row, Screen, View
from cogs.ui.paging import MOST_OPTIONS, Start, paged_menu
from cogs.wealth.pages.buying import TAKE, Catalogue, Upgrades, take_in
from cogs.wealth.pages.setup import Begin, ProfessionForm
from rules.text.amounts import dollars
from rules.text.words import plural, signed, with_quantity
from rules.values.reader import Choice
from rules.wealth.convert import convert
from rules.wealth.folding import Fold, Split, fold_by_rule, next_label, split_by_rule
from rules.wealth.occupation import describe_occupation
from rules.wealth.possessions import POSSESSIONS
from rules.wealth.profession import HIGHEST_DC, ProfessionCheck, Windfall, explain_profession
from rules.wealth.purses import Sum, pick_purse, read_sum, show_bonuses
from rules.wealth.scale import SPLITS, Cents, SplitName, read_pdc, show_bonus, show_worth
from rules.wealth.selling import Sell
from rules.wealth.sheet import WINDFALL_BONUS, Occupation, WealthSettings, WealthSheet

_WHAT_A_WB_IS = "A Wealth Bonus (WB) is a purse. You roll one to find a seller, and pay from it."
_NO_WB = "Levels, sales and a GM's awards bring new WBs."
_MOST_LISTED = 10


def home_row(view: View) -> Row:
    purses = _purses(view)
    text = f"in a WB of {show_bonus(purses[0])}" if purses else "and no WB"
    if len(purses) > 1:
        text += f" and {plural(len(purses) - 1, 'other')}"
    return Row(dollars(sum(purses)), text, link=Link("Wealth", Purses()))


class Purses(Page, frozen=True, tag="wealth.purses"):
    """The first page of Wealth."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        purses = _purses(view)
        settings = view.books.get(WealthSettings)
        counts = Counter(purses)
        rows = [
            Row(with_quantity(count, show_worth(purse)), note=next_label(purse))
            for purse, count in list(counts.items())[:_MOST_LISTED]
        ]
        if len(counts) > _MOST_LISTED:
            rows.append(Row("", note=f"And {len(counts) - _MOST_LISTED} smaller sums"))
        splittable = [
            Option(show_worth(purse), Splits(purse)) for purse in counts if _splits(settings, purse)
        ]
        links = [Link("Find something to buy", Catalogue(), "primary")] if purses else []
        if _can_fold(settings, purses):
            links.append(Link("Fold WBs together", Folds()))
        if POSSESSIONS.owned_by(view.books, view.character) and purses:
            links.append(Link("Upgrade an item", Upgrades()))
        links += [
            Link("Sell loot", LootForm()),
            Link("Profession", Profession()),
            Link("Convert a figure", ConvertForm()),
        ]
        return Screen(
            f"Wealth: {dollars(sum(purses))}",
            _WHAT_A_WB_IS,
            lines=[] if purses else [_NO_WB],
            rows=rows,
            menus=[paged_menu("Split a WB", splittable, self.start, Purses)],
            links=links,
        )


class Splits(Page, frozen=True, tag="wealth.splits"):
    """Shows what each split would make of one WB, and makes the one chosen."""

    purse: Cents
    into: SplitName | None = None

    def open(self, view: View) -> Screen | Do:
        held = Sum(exactly=self.purse)
        if self.into:
            return Do(Split(view.character.id, held, self.into), Purses())
        pick_purse(view.character, _purses(view), held)
        rows = [
            Row(
                show_bonuses(parts),
                note=" + ".join(map(dollars, parts)),
                link=Link("Split", Splits(self.purse, into)),
            )
            for into, parts in _splits(view.books.get(WealthSettings), self.purse).items()
        ]
        why = "A smaller WB can be given away, or risked on a purchase by itself."
        return Screen(f"Split {show_worth(self.purse)}", why, rows=rows, back=Purses())


class Folds(Page, frozen=True, tag="wealth.folds"):
    """Offers to fold every WB, or those picked."""

    def open(self, view: View) -> Screen | Page:
        purses = _purses(view)
        settings = view.books.get(WealthSettings)
        if not _can_fold(settings, purses):
            return Purses()
        best, *apart = fold_by_rule(settings, purses)
        note = f"Leaving {plural(len(apart), 'WB')} apart" if apart else ""
        everything = Row(show_worth(best), "if you fold them all", note)
        # Purses can be alike, so each value also has its place in the list.
        choices = [
            Choice(show_worth(purse), f"{place} {dollars(purse)}")
            for place, purse in enumerate(purses[:MOST_OPTIONS])
        ]
        some = Pick(
            "Or pick which to fold", Folding("picked"), Picking(choices, (), 2, len(choices))
        )
        return Screen(
            "Fold WBs together",
            "One large WB finds dearer things than several small ones.",
            rows=[everything],
            menus=[some] if len(purses) > 2 else [],
            links=[Link("Fold them all", Folding("all"), "primary")],
            back=Purses(),
        )


class Folding(Page, frozen=True, tag="wealth.fold"):
    """Makes a fold."""

    which: Literal["all", "picked"]

    def open(self, view: View) -> Do | Page:
        if self.which == "all":
            return Do(Fold(view.character.id), Purses())
        sums = tuple(read_sum(value.partition(" ")[2]) for value in view.picked)
        return Do(Fold(view.character.id, sums), Purses()) if sums else Folds()


class Profession(Page, frozen=True, tag="wealth.work"):
    """What each level pays by, and the ways to change it."""

    def open(self, view: View) -> Screen | Page:
        sheet = WealthSheet.opened(view.books, view.character)
        occupation = view.books.get(Occupation, view.character.id)
        links = [Link("Set up Profession", Begin(), "primary")]
        menus = []
        if sheet.set_up:
            links = [Link("Roll Profession", ProfessionRoll(), "primary")]
            feat = f"{signed(WINDFALL_BONUS)} to Profession, and a new WB. A GM approves."
            changes = [
                Option("Correct my figures", ProfessionForm(), "Ranks, Wisdom and other modifiers"),
                Option("Take the Windfall feat", TakeWindfall(), feat),
            ]
            if not occupation.chosen:
                changes.append(Option("Choose an Occupation", Begin(), "Rolls a d4, once"))
            menus = [Choose("Change your Profession", changes)]
        return Screen(
            "Profession",
            "Each new level pays a WB. The better your Profession, the larger it is.",
            [explain_profession(view.books, sheet), *describe_occupation(occupation)],
            menus=menus,
            links=links,
            back=Purses(),
        )


class TakeWindfall(Page, frozen=True, tag="wealth.windfall"):
    """Asks for the Windfall feat."""

    def open(self, view: View) -> Do:
        return Do(Windfall(view.character.id), Profession())


class ProfessionRoll(FormPage, frozen=True, tag="wealth.roll"):
    """Rolls Profession as a skill."""

    def form(self, view: View) -> Form:
        dc = Question("dc", "The DC, if the GM gave one", Typing(required=False))
        return Form("Roll Profession", [TAKE, dc])

    def submit(self, view: View, answers: Answers) -> Do:
        dc = answers.whole("dc", 0, HIGHEST_DC, "The DC") if answers.text("dc") else None
        return Do(ProfessionCheck(view.character.id, dc, take_in(answers)), Profession())


class LootForm(FormPage, frozen=True, tag="wealth.loot"):
    """Sells something that was found in play, and so is on no sheet."""

    def form(self, view: View) -> Form:
        hint = "Leave it empty for something in the catalogue."
        questions = [
            name_box("name", "What did you find?", "Katana"),
            Question("pdc", "Its Purchase DC", Typing(required=False), hint),
            ask_quantity(),
            Question("came", "The buyer sought me out", Ticking()),
            Question("stolen", "It is stolen", Ticking()),
        ]
        return Form("Sell loot", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        pdc = None
        if answers.text("pdc"):
            pdc = read_pdc(answers.text("pdc"))
        sale = Sell(
            view.character.id,
            answers.text("name"),
            pdc,
            read_quantity(answers),
            answers.ticked("came"),
            answers.ticked("stolen"),
            loot=True,
        )
        return Do(sale, Purses())


class ConvertForm(FormPage, frozen=True, tag="wealth.convert"):
    """Reads one figure as a WB, a Purchase DC and dollars."""

    def form(self, view: View) -> Form:
        box = Typing(example="+17, PDC 31 or $500")
        return Form("Convert a figure", [Question("value", "A WB, a Purchase DC or dollars", box)])

    def submit(self, view: View, answers: Answers) -> Screen:
        again = Link("Convert another", self, "primary")
        return Screen.of(convert(answers.text("value")), [again], Purses())


def _purses(view: View) -> Sequence[int]:
    return WealthSheet.opened(view.books, view.character).purses


def _can_fold(settings: WealthSettings, purses: Sequence[int]) -> bool:
    return len(purses) > 1 and len(fold_by_rule(settings, purses)) < len(purses)


def _splits(settings: WealthSettings, purse: int) -> dict[SplitName, list[int]]:
    """Give each split that leaves no part under a cent."""
    ways = {into: split_by_rule(settings, purse, into) for into in SPLITS}
    return {into: parts for into, parts in ways.items() if all(parts)}
