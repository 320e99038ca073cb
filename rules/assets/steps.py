"""What every step with a vehicle shares."""

from collections.abc import Sequence

from rules.assets.vehicles import Entity, Vehicle
from rules.core import Character, Id, Refusal, Turn, Value
from rules.core.characters import character_in_use


class Step(Value, frozen=True, kw_only=True, tag_field="is"):
    """With no `character`, it is for whoever presses, so that one card serves the table."""

    character: Id | None = None

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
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
