"""Organisations: a Resources skill and a Balance that characters with authority draw on."""

from typing import Annotated

from msgspec import Meta

from rules.characters.naming import claim_name
from rules.engine import GM_ONLY, Action, Character, Id, Refusal, Report, Turn, Typed
from rules.resources.sheet import (
    TRAINED_BONUS,
    Authority,
    Balance,
    Organisation,
    ResourcesSheet,
    is_organisation,
    open_account,
)
from rules.text.names import read_name
from rules.text.words import join_words, signed

SKILL = (-20, 200)


class Found(Action, frozen=True, tag="resources.found"):
    """Creates an organisation, as a character whom no one plays."""

    policy = GM_ONLY

    name: Typed
    skill: Annotated[int, Meta(ge=SKILL[0], le=SKILL[1])]
    balance: Balance = 0

    def run(self, turn: Turn) -> Report:
        name = read_name(self.name)
        claim_name(turn.books, name)
        founded = turn.books.put(Character(name, owner=turn.new_id()))
        turn.books.put(Organisation(owner=founded.id))
        # It counts as trained, so that it can invest.
        sheet = ResourcesSheet(owner=founded.id, trained=True, other=self.skill - TRAINED_BONUS)
        turn.books.put(sheet, balance=self.balance)
        figure = f"Resources {signed(self.skill)}, Balance {signed(self.balance)}"
        advice = ["/gm organisation authority lets characters draw on it."]
        return Report(f"{name} was founded", tone="good", figure=figure, working=advice)


class Authorise(Action, frozen=True, tag="resources.authorise"):
    """Lets characters draw on an organisation, or stops them."""

    policy = GM_ONLY
    bulk = True

    organisation: Id
    characters: tuple[Id, ...]
    granted: bool = True

    def run(self, turn: Turn) -> Report:
        organisation = turn.character(self.organisation)
        if not is_organisation(turn.books, organisation):
            raise Refusal(f"{organisation.name} is no organisation. See /gm organisation create.")
        agents = [turn.character(each) for each in self.characters]
        for agent in agents:
            authority = Authority(owner=agent.id, key=str(organisation.id))
            turn.books.place(authority.ref, authority if self.granted else None)
            turn.books.put(open_account(turn.books, agent).sheet)
        verb = "Granted to" if self.granted else "Taken from"
        line = f"{verb} {join_words(agent.name for agent in agents)}"
        effect = f"They can {'now' if self.granted else 'no longer'} use its skill and Balance."
        return Report(f"Authority over {organisation.name}", figure=line, working=[effect])
