"""Parties: who is in each, and what its fund holds."""

from cogs.desk.characters.picking import PeopleForm, character_ids_picked, party_at
from cogs.ui.forms import Answers, Form, Picking
from cogs.ui.menus import name_box, with_short_id
from cogs.ui.pages import DeskPage, Do, Link, Pick, Row, Screen, View, short_id
from cogs.ui.paging import MOST_OPTIONS, Paging, page_links
from rules.campaign.parties import Disband, SaveParty, show_holdings
from rules.characters.character import Party, name_of
from rules.economy.money import explain_sums
from rules.economy.sharing.funds import COMMON_FUND, Fund, all_funds, holdings
from rules.engine import Books, Character, Refusal
from rules.text.icons import Icon
from rules.text.names import match_key
from rules.text.words import capitalised, join_first, join_words, plural
from rules.values.reader import Choice

_ON_A_PAGE = 4
_MOST_NAMED = 3
_MOST_LISTED = 8


class PartiesPage(DeskPage, frozen=True, tag="d.parties"):
    """Every fund: everyone's, each party's, and any that a payout or a removed party left."""

    page: int = 0

    def open(self, view: View) -> Screen:
        funds = all_funds(view.books)
        paging = Paging(len(funds), _ON_A_PAGE, self.page)
        return Screen(
            "Parties",
            paging.caption,
            working=[
                "A party is a group that you can pay or charge in one go. It has a shared fund."
            ],
            row_menu="Open one…",
            icon=Icon.PARTY,
            rows=[_row(view.books, each) for each in paging.cut(funds)],
            links=[Link("New party", NewPartyForm(), "primary"), *page_links(paging, PartiesPage)],
        )


class OnePartyPage(DeskPage, frozen=True, tag="d.party"):
    """A fund and, if it is a party's, a page of its members."""

    fund: str
    page: int = 0

    def open(self, view: View) -> Screen:
        books = view.books
        gone = "That party has been removed."
        fund = with_short_id(self.fund, all_funds(books), lambda each: each.key, gone)
        money, items = holdings(books, fund)
        sums = [each.text(books) for each in money] or ["No money"]
        rows = [Row(join_words(sums), "in the fund", icon=Icon.MONEY)]
        if items:
            stashed = join_first([each.counted for each in items], _MOST_LISTED)
            rows.append(Row("", f"{stashed} in the stash", icon=Icon.THINGS))
        screen = Screen(_name(fund), rows=rows, back=PartiesPage(), icon=Icon.PARTY)
        screen.working = [
            "Players put in and take out shared money and items from their Party page.",
            *explain_sums(books, money),
        ]
        if party := books.find(Party, key=fund.key):
            self._add_members(screen, books, party)
        return screen

    def _add_members(self, screen: Screen, books: Books, party: Party) -> None:
        paging = Paging(len(party.members), MOST_OPTIONS, self.page)
        members = [Choice(name_of(books, each), str(each)) for each in paging.cut(party.members)]
        screen.subtitle = paging.caption
        screen.lines = [join_first([each.label for each in members], _MOST_LISTED)]
        if len(party.members) > 1:
            screen.menus = [
                Pick(
                    "Take members out…",
                    DropMembersPage(self.fund),
                    Picking(members, most=MOST_OPTIONS),
                )
            ]
        screen.links = [
            Link("Add members", AddMembersForm(self.fund), "primary"),
            Link("Remove party", RemovePartyPage(self.fund), "danger"),
            *page_links(paging, lambda page: OnePartyPage(self.fund, page)),
        ]


class NewPartyForm(PeopleForm, frozen=True, tag="d.new_party"):
    """Makes one."""

    def details(self, view: View) -> Form:
        return Form("New party", [name_box("name", "The party's name", "Night Watch")])

    def submit(self, view: View, answers: Answers) -> Do:
        name = answers.text("name")
        if party := view.books.find(Party, key=match_key(name)):
            raise Refusal(f"There is a party called {party.name} already. Choose another name.")
        return Do(SaveParty(name, character_ids_picked(view.books, answers)), PartiesPage())


class AddMembersForm(PeopleForm, frozen=True, tag="d.join"):
    """Adds to a party, and keeps those who are in it."""

    party: str

    def details(self, view: View) -> Form:
        return Form(f"Add to {party_at(view.books, self.party).name}", [])

    def submit(self, view: View, answers: Answers) -> Do:
        party = party_at(view.books, self.party)
        members = [*_members(view.books, party), *character_ids_picked(view.books, answers)]
        return Do(SaveParty(party.name, tuple(dict.fromkeys(members))), OnePartyPage(self.party))


class DropMembersPage(DeskPage, frozen=True, tag="d.leave"):
    """Takes out the members that were picked."""

    party: str

    def fallback(self) -> OnePartyPage:
        return OnePartyPage(self.party)

    def open(self, view: View) -> Do:
        party = party_at(view.books, self.party)
        members = [each for each in _members(view.books, party) if str(each) not in view.picked]
        if not members:
            raise Refusal("You cannot take out every member. Use Remove party instead.")
        return Do(SaveParty(party.name, tuple(members)), OnePartyPage(self.party))


class RemovePartyPage(DeskPage, frozen=True, tag="d.disband"):
    """Forgets a party. Its fund is kept."""

    party: str

    def open(self, view: View) -> Do:
        return Do(Disband(party_at(view.books, self.party).name), PartiesPage())


def _members(books: Books, party: Party) -> list[int]:
    return [each for each in party.members if books.find(Character, each)]


def _name(fund: Fund) -> str:
    return "Everyone" if fund == COMMON_FUND else capitalised(fund.name)


def _row(books: Books, fund: Fund) -> Row:
    party = books.find(Party, key=fund.key)
    members = _who_is_in(books, party) if party else ""
    if not (party or fund.sharers or fund == COMMON_FUND):
        members = "removed"
    held = f"Its fund has {show_holdings(books, fund) or 'nothing yet'}"
    return Row(
        _name(fund),
        members and f"({members})",
        held,
        Link("Open", OnePartyPage(short_id(fund.key))),
    )


def _who_is_in(books: Books, party: Party) -> str:
    if len(party.members) > _MOST_NAMED:
        return plural(len(party.members), "member")
    return join_words(name_of(books, each) for each in party.members)
