"""A character's life: made, put in use, renamed, levelled, paused, retired and handed on."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from rules.core import Action, Character, Refusal, Report, Turn
from rules.core.characters import TOP_LEVEL, InUse, claim_name, played_by
from rules.core.refusal import require_range
from rules.core.words import join_words, read_name
from rules.systems import SYSTEMS, systems_of, systems_on

MOST_PER_PLAYER = 100


class Create(Action, frozen=True, tag="character.create"):
    name: str
    level: int
    player: int | None
    npc: bool = False

    def run(self, turn: Turn) -> Report:
        if self.player != turn.actor.person:
            turn.actor.require_gm()
        if not turn.actor.gm and len(played_by(turn.books, turn.actor.person)) >= MOST_PER_PLAYER:
            raise Refusal(f"A player may make {MOST_PER_PLAYER} characters. Ask a GM for more.")
        name, level = read_name(self.name), require_range(self.level, 1, TOP_LEVEL, "The level")
        claim_name(turn.books, name)
        made = turn.books.put(
            Character(name, level, player=self.player, npc=self.npc, owner=turn.new_id())
        )
        turn.books.put(InUse(turn.entry, owner=made.id, key=str(self.player or turn.actor.person)))
        setups = join_words((f"/{system.name} setup" for system in systems_on(turn.books)), "or")
        lines = [f"Level {level}, and now in use.", f"Next, set up a sheet: {setups}."]
        return Report(f"{name} joins the campaign", lines, tone="good")


class Use(Action, frozen=True, tag="character.use"):
    character: int

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        turn.books.put(InUse(turn.entry, owner=character.id, key=str(turn.actor.person)))
        return Report(f"{character.name} is in use", ["Commands that name no one act for them."])


class Rename(Action, frozen=True, tag="character.rename"):
    character: int
    name: str

    def run(self, turn: Turn) -> Report:
        character, name = turn.acting(self.character, retired=True), read_name(self.name)
        claim_name(turn.books, name, character)
        turn.books.put(character, name=name)
        return Report(f"{name} has a new name", [f"{character.name} → {name}"])


class SetStatus(Action, frozen=True, tag="character.status"):
    character: int
    status: Literal["active", "paused", "retired"]

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character, retired=self.status != "paused")
        if character.status == self.status:
            raise Refusal(f"{character.name} is already {self.status}.")
        if self.status == "retired":
            _allow_retiring(turn, character)
        turn.books.put(character, status=self.status)
        effect = (
            "They take part in cycles and passing days again."
            if self.status == "active"
            else "They sit out cycles and passing days until /character resume."
        )
        return Report(f"{character.name} is {self.status}", [effect])


class GainLevel(Action, frozen=True, tag="character.level"):
    character: int
    level: int
    """The level asked for, so that two requests for one level do not give two."""
    options: dict[str, str]

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        if character.level + 1 != self.level:
            raise Refusal(f"{character.name} is level {character.level} by now. Ask again.")
        _refuse_stray_options(turn, character, self.options)
        lines = list(gain_level(turn, character, self.options))
        terms = Report(f"{character.name} asks for level {self.level}", lines)
        turn.ask_gm("a level makes value", terms)
        return Report(f"{character.name} reaches level {self.level}", lines, tone="good")


class Assign(Action, frozen=True, tag="character.assign"):
    gm_only: ClassVar[bool] = True

    character: int
    player: int | None

    def run(self, turn: Turn) -> Report:
        character = turn.character(self.character, retired=True)
        if character.player == self.player:
            raise Refusal(f"That is who plays {character.name} already.")
        turn.books.put(character, player=self.player, npc=character.npc and self.player is None)
        if self.player is None:
            return Report(f"{character.name} has no player", ["Only GMs can act for them now."])
        return Report(f"{character.name} has a new player", ["/character use puts them in use."])


def gain_level(turn: Turn, character: Character, options: Mapping[str, str]) -> Iterator[str]:
    level = require_range(character.level + 1, 1, TOP_LEVEL, "The level")
    risen = turn.books.put(character, level=level)
    yield f"Level {character.level} → {level}"
    for system in systems_of(turn.books, risen):
        yield from system.gain_level(turn, risen, options)


def _refuse_stray_options(turn: Turn, character: Character, options: Mapping[str, str]) -> None:
    played = systems_of(turn.books, character)
    for system in SYSTEMS:
        if system not in played and (stray := options.keys() & system.level_options.keys()):
            sheet = f"{character.name} plays no {system.title} sheet"
            raise Refusal(f"{sheet}, so leave out {join_words(sorted(stray))}.")


def _allow_retiring(turn: Turn, character: Character) -> None:
    if any(system.in_debt(turn.books, character) for system in systems_of(turn.books, character)):
        turn.ask_gm(
            "retiring would leave a debt unpaid", Report(f"{character.name} asks to retire")
        )
