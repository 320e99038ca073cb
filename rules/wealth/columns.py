"""The Wealth sheet as roster columns."""

from msgspec.structs import replace

from rules.core import Books, Character, Turn
from rules.core.amounts import dollars, read_cents, read_whole
from rules.core.fields import (
    NONE,
    Column,
    Field,
    columns_of,
    is_none,
    names,
    number,
    optional,
    read_counted,
    read_marked,
    show_marked,
    switch,
)
from rules.core.settings import TOP_LEVEL
from rules.core.words import read_name, show_list
from rules.wealth.market import RESTRICTIONS
from rules.wealth.possessions import POSSESSIONS, TOP_MASTERCRAFT, Possession, found_goods
from rules.wealth.purses import read_sums
from rules.wealth.readings import doubtful_sums
from rules.wealth.scale import HIGHEST_PDC, LOWEST_PDC, show_worth
from rules.wealth.sheet import (
    MOST_SKILLS,
    OTHER,
    RANKS_ABOVE_LEVEL,
    WISDOM,
    Legwork,
    Occupation,
    WealthSheet,
    exchange_purses,
)


def _purses(books: Books, character: Character) -> str:
    sheet = books.find(WealthSheet, character.id)
    if sheet is None:
        return ""
    return "; ".join(f"WB {show_worth(each)}" for each in sheet.purses) or NONE


def _write_purses(turn: Turn, character: Character, text: str) -> None:
    sheet = turn.books.get(WealthSheet, character.id)
    purses = [] if is_none(text) else [each.cents for each in read_sums(text)]
    exchange_purses(turn.books, sheet, sheet.purses, purses)


def _possessions(books: Books, character: Character) -> str:
    return show_list(map(_stack_text, POSSESSIONS.owned_by(books, character)))


def _stack_text(stack: Possession) -> str:
    marks = [*stack.marks]
    if stack.rating:
        marks.append(stack.restriction)
    if stack.paid:
        marks.append(f"paid {dollars(stack.paid)}")
    if stack.granted:
        marks.append(f"granted {min(stack.granted, stack.quantity)}")
    return show_marked(f"{stack.quantity} × {stack.name}", marks)


def _write_possessions(turn: Turn, character: Character, text: str) -> None:
    books = turn.books
    books.put(books.get(WealthSheet, character.id))
    books.drop_all(Possession, character.id)
    for quantity, part in read_counted(text):
        POSSESSIONS.add(books, character, _read_stack(books, part, quantity))


def _read_stack(books: Books, text: str, quantity: int) -> Possession:
    name, marks = read_marked(
        text, "pdc", "paid", "granted", "mastercraft", "stolen", "unlicensed", *RESTRICTIONS
    )
    restriction = next((mark for mark in marks if mark in RESTRICTIONS), None)
    pdc = read_whole(marks["pdc"], LOWEST_PDC, HIGHEST_PDC, "A PDC") if "pdc" in marks else None
    return replace(
        found_goods(books, name, pdc, quantity, restriction),
        paid=read_cents(marks["paid"]) if "paid" in marks else 0,
        mastercraft=read_whole(marks.get("mastercraft", "0"), 0, TOP_MASTERCRAFT, "Mastercraft"),
        granted=read_whole(marks.get("granted", "0"), 0, quantity, "The number granted"),
        stolen="stolen" in marks,
        unlicensed="unlicensed" in marks,
    )


COLUMNS = (
    Column("wealth", "WBs, such as +16, +10 or $500", _purses, _write_purses, doubtful_sums),
    *columns_of(
        WealthSheet,
        number(
            "profession_ranks", "Ranks in Profession", 0, TOP_LEVEL + RANKS_ABOVE_LEVEL, "ranks"
        ),
        number("profession_wisdom", "Wisdom modifier, for Profession", *WISDOM, "wisdom"),
        number("profession_other", "Other modifiers to Profession", *OTHER, "other"),
        switch("business", "Five ranks of Knowledge (business)"),
        number("windfalls", "Times that Windfall was taken", 0, 100),
        optional(Field("region", "Where they shop, if not with the rest", read_name)),
        switch("wealth_set_up", "Whether /wealth setup has paid its WBs", stored_as="set_up"),
    ),
    Column("possessions", "Such as Katana; 2 x Radio [PDC 12]", _possessions, _write_possessions),
    *columns_of(Legwork, number("hours", "Hours spent finding and selling", 0, 10**12)),
    *columns_of(
        Occupation,
        number("occupation_points", "Occupation Points rolled", 0, 4, "points"),
        switch("occupation_chosen", "Whether those points are spent", stored_as="chosen"),
        optional(Field("occupation_feat", "The Occupation's feat", read_name, stored_as="feat")),
        names("occupation_skills", "The Occupation's skills", MOST_SKILLS, "skills"),
        number(
            "occupation_profession", "The Occupation's Profession modifier", -3, 2, "profession"
        ),
        number("reputation", "The Occupation's Reputation", 0, 1),
    ),
)
