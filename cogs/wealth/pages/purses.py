"""A character's WBs and Profession, and what can be done with them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking
from cogs.ui.menus import ask_quantity, name_box, read_quantity
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Pick, Row, Screen, Step, View
from cogs.ui.paging import MOST_OPTIONS, Start, paged_menu
from cogs.wealth.pages.buying import TAKE, FindPage, UpgradesPage, take_in
from cogs.wealth.pages.setup import PROFESSION_PAGE, BeginWealthPage, OccupationPage, ProfessionForm
from rules.text.amounts import dollars
from rules.text.icons import Icon
from rules.text.words import plural, signed
from rules.values.reader import Choice
from rules.wealth.book import WINDFALL_BONUS, SplitName
from rules.wealth.cards.profession import (
    WHAT_PROFESSION_IS,
    describe_occupation,
    explain_profession,
)
from rules.wealth.cards.purses import WHAT_A_WB_IS, WHY_SPLIT, conversion
from rules.wealth.notation import show_alike, show_bonuses, show_purse
from rules.wealth.possessions import POSSESSIONS
from rules.wealth.profession.actions import ProfessionCheck, Windfall
from rules.wealth.purses import Fold, Split, pick_purse
from rules.wealth.readers import ANY_SCALE, DC, PDC, PRICE, Cents, Sum, read_sum
from rules.wealth.sheet import Occupation, WealthSettings, WealthSheet, profession_figures
from rules.wealth.trade.selling import WealthSell

_NO_WB = "Levels, sales and a GM's awards bring new purses."
_MOST_LISTED = 4

_DC = Box("dc", "The total to reach, if the GM gave one", DC)
_PRICE = Box("price", "Its price new, if no shop lists it", PRICE)
_SCALES = "Dollars ($500), a purse's bonus (+17), or the roll needed to find a thing (PDC 31)."
_FIGURE = Box("value", "Which figure?", ANY_SCALE, _SCALES)


class PursesPage(Page, frozen=True, tag="wealth.purses"):
    """The first page of Wealth."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        purses = _purses(view)
        settings = view.books.get(WealthSettings)
        counts = Counter(purses)
        rows = [
            Row(show_alike(count, purse)) for purse, count in list(counts.items())[:_MOST_LISTED]
        ]
        if unlisted := sum(list(counts.values())[_MOST_LISTED:]):
            rows.append(Row("", note=f"And {plural(unlisted, 'smaller purse')}"))
        splittable = [
            Option(show_purse(purse), SplitsPage(purse))
            for purse in counts
            if settings.splits(purse)
        ]
        splitting = paged_menu("Split a purse…", splittable, self.start, PursesPage)
        return Screen(
            f"Wealth: {dollars(sum(purses))}",
            f"Your money is kept in purses. {WHAT_A_WB_IS}",
            lines=[] if purses else [_NO_WB],
            rows=rows,
            menus=[splitting, Choose("More…", list(self._more(view, purses)))],
            links=[Link("Find something to buy", FindPage(), "primary")] if purses else [],
            icon=Icon.MONEY,
        )

    def _more(self, view: View, purses: Sequence[int]) -> Iterator[Option]:
        if _can_fold(view.books.get(WealthSettings), purses):
            yield Option("Merge purses", FoldsPage(), "For a higher bonus")
        if POSSESSIONS.owned_by(view.books, view.character) and purses:
            yield Option("Upgrade an item", UpgradesPage(), "Make something of yours better")
        yield Option("Sell loot", LootForm(), "Something that was found in play")
        yield Option("Profession", ProfessionPage(), "What each new level pays")
        yield Option("Convert a figure", ScaleForm(), "Between dollars and bonuses")


class SplitsPage(Page, frozen=True, tag="wealth.splits"):
    """Shows what each split would make of one WB, and makes the one chosen."""

    purse: Cents
    into: SplitName | None = None

    def open(self, view: View) -> Screen | Do:
        held = Sum(exactly=self.purse)
        if self.into:
            return Do(Split(view.character.id, held, self.into), PursesPage())
        pick_purse(view.character, _purses(view), held)
        rows = [
            Row(
                " + ".join(map(dollars, parts)),
                note=f"On a roll to find a seller, they count as {show_bonuses(parts)}",
                link=Link("Split", SplitsPage(self.purse, into)),
            )
            for into, parts in view.books.get(WealthSettings).splits(self.purse).items()
        ]
        title = f"Split a purse of {dollars(self.purse)}"
        return Screen(title, WHY_SPLIT, rows=rows, back=PursesPage(), row_menu="Split it into…")


