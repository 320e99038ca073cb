"""A character's life: made, put in use, renamed, levelled, paused, retired and handed on."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.campaign.admission import UNTIL_APPROVED, ask_to_join
from rules.campaign.levels import gain_level, level_due, may_take_a_level
from rules.characters.character import InUse, Status, played_by
from rules.characters.naming import claim_name, refuse_catching_name
from rules.economy.charges.payroll import Payroll
from rules.engine import (
    GM_ONLY,
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Name,
    Policy,
    Refusal,
    Report,
    Terms,
    Turn,
    Typed,
)
from rules.features.system import System, concerns_about, systems_of
from rules.text.icons import Icon
from rules.text.names import read_name
from rules.text.refusal import Moot
from rules.text.words import join_words
from rules.values.settings import Level

MOST_PER_PLAYER = 100

_STATUS_NEWS = {
    "active": ("is back in play", "Any wages and training start again."),
    "paused": ("is paused", "No wages or training until they resume."),
    "retired": ("has retired", "They keep all that they own."),
}


class Create(Action, frozen=True, tag="character.create"):
    """Makes a character. Only a GM can make one for someone else, or for no one."""

    policy = Policy("anyone")
    icon = Icon.CHARACTER

    name: Typed
    level: Level
    player: Id | None
    npc: bool = False
    hidden: bool = False

    def run(self, turn: Turn) -> Report:
        self._allow(turn)
        name = read_name(self.name)
        claim_name(turn.books, name)
        made = Character(
            name,
            self.level,
            player=self.player,
            npc=self.npc,
            hidden=self.hidden,
            owner=turn.new_id(),
        )
        made = turn.books.put(made)
        _allow_name(turn, made)
        if self.npc:
            return Report(
                f"{name} joins as an NPC",
                ["Only GMs act for them, and they get no share of the party's pay."],
            )
        put_in_use(turn, made, self.player or turn.actor.person)
        card = Report(f"{name} joins the campaign", tone="good", figure=f"Level {self.level}")
        if request := ask_to_join(turn, made):
            return replace(
                card,
                title=f"{name} asks to join",
                working=[UNTIL_APPROVED],
                tone="waiting",
                status=request.status,
            )
        return card

    def _allow(self, turn: Turn) -> None:
        actor = turn.actor
        if self.npc and self.player:
            raise Refusal("An NPC has no player. Leave one of the two out.")
        if self.hidden and not self.npc:
            raise Refusal("Only an NPC can be hidden. Set npc too.")
        if self.player != actor.person:
            actor.require_gm()
        if not actor.gm and len(played_by(turn.books, actor.person)) >= MOST_PER_PLAYER:
            raise Refusal(f"A player may make {MOST_PER_PLAYER} characters. Ask a GM for more.")


class Use(Action, frozen=True, tag="character.use"):
    """Chooses whom the actor's commands act for when they name no one."""

    policy = UNCHECKED
    icon = Icon.CHARACTER

    character: Id

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        put_in_use(turn, character, turn.actor.person)
        turn.routine = True
        return Report(f"Now playing as {character.name}")


class Rename(Action, frozen=True, tag="character.rename"):
    """Gives a character another name."""

    policy = UNCHECKED
    icon = Icon.CHARACTER

    character: Id
    name: Typed

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character, retired=True)
        name = read_name(self.name)
        claim_name(turn.books, name, character)
        _allow_name(turn, turn.books.put(character, name=name))
        return Report(f"{character.name} is now called {name}")


class SetStatus(Action, frozen=True, tag="character.status"):
    """Pauses, resumes or retires a character. Leaving a debt behind moves it onto someone."""

    policy = Policy("player", "transfers")
    icon = Icon.CHARACTER

    character: Id
    status: Status

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character, retired=self.status != "paused")
        if character.status == self.status:
            raise Refusal(f"{character.name} is already {self.status}.")
        if self.status == "retired":
            _allow_retiring(turn, character)
        changed = turn.books.put(character, status=self.status)
        if character.status == "retired":
            _allow_returning(turn, changed)
        event, effect = _STATUS_NEWS[self.status]
        return Report(f"{character.name} {event}", [effect])


