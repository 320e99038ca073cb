"""Settings from the environment, or from a `.env` file in the working directory."""

import os
from pathlib import Path
from typing import Annotated

import msgspec
from dotenv import dotenv_values
from platformdirs import user_data_path

Count = Annotated[int, msgspec.Meta(ge=0, le=100_000)]


class Misconfigured(Exception):
    """Says, for whoever hosts the bot, what to put right."""


def _variable(name: str) -> str:
    return "DISCORD_TOKEN" if name == "token" else f"LEDGERDEMAIN_{name.upper()}"


class Settings(msgspec.Struct, frozen=True, rename=_variable):
    token: str = ""
    database: str = str(user_data_path("ledgerdemain", appauthor=False) / "ledgerdemain.db")
    rate_limit: Count = 120
    backup_days: Count = 14

    @property
    def path(self) -> Path:
        return Path(self.database).expanduser()

    def __repr__(self) -> str:
        return "Settings(…)"  # Never the token.


def load_settings() -> Settings:
    values = {
        **dotenv_values(".env", encoding="utf-8-sig"),
        **{k: v for k, v in os.environ.items() if v},
    }
    try:
        return msgspec.convert(
            {k: v.strip() for k, v in values.items() if v}, Settings, strict=False
        )
    except msgspec.ValidationError as error:
        raise Misconfigured(f"A setting is wrong: {error}.".replace("$.", "")) from None
