"""Who is on the stand-in's servers, and where they type."""

from dataclasses import dataclass

from tests.support.limits import Json

APP, GUILD, CHANNEL = 900 << 22, 901 << 22, 902 << 22
ADMINISTRATOR, MEMBER = (1 << 50) - 1, 0x400 | 0x800 | 0x4000 | 0x8000 | 0x10000 | 1 << 31 | 1 << 38
STAMP = "2026-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class Person:
    """A member of one server, typing in one channel."""

    id: int
    name: str
    admin: bool = False
    guild: int = GUILD
    channel: int = CHANNEL
    roles: tuple[int, ...] = ()
    thread_of: int | None = None

    def user(self) -> Json:
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def member(self) -> Json:
        return {
            "user": self.user(),
            "roles": [str(role) for role in self.roles],
            "joined_at": STAMP,
            "flags": 0,
            "permissions": str(ADMINISTRATOR if self.admin else MEMBER),
        }

    def place(self) -> Json:
        place = {"id": str(self.channel), "guild_id": str(self.guild), "name": "table"}
        if self.thread_of is None:
            return place | {"type": 0, "position": 0, "permission_overwrites": []}
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP}
        return place | {
            "type": 11,
            "parent_id": str(self.thread_of),
            "owner_id": str(self.id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": metadata,
        }


BOT = Person(APP, "bot")
GM = Person(1001 << 22, "gm", admin=True)
ANA, BEN = Person(1002 << 22, "ana"), Person(1003 << 22, "ben")
