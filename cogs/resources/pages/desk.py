"""The GM's pages for organisations."""

from functools import partial

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking
from cogs.ui.menus import characters_picked, name_box
from cogs.ui.pages import DeskForm, DeskPage, Do, Link, Option, Pick, Screen, View
from cogs.ui.paging import MOST_OPTIONS, Start, paged_menu
from rules.characters.character import character_by_id, name_of
from rules.engine import Id
from rules.resources import book
from rules.resources.account import Account, account_of
from rules.resources.cards.balance import TYPICAL_SKILLS, WHAT_STANDING_IS
from rules.resources.cards.figures import show_standing
from rules.resources.organisations import Authorise, Found
from rules.resources.readers import FOUNDING_SKILL, SIGNED_BALANCE
from rules.resources.sheet import Authority, Organisation
from rules.text.words import plural

_SKILL = Box("skill", "Its buying skill", FOUNDING_SKILL, TYPICAL_SKILLS)
_BALANCE = Box("balance", "Its Balance (savings): a multiple of 5", SIGNED_BALANCE)


class OrganisationsPage(DeskPage, frozen=True, tag="resources.organisations"):
    """Lists the organisations."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        accounts = [_account(view, each.owner) for each in view.books.every(Organisation)]
        options = [
            Option(each.name, AgentsPage(each.holder.id), show_standing(each)) for each in accounts
        ]
        return Screen(
            "Organisations",
            "Guilds and the like. Characters whom you authorise can buy on their behalf.",
            [] if options else ["There are none yet."],
            menus=[paged_menu("Open an organisation", options, self.start, OrganisationsPage)],
            links=[Link("Found an organisation", FoundForm(), "primary")],
        )


class AgentsPage(DeskPage, frozen=True, tag="resources.agents"):
    """Who may draw on one organisation."""

    organisation: Id
    start: Start = 0

    def open(self, view: View) -> Screen:
        account = _account(view, self.organisation)
        agents = [
            Option(name_of(view.books, each.owner), AuthorisingPage(self.organisation, each.owner))
            for each in view.books.having(Authority, str(self.organisation))
        ]
        players = Picking("users", most=MOST_OPTIONS)
        grant = Pick("Give authority to…", AuthorisingPage(self.organisation), players)
        turned_to = partial(AgentsPage, self.organisation)
        revoke = paged_menu("Take authority from…", agents, self.start, turned_to)
        lines = [show_standing(account), f"{plural(len(agents), 'character')} may buy for it."]
        return Screen(
            account.name, WHAT_STANDING_IS, lines, menus=[grant, revoke], back=OrganisationsPage()
        )


class AuthorisingPage(DeskPage, frozen=True, tag="resources.authorise"):
    """Gives authority to the players picked, or takes it from one character."""

    organisation: Id
    revoked: Id | None = None

    def open(self, view: View) -> Do:
        back = AgentsPage(self.organisation)
        if self.revoked:
            return Do(Authorise(self.organisation, (self.revoked,), granted=False), back)
        agents = characters_picked(view.books, view.picked)
        return Do(Authorise(self.organisation, tuple(each.id for each in agents)), back)


class FoundForm(DeskForm, frozen=True, tag="resources.found"):
    """Founds an organisation."""

    def form(self, view: View) -> Form:
        figures = [_SKILL.ask(view, book.REBELLION_SKILL), _BALANCE.ask(view, 0)]
        return Form("New organisation", [name_box("name", "Its name", "Rebel Alliance"), *figures])

    def submit(self, view: View, answers: Answers) -> Do:
        skill, balance = _SKILL.read(view, answers), _BALANCE.read(view, answers)
        return Do(Found(answers.text("name"), skill, balance), OrganisationsPage())


def _account(view: View, organisation: int) -> Account:
    return account_of(view.books, character_by_id(view.books, organisation))