class GainLevel(Action, frozen=True, tag="character.level"):
    """Raises a character by one level, with what each of their systems pays for it."""

    policy = Policy("player", "levels")
    icon = Icon.LEVEL

    character: Id
    level: Level
    """The level asked for, so that two requests for one level do not give two."""
    options: dict[Name, Typed]
    """What was given for the systems' `level_options`."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        if character.level + 1 != self.level:
            raise Refusal(f"{character.name} is level {character.level} by now. Ask again.")
        if not may_take_a_level(turn.books, character):
            problem = f"Levels follow XP here, and {character.name} has too little for the next."
            raise Moot(problem, "levels now follow XP")
        _refuse_stray_options(turn.books, character, self.options)
        is_due = level_due(turn.books, character) is not None
        worth_before = _fortunes(turn.books, character)
        _level, *paid = gain_level(turn, character, self.options)
        worth_after = _fortunes(turn.books, character)
        pays = tuple(worth_after[name] - worth_before[name] for name in worth_after)
        card = Report(f"{character.name} asks for level {self.level}", paid)
        if not is_due:
            turn.ask_gm("only a GM can grant a level", Terms(card, pays))
        return replace(card, title=f"{character.name} reaches level {self.level}", tone="good")


class Assign(Action, frozen=True, tag="character.assign"):
    """Hands a character to a player, or to no one."""

    policy = GM_ONLY
    icon = Icon.CHARACTER

    character: Id
    player: Id | None

    def run(self, turn: Turn) -> Report:
        character = turn.character(self.character, retired=True)
        if character.player == self.player:
            raise Refusal(f"That is who plays {character.name} already.")
        if self.player is None:
            turn.books.put(character, player=None)
            return Report(f"{character.name} has no player", ["Only GMs can act for them now."])
        turn.books.put(character, player=self.player, npc=False, hidden=False, approved=True)
        return Report(
            f"{character.name} has a new player", ["That player can now switch to this character."]
        )


def put_in_use(turn: Turn, character: Character, person: int) -> None:
    turn.books.put(InUse(turn.entry, owner=character.id, key=str(person)))


def _allow_name(turn: Turn, character: Character) -> None:
    if not turn.actor.gm:
        refuse_catching_name(turn.books, character)


def _fortunes(books: Books, character: Character) -> dict[str, int]:
    return {
        system.name: system.fortune.of(books.get(system.fortune_record, character.id))
        for system in systems_of(books, character)
    }


def _refuse_stray_options(books: Books, character: Character, options: Mapping[str, str]) -> None:
    played = systems_of(books, character)
    for system in books.declared(System).values():
        stray = [option.name for option in system.level_options if option.name in options]
        if stray and system not in played:
            no_sheet = f"{character.name} plays no {system.title} sheet"
            raise Refusal(f"{no_sheet}, so leave out {join_words(stray)}.")


def _allow_returning(turn: Turn, character: Character) -> None:
    """The retired pay no rent, so retiring over each cycle's end would otherwise dodge it."""
    terms = Terms(Report(f"{character.name} asks to come out of retirement"))
    if not character.approved:
        turn.ask_gm("they left everything to an heir, or were never approved", terms, kind="setups")
        character = turn.books.put(character, approved=True)
    if Payroll(turn.books).rent(character):
        turn.ask_gm("they paid no rent or upkeep while retired", terms)


def _allow_retiring(turn: Turn, character: Character) -> None:
    if any(concern.is_debt for concern in concerns_about(turn.books, character)):
        card = Report(f"{character.name} asks to retire")
        turn.ask_gm("retiring would leave a debt unpaid", Terms(card))
