"""A GM's no. It changes nothing, but is an entry, so that it is kept with its reason."""

from rules.core import Action, Character, Id, Policy, Report, Turn, Typed


class Deny(Action, frozen=True, tag="gm.deny"):
    """What a request's Deny button runs."""

    policy = Policy("gm", seen_by="everyone")
    always_recorded = True
    irreversible = "A denial changed nothing. The player can ask again."

    request: Typed
    """Its title."""
    characters: tuple[Id, ...] = ()

    def run(self, turn: Turn) -> Report:
        turn.involved.update(each for each in self.characters if turn.books.find(Character, each))
        return Report(f"Denied: {self.request}", ["Nothing has changed."], tone="bad")
