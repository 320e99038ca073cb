"""How each shape that version 2 stored becomes today's.

A step changes a document's fields in place. A record's step is also given each side of the
ledger's patches, which holds only the fields that the entry changed.
"""

from collections.abc import Callable, Collection
from typing import Any

from data.formats.salvage import Document

Step = Callable[[Document], None]

_SYSTEMS = ("wealth", "resources", "points", "assets", "training", "coins")


def _without(*names: str) -> Step:
    def step(fields: Document) -> None:
        for name in names:
            fields.pop(name, None)

    return step


def _list_the_systems_on(settings: Document) -> None:
    """With none off, no one had chosen."""
    match settings:
        case {"systems_off": list(off)}:
            del settings["systems_off"]
            settings["systems_on"] = [name for name in _SYSTEMS if name not in off] if off else []


STEPS: dict[str, Step] = {
    "campaign.schedule": _without("leap"),
    "campaign.settings": _list_the_systems_on,
}
"""For a record or an action, by its tag in version 2."""

NEW_TAGS = {
    "campaign.resume_schedule": "campaign.pass_over",  # It too only moved the next date.
}
"""What a record or an action is called today. An old tag is never used for anything else."""


def upgrade(value: Any) -> None:
    """Upgrade every record and action in a document, the innermost first."""
    if isinstance(value, list):
        for item in value:
            upgrade(item)
    if isinstance(value, dict):
        upgrade(list(value.values()))
        if isinstance(tag := value.get("is"), str):
            value["is"] = new_tag(tag)
            upgrade_fields(tag, value)


def upgrade_fields(tag: str, fields: Document | None) -> None:
    if fields and tag in STEPS:
        STEPS[tag](fields)


def new_tag(tag: str) -> str:
    return NEW_TAGS.get(tag, tag)


def spell_out_systems(before: Document, after: Document, on: Collection[str]) -> None:
    """Put whole lists in a patch of the settings, given the systems that were on before it.

    It names only those that came and went, by their places among the systems that were off.
    """
    match before, after:
        case {"systems_off": dict(came_on)}, {"systems_off": dict(went_off)}:
            off = [name for name in _SYSTEMS if on and name not in on]
            still_off = [name for name in off if name not in came_on.values()]
            before["systems_off"] = off
            after["systems_off"] = [*still_off, *went_off.values()]
