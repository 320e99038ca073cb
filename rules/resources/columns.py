"""The Resources sheet as roster columns."""

from dataclasses import replace

from rules.characters.character import name_of, refuse_same
from rules.characters.naming import character_named
from rules.economy.holdings import items_column
from rules.engine import Books, Character, Record, Refusal, Turn
from rules.features.columns import Column, columns_of
from rules.resources.account import account_of, is_organisation
from rules.resources.economy import BELONGINGS
from rules.resources.loans import add_loan
from rules.resources.readers import (
    AMOUNT,
    CHARISMA,
    GAMBLER,
    JEDI_LEVELS,
    MOST_CREDITS,
    POT,
    SIGNED_BALANCE,
    WHOLE_SKILL,
    WISDOM,
)
from rules.resources.sheet import Authority, Loan, Organisation, ResourcesSheet
from rules.text.amounts import read_switch
from rules.text.lists import read_parts, show_list
from rules.text.names import quoted
from rules.values.fields import Field, number, switch


def _skill(books: Books, character: Character) -> str:
    has_sheet = books.find(ResourcesSheet, character.id)
    return str(account_of(books, character).skill) if has_sheet else ""


def _write_skill(turn: Turn, character: Character, text: str) -> None:
    """Make up the difference in `other`, so that the skill still grows with levels."""
    sheet = turn.books.put(turn.books.get(ResourcesSheet, character.id))
    gap = WHOLE_SKILL.read(turn.books, text) - account_of(turn.books, character).skill
    turn.books.put(sheet, other=sheet.other + gap)


def _belongings(books: Books, character: Character) -> str:
    """Count even one of a thing, as the rosters that GMs keep already do."""
    stacks = books.owned(BELONGINGS.kind, character.id)
    return show_list(f"{each.quantity} × {each.name}" for each in stacks)


def _loans(books: Books, character: Character) -> str:
    loans = books.owned(Loan, character.id)
    return show_list(sorted(f"{loan.owed} to {name_of(books, loan.other)}" for loan in loans))


def _write_loans(turn: Turn, character: Character, text: str) -> None:
    _clear(turn.books, character, Loan)
    for part in read_parts(text):
        owed, _, name = part.partition(" to ")
        if not name:
            raise Refusal(f"{quoted(part)} is no loan. Write it as 10 to Mara.")
        lender = character_named(turn.books, name)
        refuse_same(lender, character)
        add_loan(turn.books, character.id, lender.id, AMOUNT.read(turn.books, owed))


def _authority(books: Books, character: Character) -> str:
    held = books.owned(Authority, character.id)
    return show_list(sorted(name_of(books, each.other) for each in held))


def _write_authority(turn: Turn, character: Character, text: str) -> None:
    _clear(turn.books, character, Authority)
    for name in read_parts(text):
        turn.books.put(Authority(owner=character.id, key=str(character_named(turn.books, name).id)))


def _clear(books: Books, character: Character, kind: type[Record]) -> None:
    books.put(books.get(ResourcesSheet, character.id))
    books.drop_all(kind, character.id)


def _organisation(books: Books, character: Character) -> str:
    return "yes" if is_organisation(books, character) else "no"


def _write_organisation(turn: Turn, character: Character, text: str) -> None:
    mark = Organisation(owner=character.id)
    turn.books.place(mark.ref, mark if read_switch(text) else None)


COLUMNS = (
    Column(
        "organisation",
        "Whether others can draw on their Resources",
        _organisation,
        _write_organisation,
    ),
    *columns_of(
        ResourcesSheet,
        Field("charisma", "Charisma modifier, for Resources", CHARISMA),
        switch("trained", "Whether they are trained in the Resources skill"),
        switch("focus", "Whether they have the feat Skill Focus (Resources)"),
    ),
    Column(
        "resources_skill",
        "Their total bonus in Resources, the skill for buying",
        _skill,
        _write_skill,
    ),
    *columns_of(
        ResourcesSheet,
        Field("balance", "Their savings, added to rolls to buy", SIGNED_BALANCE),
        Field("investment", "The savings that they have invested", POT, "pot"),
        number("credits", "Starting credits left", 0, MOST_CREDITS),
        Field("gambling_wisdom", "Wisdom modifier, for rolls on investments", WISDOM, "wisdom"),
        Field("gambler", "How many Gambler talents they have", GAMBLER),
        Field("jedi_levels", "Jedi and Sith levels", JEDI_LEVELS),
        switch("wealth_talent", "Whether they have the Wealth talent"),
        switch("invested_this_cycle", "Whether they have invested in this cycle"),
        number("received_this_cycle", "Balance passed to them this cycle", 0, MOST_CREDITS),
        switch(
            "resources_set_up", "Whether the starting credits have been paid", stored_as="set_up"
        ),
    ),
    replace(
        items_column(BELONGINGS, "belongings", "Bought with Resources, such as 2 x Blaster"),
        text=_belongings,
    ),
    Column("loans", "What they owe, such as 10 to Mara", _loans, _write_loans),
    Column("authority", "Organisations that they may draw on", _authority, _write_authority),
)