class FoldsPage(Page, frozen=True, tag="wealth.folds"):
    """Offers to fold every WB, or those picked, and makes the fold chosen."""

    folds: Literal["all", "picked"] | None = None

    def open(self, view: View) -> Step:
        if self.folds:
            values = view.picked if self.folds == "picked" else ()
            picked = tuple(read_sum(value.partition(" ")[2]) for value in values)
            return Do(Fold(view.character.id, picked), PursesPage())
        purses = _purses(view)
        settings = view.books.get(WealthSettings)
        if not _can_fold(settings, purses):
            return PursesPage()
        best, *apart = settings.fold(purses)
        note = f"Leaving {plural(len(apart), 'purse')} apart" if apart else ""
        everything = Row(show_purse(best), "if you merge them all", note)
        # Purses can be alike, so each value also has its place in the list.
        choices = [
            Choice(show_purse(purse), f"{place} {dollars(purse)}")
            for place, purse in enumerate(purses[:MOST_OPTIONS])
        ]
        some = Pick(
            "Or pick which to merge", FoldsPage("picked"), Picking(choices, (), 2, len(choices))
        )
        return Screen(
            "Merge purses",
            WHAT_A_WB_IS,
            rows=[everything],
            menus=[some] if len(purses) > 2 else [],
            links=[Link("Merge them all", FoldsPage("all"), "primary")],
            back=PursesPage(),
        )


class ProfessionPage(Page, frozen=True, tag=PROFESSION_PAGE):
    """What each level pays by, and the ways to change it."""

    def open(self, view: View) -> Screen:
        sheet = WealthSheet.opened(view.books, view.character)
        occupation = view.books.get(Occupation, view.character.id)
        figures = profession_figures(view.books, sheet, view.character.level)
        links = [Link("Set up Profession", BeginWealthPage(), "primary")]
        menus = []
        if sheet.set_up:
            links = [Link("Roll Profession", ProfessionRollForm())]
            feat = f"{signed(WINDFALL_BONUS)} to Profession, and money. A GM approves."
            again = " again" if sheet.windfalls else ""
            changes = [
                Option("Correct my figures", ProfessionForm(), "Ranks, Wisdom and other modifiers"),
                Option(f"Take the Windfall feat{again}", WindfallPage(), feat),
            ]
            if not occupation.chosen:
                changes.append(
                    Option(
                        "Choose an Occupation",
                        OccupationPage(),
                        "Your job's perks. Rolls a d4, once.",
                    )
                )
            menus = [Choose("Change your Profession", changes)]
        return Screen(
            "Profession",
            WHAT_PROFESSION_IS,
            [explain_profession(figures), *describe_occupation(occupation)],
            menus=menus,
            links=links,
            back=PursesPage(),
        )


class WindfallPage(Page, frozen=True, tag="wealth.windfall"):
    """Asks for the Windfall feat."""

    def open(self, view: View) -> Do:
        return Do(Windfall(view.character.id), ProfessionPage())


class ProfessionRollForm(FormPage, frozen=True, tag="wealth.roll"):
    """Rolls Profession as a skill."""

    def form(self, view: View) -> Form:
        return Form("Job skill check", [TAKE, _DC.ask(view, required=False)])

    def submit(self, view: View, answers: Answers) -> Do:
        dc = _DC.read_if_filled(view, answers)
        return Do(ProfessionCheck(view.character.id, dc, take_in(answers)), ProfessionPage())


class LootForm(FormPage, frozen=True, tag="wealth.loot"):
    """Sells something that was found in play, and so is on no sheet."""

    def form(self, view: View) -> Form:
        questions = [
            name_box("name", "What did you find?", "Katana"),
            _PRICE.ask(view, required=False),
            ask_quantity(),
            Question("came", "A buyer came to me, so pays full price", Ticking()),
            Question("stolen", "It is stolen", Ticking()),
        ]
        return Form("Sell loot", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        price = _PRICE.read_if_filled(view, answers)
        sale = WealthSell(
            view.character.id,
            answers.text("name"),
            PDC.read(view.books, dollars(price)) if price else None,
            read_quantity(answers),
            answers.ticked("came"),
            answers.ticked("stolen"),
            loot=True,
        )
        return Do(sale, PursesPage())


class ScaleForm(FormPage, frozen=True, tag="wealth.convert"):
    """Reads one figure as a WB, a Purchase DC and dollars."""

    def form(self, view: View) -> Form:
        return Form("Convert a figure", [_FIGURE.ask(view)])

    def submit(self, view: View, answers: Answers) -> Screen:
        again = Link("Convert another", self, "primary")
        return Screen.of(conversion(_FIGURE.read(view, answers)), [again], PursesPage())


def _purses(view: View) -> Sequence[int]:
    return WealthSheet.opened(view.books, view.character).purses


def _can_fold(settings: WealthSettings, purses: Sequence[int]) -> bool:
    return len(settings.fold(purses)) < len(purses)
