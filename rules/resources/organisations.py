"""Organisations: a Resources skill and a Balance that characters with authority draw on."""

from typing import Annotated

from rules.characters.naming import claim_name
from rules.economy.handover import give_money
from rules.economy.money import Money
from rules.engine import GM_ONLY, Action, Character, Id, Policy, Refusal, Report, Turn, Typed
from rules.resources import book
from rules.resources.account import account_of, drawn_on, is_organisation
from rules.resources.cards import balance as cards
from rules.resources.economy import BALANCE
from rules.resources.readers import FOUNDING_SKILL, Balance, Steps
from rules.resources.sheet import Authority, Organisation, ResourcesSheet
from rules.text.icons import Icon
from rules.text.names import read_name


class Found(Action, frozen=True, tag="resources.found"):
    """Creates an organisation, as a character whom no one plays."""

    policy = GM_ONLY
    icon = Icon.PARTY

    name: Typed
    skill: Annotated[int, FOUNDING_SKILL.bounds]
    balance: Balance = 0

    def run(self, turn: Turn) -> Report:
        name = read_name(self.name)
        claim_name(turn.books, name)
        founded = turn.books.put(Character(name, owner=turn.new_id()))
        turn.books.put(Organisation(owner=founded.id))
        # It counts as trained, so that it can invest.
        sheet = ResourcesSheet(owner=founded.id, trained=True, balance=self.balance)
        turn.books.put(sheet, other=self.skill - book.TRAINED_BONUS)
        return cards.founded(account_of(turn.books, founded))


class Authorise(Action, frozen=True, tag="resources.authorise"):
    """Lets characters draw on an organisation, or stops them."""

    policy = GM_ONLY
    icon = Icon.PARTY
    bulk = True

    organisation: Id
    characters: tuple[Id, ...]
    granted: bool = True

    def run(self, turn: Turn) -> Report:
        organisation = turn.character(self.organisation)
        if not is_organisation(turn.books, organisation):
            raise Refusal(
                f"{organisation.name} is no organisation.",
                for_typists="See /gm organisation create.",
            )
        agents = [turn.character(each) for each in self.characters]
        for agent in agents:
            authority = Authority(owner=agent.id, key=str(organisation.id))
            turn.books.place(authority.ref, authority if self.granted else None)
            turn.books.put(ResourcesSheet.opened(turn.books, agent))
        return cards.authorised(organisation, agents, granted=self.granted)


class GiveFromOrganisation(Action, frozen=True, tag="resources.give"):
    """Gives an organisation's Balance, for a character who has authority over it."""

    policy = Policy("player", "transfers")
    icon = Icon.DEAL

    character: Id
    to: Id
    amount: Steps
    organisation: Id

    def run(self, turn: Turn) -> Report:
        giver = drawn_on(turn, self.character, self.organisation).holder
        return give_money(turn, giver, turn.character(self.to), Money(BALANCE.name, self.amount))
