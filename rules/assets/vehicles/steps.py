"""What every step with a vehicle shares."""

from rules.assets.vehicles.cards import StepNews
from rules.assets.vehicles.records import Scenario, Vehicle, scenario_of
from rules.characters.character import character_in_use, public_name
from rules.engine import Books, Character, Id, Refusal, Terms, Turn, Value


class VehicleStep(Value, frozen=True, kw_only=True, tag_field="is"):
    """With no `character`, it is for whoever presses, so that one card serves the table."""

    character: Id | None = None

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        """Do it, and say what happened."""
        raise NotImplementedError

    def who(self, turn: Turn) -> Character:
        if self.character:
            return turn.acting(self.character, retired=turn.actor.gm)
        if mine := character_in_use(turn.books, turn.actor):
            return turn.acting(mine.id)
        raise Refusal("You have no character in use.", for_typists="Make one in /play.")

    def who_in_public(self, turn: Turn) -> str:
        return public_name(turn.books, self.who(turn).id)

    def require_concerned(self, turn: Turn, vehicle: Vehicle) -> Character | None:
        """Give the character who has a say in this vehicle. A GM needs none."""
        if turn.actor.gm:
            return None
        who = self.who(turn)
        if not vehicle.concerns(who.id):
            raise Refusal(f"Only its owner, a Passenger or a GM can do that with {vehicle.name}.")
        return who


def require_usable(books: Books, vehicle: Vehicle) -> Scenario:
    if vehicle.damaged:
        raise Refusal(f"{vehicle.name} is Damaged, and of no use until it is repaired.")
    scenario = scenario_of(books)
    if not vehicle.is_allowed_in(scenario):
        raise Refusal(f"The GM has not allowed {vehicle.name} in this {scenario.kind} scenario.")
    return scenario


def ask_owner(turn: Turn, vehicle: Vehicle, terms: Terms) -> None:
    """Go on only with the word of the vehicle's owner or a GM. An enemy's is fair game."""
    owner = turn.books.find(Character, vehicle.owner)
    if owner and not owner.hidden:
        turn.ask_consent([owner], terms)
    elif owner or not vehicle.hostile:
        turn.ask_gm("the vehicle is not theirs", terms)
