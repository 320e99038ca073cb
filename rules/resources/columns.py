"""The Resources sheet as roster columns."""

from rules.characters.character import name_of, refuse_same
from rules.characters.naming import character_named
from rules.economy.holdings import names_known
from rules.engine import Books, Character, Record, Refusal, Turn
from rules.features.columns import Column, columns_of
from rules.resources.belongings import BELONGINGS
from rules.resources.chart import MOST_CREDITS
from rules.resources.setup import BOUNDS
from rules.resources.sheet import (
    MOST_BALANCE,
    Account,
    Authority,
    Belonging,
    Organisation,
    ResourcesSheet,
    is_organisation,
    read_steps,
)
from rules.resources.transfers import Loan
from rules.text.amounts import read_switch, read_whole
from rules.text.counts import read_counted
from rules.text.lists import read_parts, show_list
from rules.text.names import quoted
from rules.values.fields import Field, number, switch
from rules.values.readers import Plain

_SKILL = (-100, 300)


def _skill(books: Books, character: Character) -> str:
    sheet = books.find(ResourcesSheet, character.id)
    return str(Account(character, sheet).skill) if sheet else ""


def _write_skill(turn: Turn, character: Character, text: str) -> None:
    """Make up the difference in `other`, so that the skill still grows with levels."""
    sheet = turn.books.get(ResourcesSheet, character.id)
    gap = read_whole(text, *_SKILL, "The skill") - Account(character, sheet).skill
    turn.books.put(sheet, other=sheet.other + gap)


def _belongings(books: Books, character: Character) -> str:
    return show_list(
        f"{each.quantity} × {each.name}" for each in books.owned(Belonging, character.id)
    )


def _write_belongings(turn: Turn, character: Character, text: str) -> None:
    _clear(turn.books, character, Belonging)
    for quantity, name in read_counted(text, names_known(turn.books, BELONGINGS, character)):
        BELONGINGS.add(turn.books, character, BELONGINGS.make(turn.books, name, quantity))


def _loans(books: Books, character: Character) -> str:
    loans = books.owned(Loan, character.id)
    return show_list(sorted(f"{loan.owed} to {name_of(books, int(loan.key))}" for loan in loans))


def _write_loans(turn: Turn, character: Character, text: str) -> None:
    _clear(turn.books, character, Loan)
    for part in read_parts(text):
        owed, _, name = part.partition(" to ")
        if not name:
            raise Refusal(f"{quoted(part)} is no loan. Write it as 10 to Mara.")
        lender = character_named(turn.books, name)
        refuse_same(lender, character)
        loan = turn.books.get(Loan, character.id, str(lender.id))
        turn.books.put(loan, owed=loan.owed + read_steps(owed, "A loan"))


def _authority(books: Books, character: Character) -> str:
    held = books.owned(Authority, character.id)
    return show_list(sorted(name_of(books, int(each.key)) for each in held))


def _write_authority(turn: Turn, character: Character, text: str) -> None:
    _clear(turn.books, character, Authority)
    for name in read_parts(text):
        turn.books.put(Authority(owner=character.id, key=str(character_named(turn.books, name).id)))


def _clear(books: Books, character: Character, kind: type[Record]) -> None:
    books.put(books.get(ResourcesSheet, character.id))
    books.drop_all(kind, character.id)


def _steps(name: str, about: str, low: int, stored_as: str = "") -> Field:
    return Field(name, about, Plain(lambda text: read_steps(text, about, low)), stored_as=stored_as)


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
        number("charisma", "Charisma modifier, for Resources", *BOUNDS["charisma"]),
        switch("trained", "Trained in Resources"),
        switch("focus", "Skill Focus in Resources"),
    ),
    Column(
        "resources_skill",
        "The whole Resources skill",
        _skill,
        _write_skill,
        follows=("level", "charisma", "trained", "focus"),
    ),
    *columns_of(
        ResourcesSheet,
        _steps("balance", "Balance", -MOST_BALANCE),
        _steps("investment", "The invested pot", 0, "pot"),
        number("credits", "Starting credits left", 0, MOST_CREDITS),
        number("gambling_wisdom", "Wisdom modifier, for the pot", *BOUNDS["wisdom"], "wisdom"),
        number("gambler", "Gambler talents", *BOUNDS["gambler"]),
        number("jedi_levels", "Jedi and Sith levels", *BOUNDS["jedi_levels"]),
        switch("wealth_talent", "Has the Wealth talent"),
        switch("invested_this_cycle", "Has made this cycle's deposit"),
        number("received_this_cycle", "Balance passed to them this cycle", 0, MOST_CREDITS),
        switch(
            "resources_set_up", "Whether /resources setup has paid its credits", stored_as="set_up"
        ),
    ),
    Column(
        "belongings", "Bought with Resources, such as 2 x Blaster", _belongings, _write_belongings
    ),
    Column("loans", "What they owe, such as 10 to Mara", _loans, _write_loans),
    Column("authority", "Organisations that they may draw on", _authority, _write_authority),
)
