"""The settings that say what waits for a GM: one for each kind, and a preset for them all."""

from dataclasses import dataclass
from functools import cache

from rules.economy.money import currencies_on
from rules.engine import Action, Books
from rules.records.registry import Registry
from rules.values.fields import Field, Setting
from rules.values.readers import OneOf
from rules.values.settings import APPROVALS, Approval, Hold, Settings, hold_setting, is_on

PRESETS: dict[str, Hold] = {"income": "gains", "everything": "all", "nothing": "none"}
MIXED = "mixed"

_WORDS: dict[Approval, tuple[str, str]] = {
    "setups": ("Character set-ups", "New characters, and changes to what they start with"),
    "levels": ("Levels", "New levels, and skills or feats gained without training"),
    "sales": ("Sales", "Selling loot and belongings"),
    "transfers": ("Gifts and loans", "Whatever passes between characters"),
    "withdrawals": ("Party fund withdrawals", "Taking money or items that the party shares"),
    "investments": ("Investments", "Staking money on a roll, to gain or lose it later"),
    "property": ("Property deals", "Buying, selling and damaging buildings and vehicles"),
    "purchases": ("Purchases", "Buying anything, and activities such as jobs"),
}
"""What each kind is called, and what it covers."""
_NEED_MONEY = ("sales", "withdrawals", "purchases")

_HOLDS = {
    "all": "Always wait for a GM",
    "gains": "Wait for a GM only if someone would get richer",
    "none": "Never wait for a GM",
}
_PRESET_MEANINGS = {
    "income": "Whatever makes someone richer",
    "everything": "Everything",
    "nothing": "Nothing",
}
_PRESET_NEWS = {
    "income": "Whatever makes someone richer now waits for a GM",
    "everything": "Everything now waits for a GM",
    "nothing": "Nothing waits for a GM any more",
}


@dataclass(frozen=True)
class ApprovalSetting(Setting):
    """Says which actions of one kind wait."""

    kind: Approval

    def is_in_play(self, books: Books) -> bool:
        if self.kind in _NEED_MONEY and not currencies_on(books):
            return False
        return any(is_on(books, each) for each in _groups_that_ask(books.registry, self.kind))


class Preset(Setting):
    """Sets every kind at once. It stores nothing of its own."""

    def text(self, books: Books) -> str:
        holds = {each.text(books) for each in approvals_in_play(books)}
        return next((name for name, hold in PRESETS.items() if holds == {hold}), MIXED)

    def write(self, books: Books, text: str) -> None:
        hold = PRESETS[self.field.reader.read(books, text)]
        books.put(books.get(Settings), **{hold_setting(kind): hold for kind in APPROVALS})


def approvals_in_play(books: Books) -> list[ApprovalSetting]:
    return [each for each in APPROVAL_SETTINGS if each.is_in_play(books)]


@cache
def _groups_that_ask(registry: Registry, kind: Approval) -> set[str]:
    actions = registry.tagged(Action).values()
    return {action.group() for action in actions if action.policy.approval == kind}


def _setting_for(kind: Approval) -> ApprovalSetting:
    title, about = _WORDS[kind]
    news = {
        "all": f"{title} now always wait for a GM",
        "gains": f"{title} now wait for a GM if they make someone richer",
        "none": f"{title} no longer wait for a GM",
    }
    field = Field(hold_setting(kind), about, OneOf(_HOLDS))
    return ApprovalSetting(Settings, field, title, news, kind)


PRESET = Preset(
    Settings,
    Field("approvals", "Which of the players' actions need your approval", OneOf(_PRESET_MEANINGS)),
    "What waits for a GM",
    _PRESET_NEWS,
)
APPROVAL_SETTINGS = tuple(map(_setting_for, APPROVALS))
