"""Organisations: a Resources skill and a Balance that characters with authority draw on."""

from rules.core import GM_ONLY, Action, Character, Refusal, Report, Turn
from rules.core.characters import claim_name
from rules.core.refusal import require_range
from rules.core.words import join_words, read_name, signed
from rules.resources.sheet import (
    TRAINED_BONUS,
    Authority,
    Organisation,
    ResourcesSheet,
    is_organisation,
    open_account,
)

SKILL = (-20, 200)


class Found(Action, frozen=True, tag="resources.found"):
    policy = GM_ONLY

    name: str
    skill: int
    balance: int = 0

    def run(self, turn: Turn) -> Report:
        name, skill = read_name(self.name), require_range(self.skill, *SKILL, "The skill")
        claim_name(turn.books, name)
        founded = turn.books.put(Character(name, owner=turn.new_id()))
        turn.books.put(Organisation(owner=founded.id))
        # It counts as trained, so that it can invest.
        sheet = ResourcesSheet(owner=founded.id, trained=True, other=skill - TRAINED_BONUS)
        turn.books.put(sheet, balance=self.balance)
        lines = [f"Resources {signed(skill)}, Balance {signed(self.balance)}"]
        lines.append("/gm organisation authority lets characters draw on it.")
        return Report(f"{name} is founded", lines, tone="good")


class Authorise(Action, frozen=True, tag="resources.authorise"):
    policy = GM_ONLY
    bulk = True

    organisation: int
    characters: tuple[int, ...]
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
        line = f"{verb} {join_words(agent.name for agent in agents)}."
        return Report(f"Authority over {organisation.name}", [line])
