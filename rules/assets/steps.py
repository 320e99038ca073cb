"""What every step with a vehicle shares."""

from collections.abc import Sequence

from rules.assets.vehicles import Entity, Vehicle
from rules.characters.character import character_in_use, public_name
from rules.engine import Character, Id, Refusal, Section, Terms, Turn, Value

News = Sequence[str | Section]
"""What a step did. A character's own figures go in a section about them."""


class Step(Value, frozen=True, kw_only=True, tag_field="is"):
    """With no `character`, it is for whoever presses, so that one card serves the table."""

    character: Id | None = None

    def take(self, turn: Turn, vehicle: Vehicle) -> News:
        """Do it, and say what happened."""
        raise NotImplementedError

    def who(self, turn: Turn) -> Character:
        if self.character:
            return turn.acting(self.character, retired=turn.actor.gm)
        if mine := character_in_use(turn.books, turn.actor):
            return turn.acting(mine.id)
        raise Refusal("You have no character in use. Start with /character create.")

    def require_part(self, turn: Turn, vehicle: Vehicle) -> str:
        """Leave a friendly vehicle to its owner, its Passengers and the GM. Say who it was."""
        if turn.actor.gm:
            return ""
        who = self.who(turn)
        if not (vehicle.hostile or vehicle.owner == who.id or Entity(who.id) in vehicle.passengers):
            raise Refusal(f"Only its owner, a Passenger or a GM can do that with {vehicle.name}.")
        return f" (declared by {who.name})"

    def who_in_public(self, turn: Turn) -> str:
        return public_name(turn.books, self.who(turn).id)


def is_in_charge(turn: Turn, vehicle: Vehicle) -> bool:
    owner = turn.books.find(Character, vehicle.owner)
    return turn.actor.gm or bool(owner and turn.actor.may_act_for(owner))


def ask_owner(turn: Turn, vehicle: Vehicle, terms: Terms) -> None:
    """Go on only with the word of the vehicle's owner or a GM. An enemy's is fair game."""
    owner = turn.books.find(Character, vehicle.owner)
    if owner and not owner.hidden:
        turn.ask_consent([owner], terms)
    elif owner or not vehicle.hostile:
        turn.ask_gm("the vehicle is not theirs", terms)
