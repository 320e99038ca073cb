"""The settings that say what waits for a GM: one for each kind, and a preset for them all."""

from rules.engine import Books
from rules.values.fields import Field, Setting
from rules.values.readers import OneOf
from rules.values.settings import APPROVALS, Approval, Hold, Settings, hold_setting

PRESETS: dict[str, Hold] = {"income": "gains", "everything": "all", "nothing": "none"}
MIXED = "mixed"

COVERS: dict[Approval, str] = {
    "setups": "set-ups and corrections to them",
    "levels": "levels, feats and ranks",
    "sales": "sales of goods",
    "transfers": "gifts and loans",
    "withdrawals": "draws on a fund or a stash",
    "investments": "investments",
    "property": "dealings in Holdings and Vehicles",
    "purchases": "purchases",
}

_HOLDS = {"all": "All of them", "gains": "Those that make someone richer", "none": "None of them"}
_PRESET_MEANINGS = {
    "income": "Whatever makes someone richer",
    "everything": "Everything",
    "nothing": "Nothing",
}


class Preset(Setting):
    """Sets every kind at once. It stores nothing of its own."""

    def text(self, books: Books) -> str:
        holds = {books.get(Settings).hold(kind) for kind in APPROVALS}
        return next((name for name, hold in PRESETS.items() if holds == {hold}), MIXED)

    def write(self, books: Books, text: str) -> None:
        hold = PRESETS[self.field.reader.read(books, text)]
        books.put(books.get(Settings), **{hold_setting(kind): hold for kind in APPROVALS})


def _setting_for(kind: Approval) -> Setting:
    about = f"Which {COVERS[kind]} wait for a GM"
    return Setting(Settings, Field(hold_setting(kind), about, OneOf(_HOLDS)))


APPROVAL_SETTINGS = (
    Preset(
        Settings,
        Field("approvals", "What waits for a GM, for every kind at once", OneOf(_PRESET_MEANINGS)),
    ),
    *map(_setting_for, APPROVALS),
)
