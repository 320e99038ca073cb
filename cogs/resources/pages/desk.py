"""The GM's pages for organisations."""

from functools import partial

from cogs.ui.forms import Answers, Form, Picking
from cogs.ui.menus import characters_picked, name_box, number_box
from cogs.ui.pages import Do, FormPage, Link, Option, Page, Pick, Screen, View
from cogs.ui.paging import MOST_OPTIONS, Start, paged_menu
from rules.characters.character import character_by_id, name_of
from rules.engine import Id
from rules.resources.organisations import SKILL, Authorise, Found
from rules.resources.sheet import (
    MOST_BALANCE,
    Account,
    Authority,
    Organisation,
    account_of,
    read_steps,
)
from rules.text.words import plural, signed


class Organisations(Page, frozen=True, tag="resources.organisations"):
    """Lists the organisations."""

    gm_only = True

    start: Start = 0

    def open(self, view: View) -> Screen:
        accounts = [_account(view, each.owner) for each in view.books.every(Organisation)]
        options = [Option(each.name, Agents(each.holder.id), _figures(each)) for each in accounts]
        return Screen(
            "Organisations",
            "Each has its own skill and Balance, for those whom you authorise.",
            [] if options else ["There are none yet."],
            menus=[paged_menu("Open an organisation", options, self.start, Organisations)],
            links=[Link("Found an organisation", FoundForm(), "primary")],
        )


class Agents(Page, frozen=True, tag="resources.agents"):
    """Who may draw on one organisation."""

    gm_only = True

    organisation: Id
    start: Start = 0

    def open(self, view: View) -> Screen:
        account = _account(view, self.organisation)
        agents = [
            Option(name_of(view.books, each.owner), Authorising(self.organisation, each.owner))
            for each in view.books.having(Authority, str(self.organisation))
        ]
        players = Picking("users", most=MOST_OPTIONS)
        grant = Pick("Give authority to…", Authorising(self.organisation), players)
        turned_to = partial(Agents, self.organisation)
        revoke = paged_menu("Take authority from…", agents, self.start, turned_to)
        lines = [_figures(account), f"{plural(len(agents), 'character')} may draw on it."]
        return Screen(account.name, lines=lines, menus=[grant, revoke], back=Organisations())


class Authorising(Page, frozen=True, tag="resources.authorise"):
    """Gives authority to the players picked, or takes it from one character."""

    gm_only = True

    organisation: Id
    revoked: Id | None = None

    def open(self, view: View) -> Do:
        back = Agents(self.organisation)
        if self.revoked:
            return Do(Authorise(self.organisation, (self.revoked,), granted=False), back)
        agents = characters_picked(view.books, view.picked)
        return Do(Authorise(self.organisation, tuple(each.id for each in agents)), back)


class FoundForm(FormPage, frozen=True, tag="resources.found"):
    """Founds an organisation."""

    gm_only = True

    def form(self, view: View) -> Form:
        questions = [
            name_box("name", "Its name"),
            number_box("skill", "Its Resources skill", 60, "60 for a rebellion, 100 for an empire"),
            number_box("balance", "Its Balance", 0, "In fives"),
        ]
        return Form("Found an organisation", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        skill = answers.whole("skill", *SKILL, "The skill")
        balance = read_steps(answers.text("balance"), "Balance", -MOST_BALANCE)
        return Do(Found(answers.text("name"), skill, balance), Organisations())


def _account(view: View, organisation: int) -> Account:
    return account_of(view.books, character_by_id(view.books, organisation))


def _figures(account: Account) -> str:
    return f"Resources {signed(account.skill)}, Balance {signed(account.sheet.balance)}"
