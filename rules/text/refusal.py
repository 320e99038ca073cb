"""How a rule says no."""

from rules.text.words import show_number


class Refusal(Exception):
    """Says why nothing was done and what to do next, in words meant for a player."""

    def __init__(self, message: str, *, for_typists: str = "") -> None:
        super().__init__(message)
        self.for_typists = for_typists
        """Advice that names a command. Only a typed command's reply has it: panels have buttons."""


class Moot(Refusal):
    """Events have overtaken the action, so a request for it need wait no longer."""

    def __init__(self, message: str, why: str, *, for_typists: str = "") -> None:
        super().__init__(message, for_typists=for_typists)
        self.why = why
        """For the request's cards. It names no one, since the request may be a secret."""


def require_range(number: int, low: int, high: int, what: str) -> int:
    """Return the number if it is in range. Discord enforces an option's bounds only in its app."""
    if not low <= number <= high:
        bounds = f"{show_number(low)} to {show_number(high)}"
        raise Refusal(f"{what} must be from {bounds}.")
    return number


class FallsThrough(Refusal):
    """What was agreed cannot be done, so its offer ends, and whoever was waiting is told."""

    def __init__(self, why: str) -> None:
        super().__init__(f"Nothing has changed hands, as {why}.")
        self.why = why
        """Everyone who saw the offer may read it."""
