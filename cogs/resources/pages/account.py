"""A character's skill, Balance and pot, or those of an organisation that they draw on."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from cogs.resources.pages.buying import ResourcesWaysPage, account_in_use, ban_row
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.pages import Do, FormPage, Link, Option, Page, Row, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.engine import Id, Section
from rules.resources import book
from rules.resources.account import Account, organisations_of
from rules.resources.cards.balance import pot_outlook
from rules.resources.cards.figures import (
    ban_in_brief,
    show_balance,
    show_credits,
    show_starting_credits,
)
from rules.resources.cards.sheet import explain_skill
from rules.resources.investing import Invest, WithdrawFromPot, pot_chances, why_not_invest
from rules.resources.readers import AMOUNT, CHARISMA, GAMBLER, JEDI_LEVELS, WISDOM
from rules.resources.setup import ResourcesSetUp
from rules.resources.sheet import ResourcesSheet
from rules.text.icons import Icon
from rules.text.words import signed
from rules.values.reader import Choice

_AMOUNT = Box("amount", "How much Balance?", AMOUNT)
_TRAITS = (
    Choice("Trained in Resources", "trained", "The buying skill. Open to Nobles and Officers"),
    Choice("Skill Focus in Resources", "focus", "Only if trained"),
    Choice("The Wealth talent", "wealth_talent"),
)
_BOXES = (
    Box("charisma", "Charisma modifier", CHARISMA),
    Box("wisdom", "Wisdom modifier, for investing", WISDOM),
    Box("jedi_levels", "Levels in Jedi or Sith classes", JEDI_LEVELS),
    Box("gambler", "Gambler talents, for investing", GAMBLER),
)


def home_row(view: View) -> Row:
    account = account_in_use(view, None)
    return _means(account)._replace(link=Link("Resources", AccountPage()))


def money_rows(view: View) -> Iterator[Row]:
    account = account_in_use(view, None)
    sheet = account.sheet
    yield _balance_row(sheet.balance)
    yield from _pot_rows(sheet.pot)
    if sheet.credits:
        yield _means(account)._replace(icon="")


def _balance_row(balance: int) -> Row:
    note = "A debt, taken off" if balance < 0 else "Savings, added to"
    return Row(f"Balance {signed(balance)}", note=f"{note} each roll to buy something.")


def _pot_rows(pot: int) -> list[Row]:
    return [Row(show_balance(pot), "more is invested")] if pot else []


def _means(account: Account) -> Row:
    """Say what the skill and the Balance come to, in credits."""
    sheet = account.sheet
    if sheet.credits:
        lead = show_starting_credits(sheet.credits)
        return Row(lead, note="Spend them before the cycle ends.", icon=Icon.MONEY)
    if account.stopped:
        why = f"A debt of {show_balance(-sheet.balance)} outweighs the skill."
        return Row(ban_in_brief(account), note=why, icon=Icon.WARNING)
    debt = (
        f" A debt of {show_balance(-sheet.balance)} counts against it." if sheet.balance < 0 else ""
    )
    if not account.sure_cost:
        return Row("Every purchase takes a roll", note=debt.strip(), icon=Icon.MONEY)
    lead = f"Can afford anything up to {show_credits(account.sure_cost)}"
    return Row(lead, note=f"Above that price, it takes a roll.{debt}", icon=Icon.MONEY)


class AccountPage(Page, frozen=True, tag="resources.account"):
    """The first page of Resources."""

    organisation: Id | None = None
    start: Start = 0

    def open(self, view: View) -> Screen:
        account = account_in_use(view, self.organisation)
        skill, *traits = explain_skill(account)
        screen = Screen(f"{account.name}'s Resources")
        screen.rows = [
            ban_row(account) if account.stopped else _means(account),
            _balance_row(account.sheet.balance),
            Row("", skill, " · ".join(traits)),
            *_pot_rows(account.sheet.pot),
        ]
        screen.links = list(self._links(account))
        if self.organisation:
            screen.back = AccountPage()
        else:
            turned_to = partial(AccountPage, None)
            held = organisations_of(view.books, view.character)
            options = [Option(each.name, AccountPage(each.id)) for each in held]
            screen.menus = [paged_menu("Act for an organisation", options, self.start, turned_to)]
        return screen

    def _links(self, account: Account) -> list[Link]:
        links = []
        if account.sheet.credits or not account.stopped:
            links.append(Link("Buy something", ResourcesWaysPage(self.organisation), "primary"))
        if account.sheet.trained or account.sheet.pot:
            links.append(Link("Investing", PotPage(self.organisation)))
        if not self.organisation:
            links.append(Link("Change my skill", ResourcesSkillForm()))
        return links


class ResourcesSkillForm(FormPage, frozen=True, tag="resources.skill"):
    """Asks for what makes up the skill."""

    edits = True

    def form(self, view: View) -> Form:
        sheet = ResourcesSheet.opened(view.books, view.character)
        held = [each.value for each in _TRAITS if getattr(sheet, each.value)]
        picking = Picking(_TRAITS, held, least=0, most=len(_TRAITS))
        traits = Question("traits", "Which of these do you have?", picking)
        boxes = [box.ask(view, getattr(sheet, box.name)) for box in _BOXES]
        return Form("Your buying skill", [traits, *boxes])

    def submit(self, view: View, answers: Answers) -> Do:
        figures = {box.name: box.read(view, answers) for box in _BOXES}
        traits = {each.value: each.value in answers.values("traits") for each in _TRAITS}
        return Do(ResourcesSetUp(view.character.id, figures | traits))


class PotPage(Page, frozen=True, tag="resources.pot"):
    """What is invested, and what may come of it."""

    organisation: Id | None = None

    def open(self, view: View) -> Screen:
        account = account_in_use(view, self.organisation)
        pot = account.sheet.pot
        most = book.most_investment(account.skill)
        links = []
        if why_not := why_not_invest(account, book.STEP):
            lines = [why_not]
        else:
            lines = [f"You may invest up to {most} Balance this cycle, if a GM approves."]
            links.append(Link("Invest", PotForm("invest", self.organisation), "primary"))
        if pot:
            links.append(Link("Withdraw", PotForm("withdraw", self.organisation)))
        example = pot or most
        odds = pot_chances(view.books, account.sheet, example) if pot or not why_not else {}
        return Screen(
            f"{show_balance(pot)} invested" if pot else "Investing",
            "Invested Balance (savings) may grow or be lost at each cycle's end.",
            lines,
            [Section("What may come of it" if pot else f"If you invest {most}", pot_outlook(odds))],
            links=links,
            back=AccountPage(self.organisation),
        )


class PotForm(FormPage, frozen=True, tag="resources.move"):
    """Moves Balance into the pot, or out of it."""

    way: Literal["invest", "withdraw"]
    organisation: Id | None = None

    def form(self, view: View) -> Form:
        account = account_in_use(view, self.organisation)
        if self.way == "invest":
            suggested = book.STEP
            limit = f"Your limit is {book.most_investment(account.skill):,}"
        else:
            suggested = account.sheet.pot
            limit = f"{suggested:,} is invested"
        amount = _AMOUNT.ask(view, suggested, f"{limit}. Enter a multiple of 5.")
        return Form(f"{self.way.capitalize()} savings", [amount])

    def submit(self, view: View, answers: Answers) -> Do:
        move = Invest if self.way == "invest" else WithdrawFromPot
        amount = _AMOUNT.read(view, answers)
        return Do(move(view.character.id, amount, self.organisation), PotPage(self.organisation))
