"""The link between Discord's users and the numbers by which a campaign's books know them."""

from collections.abc import Iterable
from typing import NamedTuple

from data.sqlite.writer import Row

SAVE = """
    INSERT INTO people (campaign, number, user, name) VALUES (?, ?, ?, ?)
    ON CONFLICT (campaign, number) DO UPDATE SET name = excluded.name
"""


class User(NamedTuple):
    id: int
    name: str | None = None


class People:
    """A number is handed out on first sight, but saved only with a change that needs it."""

    def __init__(self, rows: Iterable[tuple[int, int | None, str | None]] = ()) -> None:
        self._saved = {number: (user, name) for number, user, name in rows}
        self._numbers = {user: number for number, (user, _) in self._saved.items() if user}
        self._last = max(self._saved, default=0)

    def number(self, user: int) -> int:
        if user not in self._numbers:
            self._last = self._numbers[user] = self._last + 1
        return self._numbers[user]

    def user(self, number: int) -> int | None:
        return self._saved.get(number, (None, None))[0]

    def name(self, number: int) -> str:
        user, name = self._saved.get(number, (None, None))
        return name or (f"user {user}" if user else "someone forgotten")

    def known(self) -> list[User]:
        return [User(user, name) for user, name in self._saved.values() if user]

    def unsaved(self, campaign: int, users: Iterable[User]) -> list[Row]:
        return [(campaign, self.number(user.id), *user) for user in users if self._is_news(user)]

    def saved(self, users: Iterable[User]) -> None:
        self._saved |= {self.number(user.id): user for user in users if self._is_news(user)}

    def forget(self, user: int) -> None:
        self._saved[self._numbers.pop(user)] = (None, None)

    def _is_news(self, user: User) -> bool:
        saved = self._saved.get(self.number(user.id))
        return saved is None or user.name not in (None, saved[1])
