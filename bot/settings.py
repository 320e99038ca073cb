"""Settings from the environment, or from a `.env` file in the working directory."""

import os
import re
from pathlib import Path
from typing import Annotated

import msgspec
from dotenv import dotenv_values
from platformdirs import user_data_path

Count = Annotated[int, msgspec.Meta(ge=0, le=100_000)]

# Discord refuses a whole message over one link button that is malformed or too long.
_WEB_ADDRESS = re.compile(
    r"https?://([a-z0-9-]+\.)+[a-z0-9-]{2,}(:\d{1,5})?([/?#]\S*)?", re.IGNORECASE
)
_LONGEST_ADDRESS = 512


class Misconfigured(Exception):
    """Says, for whoever hosts the bot, what to put right."""


def _variable(name: str) -> str:
    return "DISCORD_TOKEN" if name == "token" else f"LEDGERDEMAIN_{name.upper()}"


class HostSettings(msgspec.Struct, frozen=True, rename=_variable):
    """The host's choices, which docs/hosting.md explains."""

    token: str = ""
    database: str = str(user_data_path("ledgerdemain", appauthor=False) / "ledgerdemain.db")
    rate_limit: Count = 120
    backup_days: Count = 14
    privacy_policy: str = ""

    def __post_init__(self) -> None:
        address = self.privacy_policy
        if address and not (len(address) <= _LONGEST_ADDRESS and _WEB_ADDRESS.fullmatch(address)):
            raise Misconfigured(
                "LEDGERDEMAIN_PRIVACY_POLICY must be a web address, such as "
                f"https://example.org/privacy, of up to {_LONGEST_ADDRESS} characters."
            )

    @property
    def path(self) -> Path:
        return Path(self.database).expanduser().resolve()

    def __repr__(self) -> str:
        return "HostSettings(…)"  # Never the token.


def load_settings() -> HostSettings:
    try:
        sources = (dotenv_values(".env", encoding="utf-8-sig"), os.environ)
        given = {name: text.strip() for each in sources for name, text in each.items() if text}
        return msgspec.convert(given, HostSettings, strict=False)
    except UnicodeError:
        raise Misconfigured(".env cannot be read. Save it as UTF-8.") from None
    except msgspec.ValidationError as error:
        raise Misconfigured(f"A setting is wrong: {error}.".replace("$.", "")) from None
