"""Every value of a character, by name: the roster's columns, which `/gm set` also takes."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from rules.campaign.levels import behind_their_xp
from rules.characters.character import character_by_id
from rules.characters.experience import XP, Experience, xp_of
from rules.characters.naming import claim_name
from rules.economy.money import Currency
from rules.engine import (
    GM_ONLY,
    Action,
    Books,
    Character,
    Id,
    Refusal,
    Report,
    Section,
    Turn,
    Typed,
)
from rules.engine.readings import ask_which_reading
from rules.features.columns import Column, columns_of
from rules.features.feature import Feature
from rules.features.system import System, features_on, shared_features, systems_on
from rules.records.registry import Registry
from rules.text.facts import list_change
from rules.text.icons import Icon
from rules.text.lists import NONE
from rules.text.names import find_named, match_key, read_name, unknown_name
from rules.text.words import capitalised, column_words, join_words, true_phrases
from rules.values.fields import choice, number, switch
from rules.values.settings import TOP_LEVEL


def _rename(turn: Turn, character: Character, text: str) -> None:
    name = read_name(text)
    claim_name(turn.books, name, character)
    turn.books.put(character, name=name)


def _show_xp(books: Books, character: Character) -> str:
    return str(xp_of(books, character.id))


def _set_xp(turn: Turn, character: Character, text: str) -> None:
    turn.books.put(turn.books.get(Experience, character.id), xp=XP.read(turn.books, text))


NAME = Column("name", "The character's name", lambda _, character: character.name, _rename)
SHARED_COLUMNS = (
    *columns_of(
        Character,
        number("level", "Level, without the rewards of gaining it", 1, TOP_LEVEL),
        choice("status", "active, paused or retired", "active", "paused", "retired"),
        switch("npc", "Whether they are a GM's character, with no share of the party's pay"),
        switch("hidden", "Whether only GMs know that they exist"),
        switch("approved", "Whether they share in the party's pay and funds"),
    ),
    Column("xp", "XP, with no level gained for it", _show_xp, _set_xp, reader=XP),
)


class CellChange(NamedTuple):
    """One of a character's values before and after, as a roster's cell has it."""

    column: str
    before: str
    after: str

    def in_public(self, brief: str, purses: Collection[str]) -> str:
        """Even what moved would tell what a purse held, to anyone who knew the new figure."""
        return f"{self.column} set" if self.column in purses else brief

    def as_sentence(self) -> str:
        """Tell it as an event. Of a list, only what came and went is told."""
        words = column_words(self.column)
        before, after = Counter(_listed(self.before)), Counter(_listed(self.after))
        if not before & after:
            was = f", from {self.before}" if self.before else ""
            return f"{capitalised(words)} set to {self.after or NONE}{was}."
        come = list((after - before).elements())
        gone = list((before - after).elements())
        told = {
            f"{join_words(come)} added to {words}.": come,
            f"{join_words(gone)} taken from {words}.": gone,
        }
        return " ".join(true_phrases(told)) or f"{capitalised(words)} put in another order."

    def in_brief(self, *, is_new: bool = False) -> str:
        """Leave out what stayed in a list, and the defaults that someone new never had."""
        label = self.column.replace("_", " ")
        if is_new or not self.before:
            return f"{label}: {self.after or NONE}"
        return f"{label}: {list_change(_listed(self.before), _listed(self.after))}"


def purse_columns(books: Books) -> set[str]:
    """Name those that tell what is held or owed."""
    own = {name for name, column in books.defined(Column).items() if column.is_purse}
    return own | _purse_columns(books.registry)


@cache
def _purse_columns(registry: Registry) -> set[str]:
    features = registry.all(Feature).values()
    return {*registry.all(Currency), *(name for each in features for name in each.purse_columns)}


def _listed(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(";") if part.strip()]


class SetValue(Action, frozen=True, tag="gm.set"):
    """Overrides one of a character's values, as a roster's cell would."""

    policy = GM_ONLY
    icon = Icon.SETTINGS

    character: Id
    column: Typed
    value: Typed

    def run(self, turn: Turn) -> Report:
        character = turn.character(self.character, retired=True)
        column = column_called(turn.books, self.column)
        readings = column.doubts(self.value)
        ask_which_reading(turn, "Set", self.value, readings, lambda text: replace(self, value=text))
        change = write_cell(turn, character.id, column, self.value)
        if change is None:
            raise Refusal(f"That is {character.name}'s {column.name} already.")
        title = f"Correction for {character.name}"
        if column.name not in purse_columns(turn.books):
            due = behind_their_xp(turn.books, [character])
            return Report(title, [change.as_sentence()], working=list(due))
        figures = Section(character.name, [change.as_sentence()], character.id, private=True)
        return Report(title, [f"{capitalised(column_words(column.name))} set by hand."], [figures])


def column_called(books: Books, name: str) -> Column:
    name = other_column_names(books).get(match_key(name), name)
    if column := find_named(name, [NAME, *books.declared(Column).values()], attrgetter("name")):
        return column
    advice = "Pick a suggestion; for the player, use /gm assign."
    raise unknown_name(
        "field called", name, [each.name for each in columns_on(books)], for_typists=advice
    )


def columns_on(books: Books) -> list[Column]:
    declared = (column for each in features_on(books) for column in each.columns)
    return [NAME, *declared, *books.defined(Column).values()]


def other_column_names(books: Books) -> dict[str, str]:
    """Give each name that a column is also called by, with the column's own."""
    columns = columns_on(books)
    taken = {"", *(each.name for each in columns)}
    return {each.also_called: each.name for each in columns if each.also_called not in taken}


def columns_in_use(books: Books) -> list[Column]:
    """List the columns of each system that is on, or that still holds sheets."""
    columns = [column for each in shared_features(books) for column in each.columns]
    on = systems_on(books)
    for system in books.declared(System).values():
        if system in on or books.has_any(system.sheet):
            columns += system.columns
    return [*columns, *books.defined(Column).values()]


def write_cell(turn: Turn, character: int, column: Column, text: str) -> CellChange | None:
    """Set one value, and give the change. Text that means the same as before writes nothing."""
    books = turn.books
    who = character_by_id(books, character)
    before = column.text(books, who)
    if text == before:
        return None
    mark = books.mark()
    try:  # Not `all_or_nothing`, whose cost shows when it runs for every cell of a roster.
        column.write(turn, who, text)
    except Refusal:
        books.rewind(mark)
        raise
    after = column.text(books, character_by_id(books, character))
    if after == before:
        books.rewind(mark)
        return None
    return CellChange(column.name, before, after)
