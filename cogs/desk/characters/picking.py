"""Forms that start by asking whom they are for: everyone, parties, characters, users or roles."""

from collections.abc import Sequence
from itertools import islice
from typing import ClassVar

from msgspec.structs import replace

from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Choose, DeskForm, Link, Option, Screen, Step, View, short_id
from cogs.ui.paging import MOST_OPTIONS, Paging, page_links
from rules.characters.character import Party
from rules.characters.groups import Group, listed_in
from rules.characters.naming import EVERYONE, read_group
from rules.characters.players import Players
from rules.characters.standing import everyone
from rules.engine import Books, Character, Refusal
from rules.values.reader import Choice

_PARTY = "party "
_BY_NAME = "name "
_PLAYERS = Question(
    "players", "Or by player or role", Picking("players", least=0, most=MOST_OPTIONS)
)


class PeopleForm(DeskForm, frozen=True, kw_only=True):
    """Where there are more names than a menu holds, it first asks which stretch to list."""

    everyone_is: ClassVar[str] = "All approved characters in play, except NPCs"

    stretch: int = 0
    """Which 25 names the form lists, counted from 1. At 0, that is yet to be chosen."""
    page: int = 0
    """Which 25 stretches are offered."""

    def details(self, view: View) -> Form:
        """Give the title, and up to three more questions."""
        raise NotImplementedError

    def open(self, view: View) -> Step:
        _require_characters(view.books)
        stretches = _Names(view.books, self.everyone_is).stretches
        if self.stretch or stretches == 1:
            return self.form(view)
        return self._which_stretch(view, Paging(stretches, MOST_OPTIONS, self.page))

    def form(self, view: View) -> Form:
        """Players and roles are offered only where one menu cannot list every name."""
        names = _Names(view.books, self.everyone_is)
        others = [_PLAYERS] if names.stretches > 1 else []
        picking = Picking(names.stretch(self.stretch), least=0 if others else 1, most=MOST_OPTIONS)
        details = self.details(view)
        return Form(details.title, [Question("who", "Who", picking), *others, *details.questions])

    def _which_stretch(self, view: View, paging: Paging) -> Screen:
        names = _Names(view.books, self.everyone_is)
        options = [
            Option(names.span(number), replace(self, stretch=number, page=0))
            for number in paging.cut(range(1, paging.total + 1))
        ]
        line = "Who is it for? To pick characters by name, choose their part of the alphabet."
        groups = Link("Everyone, a party or players", replace(self, stretch=1, page=0), "primary")
        return Screen(
            self.details(view).title,
            paging.caption,
            [line],
            menus=[Choose("Names from…", options)],
            links=[groups, *page_links(paging, lambda page: replace(self, page=page))],
        )


class _Names:
    """Everyone, then the parties, then the characters, as one long list."""

    def __init__(self, books: Books, everyone_is: str) -> None:
        self._books = books
        self._groups = [Choice("Everyone", EVERYONE, everyone_is)]
        self._groups += map(_party_choice, books.owned(Party))
        self._total = len(self._groups) + count_characters(books)
        self.stretches = Paging(self._total, MOST_OPTIONS, 0).pages

    def stretch(self, number: int) -> list[Choice]:
        return self._slice(Paging(self._total, MOST_OPTIONS, number - 1).start, MOST_OPTIONS)

    def span(self, number: int) -> str:
        """Name a stretch by its first and last."""
        (first,) = self._slice((number - 1) * MOST_OPTIONS, 1)
        (last,) = self._slice(min(number * MOST_OPTIONS, self._total) - 1, 1)
        return f"{first.label[:45]} to {last.label[:45]}"

    def _slice(self, start: int, count: int) -> list[Choice]:
        groups = self._groups[start : start + count]
        first = max(0, start - len(self._groups))
        characters = characters_from(self._books, first, count - len(groups))
        return [*groups, *map(_character_choice, characters)]


def ask_who_alone(books: Books, label: str) -> Question:
    """For a form with room for one such question. More names than a menu holds are typed."""
    _require_characters(books)
    names = _Names(books, PeopleForm.everyone_is)
    if names.stretches == 1:
        return Question("who", label, Picking(names.stretch(1), most=MOST_OPTIONS))
    return Question("names", label, Typing(longest=1000), "Names with commas, a party, or everyone")


def character_ids_given(books: Books, answers: Answers) -> tuple[int, ...]:
    """Read the answer to `ask_who_alone`."""
    if names := answers.text("names"):
        return tuple(each.id for each in read_group(books, names, Players()))
    return character_ids_picked(books, answers)


def _require_characters(books: Books) -> None:
    if not count_characters(books):
        raise Refusal("There are no characters yet. Add one first.")


def count_characters(books: Books) -> int:
    return books.count_saved(Character, _BY_NAME)


def characters_from(books: Books, start: int, count: int) -> list[Character]:
    """Give a stretch of them in order of name, at the same cost however many there are."""
    return list(islice(books.saved_starting(Character, _BY_NAME, start), count))


def group_picked(books: Books, answers: Answers) -> Group:
    """Give what was picked as it was named, so that it can follow a party's changes."""
    picked: Sequence[str] = [*answers.values("who"), *answers.values(_PLAYERS.name)]
    if not picked:
        raise Refusal("No one was picked. Choose who it is for.")
    characters = dict.fromkeys(int(each) for each in picked if each.isdecimal())
    parties = [each.removeprefix(_PARTY) for each in picked if each.startswith(_PARTY)]
    keys = tuple(party_at(books, each).key for each in parties)
    return Group(tuple(characters), keys, EVERYONE in picked)


def character_ids_picked(books: Books, answers: Answers) -> tuple[int, ...]:
    group = group_picked(books, answers)
    ids = {each for each in listed_in(books, group) if books.find(Character, each)}
    if group.everyone:
        ids.update(each.id for each in everyone(books))
    if not ids:
        raise Refusal("No character is among those. Pick someone by name.")
    return tuple(sorted(ids))


def party_at(books: Books, address: str) -> Party:
    gone = "That party has been removed."
    return with_short_id(address, books.owned(Party), lambda party: party.key, gone)


def _party_choice(party: Party) -> Choice:
    return Choice(party.name, _PARTY + short_id(party.key), f"A party of {len(party.members):,}")


def _character_choice(character: Character) -> Choice:
    notes = ["NPC"] if character.is_private else []
    if character.status != "active":
        notes.append(character.status.capitalize())
    if not (character.approved or character.status == "retired"):
        notes.append("Not approved yet")
    return Choice(character.name, str(character.id), " · ".join(notes))
