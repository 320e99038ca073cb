"""The link between Discord's users and the numbers by which a campaign's books know them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from data.sqlite.writer import SqlRow
from rules.text.names import match_key

LOAD = "SELECT number, user, name FROM people WHERE campaign = ?"
SAVE = """
    INSERT INTO people (campaign, number, user, name) VALUES (?, ?, ?, ?)
    ON CONFLICT (campaign, number) DO UPDATE SET name = excluded.name
"""
# The row stays, or is made, so that the number never goes to anyone else.
ERASE = """
    INSERT INTO people (campaign, number) VALUES (?, ?)
    ON CONFLICT (campaign, number) DO UPDATE SET user = NULL, name = NULL
"""


class User(NamedTuple):
    """A Discord account. Its name is unknown when a roster gave only the id."""

    id: int
    name: str | None = None


UsersByNumber = Mapping[int, User]


class People:
    """A campaign's users, and their numbers.

    A number is handed out on first sight, but saved only with a change that needs it. A user
    whom only a preview names is *pending*: that offer keeps their number for as long as it lasts.
    """

    def __init__(self, rows: Iterable[tuple[int, int | None, str | None]] = ()) -> None:
        self._saved: dict[int, User] = {}
        self._pending: dict[int, UsersByNumber] = {}
        self._numbers: dict[int, int] = {}
        self._named: dict[str, set[int]] = {}
        self._last_number = 0
        for number, user_id, name in rows:
            self._last_number = max(self._last_number, number)
            if user_id:
                self._save(number, User(user_id, name))
                self._numbers[user_id] = number

    def number(self, user_id: int) -> int:
        if user_id not in self._numbers:
            self._last_number += 1
            self._numbers[user_id] = self._last_number
        return self._numbers[user_id]

    def user(self, number: int) -> int | None:
        """Give the Discord id that is saved under a number."""
        user = self._saved.get(number)
        return user.id if user else None

    def alias(self, number: int) -> int:
        return alias_of(self.user(number) or 0)

    def name(self, number: int) -> str:
        user = self.find(number)
        if user is None:
            return "someone forgotten"
        return user.name or f"user {user.id}"

    def find(self, number: int) -> User | None:
        """Look among the saved users, then the pending ones."""
        for users in (self._saved, *self._pending.values()):
            if number in users:
                return users[number]
        return None

    def stored_number(self, user_id: int) -> int | None:
        """Give the number of a saved or pending user, without handing out a new one."""
        number = self._numbers.get(user_id)
        if number is None or self.find(number) is None:
            return None
        return number

    def saved_number(self, user_id: int) -> int | None:
        number = self._numbers.get(user_id)
        return number if number in self._saved else None

    def named(self, key: str) -> set[int]:
        """Give the numbers of the saved users whose name has this `match_key`."""
        return self._named.get(key, set())

    def known(self) -> list[User]:
        return list(self._saved.values())

    def unsaved(self, users: Iterable[User]) -> UsersByNumber:
        """Pick out the users who are new, or have a new name."""
        return {self.number(user.id): user for user in users if self._is_new_or_renamed(user)}

    def mark_saved(self, users: UsersByNumber) -> None:
        for number, user in users.items():
            self._save(number, user)

    def pending_in(self, offer_id: int) -> UsersByNumber:
        return self._pending.get(offer_id, {})

    def pending_without(self, number: int) -> dict[int, UsersByNumber]:
        """For each offer that names a person, give the others that it names."""
        remaining: dict[int, UsersByNumber] = {}
        for offer_id, users in self._pending.items():
            if number in users:
                remaining[offer_id] = {other: users[other] for other in users if other != number}
        return remaining

    def hold_pending(self, offer_id: int, users: UsersByNumber) -> None:
        if users:
            self._pending[offer_id] = users
        for number, user in users.items():
            self._numbers[user.id] = number
            self._last_number = max(self._last_number, number)

    def release_pending(self, offer_id: int) -> None:
        self.release(self._pending.pop(offer_id, {}))

    def release(self, users: UsersByNumber) -> None:
        """Let go of those of these users who are neither saved nor pending."""
        for number, user in users.items():
            if self.find(number) is None:
                del self._numbers[user.id]

    def forget(self, user_id: int) -> None:
        number = self._numbers.pop(user_id, None)
        if number is not None:
            self._unsave(number)
            self._pending.update(self.pending_without(number))

    def _save(self, number: int, user: User) -> None:
        self._unsave(number)
        self._saved[number] = user
        if user.name:
            self._named.setdefault(match_key(user.name), set()).add(number)

    def _unsave(self, number: int) -> None:
        user = self._saved.pop(number, None)
        if user and user.name:
            key = match_key(user.name)
            self._named[key].remove(number)
            if not self._named[key]:
                del self._named[key]

    def _is_new_or_renamed(self, user: User) -> bool:
        saved = self._saved.get(self.number(user.id))
        return saved is None or user.name not in (None, saved.name)


def alias_of(user_id: int) -> int:
    """Stand in for an id in a limit that being forgotten must not reset.

    Python salts a string's hash afresh in each process, so it means nothing outside this one.
    """
    return hash(str(user_id))


def rows(campaign: int, users: UsersByNumber) -> list[SqlRow]:
    return [(campaign, number, user.id, user.name) for number, user in users.items()]
