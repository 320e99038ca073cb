"""Older stored shapes, read as today's. Only this and `version_2` know what they looked like.

The ledger cannot be rewritten, so its rows keep their version, and come through here whenever they
are read. Records and offers come through once, in a migration or from a backup.

Version 1 restored edited backups without checking their values. What a database holds of those is
salvaged, the same way in its records and in its ledger. A backup that holds one is refused.
"""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from data.formats import codec, version_2
from data.formats.salvage import Document, as_record, salvaged
from rules.campaign.approvals import PRESETS
from rules.engine import Action, Record, Refusal
from rules.engine.entries import Entry
from rules.engine.offers import Offer
from rules.records.patches import Patch, patch_for
from rules.records.records import CAMPAIGN, Change, Ref
from rules.records.stored import Json
from rules.systems import REGISTRY
from rules.values.settings import APPROVALS, Settings, hold_setting

VERSION = 3
"""Of the database, and of a backup."""

log = logging.getLogger(__name__)

_SALVAGED = "The %s of owner %s held values that no play gives. The upgrade reset those in: %s"

_decode_document = codec.decoder_for(Document)
_decode_pairs = codec.decoder_for(list[tuple[Document | None, Document | None]])


def read_record(text: Json, version: int) -> list[Record]:
    """Give the records, perhaps several, that one stored record has become."""
    if version == 1:
        return list(_read_records_from_1(_decode_document(text), salvage=False).values())
    if version == 2:
        documents = _records_from_2([_decode_document(text)])
        return [as_record(each) for each in documents]
    return [codec.decode_record(text)]


def read_entry(text: Json, version: int, owners: set[int], npcs: set[int]) -> Entry:
    """Version 1 had no secrets. An entry whose characters are all NPCs becomes one."""
    entry = codec.decode_entry(text)
    characters = owners - {CAMPAIGN}
    if version == 1 and characters and characters <= npcs and not was_for_the_table(entry.kind):
        entry = replace(entry, secret=True)
    return replace(entry, kind=version_2.new_tag(entry.kind))


def read_action(text: Json, version: int) -> Action:
    if version == 1:
        text = codec.encode(_action_from_1(_decode_document(text)))
    if version <= 2:
        text = _from_2(text)
    return codec.decode_action(text)


def read_offer(text: Json, version: int) -> Offer:
    if version == 1:
        text = offer_from_1(text)
    if version <= 2:
        text = offer_from_2(text)
    return codec.decode_offer(text)


class PatchReader:
    """Reads the changes in one campaign's ledger.

    Any part can be read alone, unless it `follows_on`. The reader must then have been given every
    earlier change of the settings, in order.
    """

    def __init__(self, *, salvage: bool = False) -> None:
        self._salvage = salvage
        self._systems_on: Sequence[str] = ()

    @staticmethod
    def follows_on(text: str, version: int) -> bool:
        return version == 2 and '"systems_off":{' in text

    def read(self, text: Json, version: int) -> Sequence[Patch]:
        if version == 1:
            return [self._from_1(change) for change in _changes_from_1(text, salvage=self._salvage)]
        if version == 2:
            patches = codec.decode_patches(text)
            split_off = [each for patch in patches for each in _patches_split_off(patch)]
            return [*map(self._from_2, patches), *split_off]
        return codec.decode_patches(text)

    def _from_1(self, change: Change) -> Patch:
        if isinstance(change.after, Settings):
            self._systems_on = change.after.systems_on
        return patch_for(change)

    def _from_2(self, patch: Patch) -> Patch:
        version_2.spell_out_systems(patch.before or {}, patch.after or {}, self._systems_on)
        version_2.upgrade_fields(patch.kind, patch.before)
        version_2.upgrade_fields(patch.kind, patch.after)
        match patch.after:
            case {"systems_on": list(chosen)}:
                self._systems_on = chosen
        return replace(patch, kind=version_2.new_tag(patch.kind))


def records_from_1(text: Json) -> str:
    """Rewrite a record as a list of those that version 2 would have stored."""
    return codec.encode(_records_from_1(_decode_document(text)))


def record_from_2(text: Json) -> str:
    """Rewrite a record. It refuses nothing, so that one campaign stops no migration."""
    stored = _decode_document(_from_2(text))
    kept = salvaged(stored)
    if lost := [name for name in stored if stored[name] != kept.get(name)]:
        log.warning(_SALVAGED, stored["is"], stored.get("owner"), ", ".join(lost))
    return codec.encode(kept)


def split_off_in_2(text: Json) -> str:
    """List the records that are no longer part of this one."""
    return codec.encode(version_2.split_off(_decode_document(text)))


def offer_from_2(text: Json) -> str:
    offer = _decode_document(text)
    match offer:
        case {"controls": [{"action": {"is": "shop.buy_basket"}} as buy, empty, _]}:
            offer["controls"] = [buy, empty]  # Things are now taken out on the basket's page.
    version_2.upgrade(offer)
    for control in _controls_of(offer):
        version_2.give_options_values(control)
    if "grants" in offer:
        offer["consents"] = offer.pop("grants")
    return codec.encode(offer)


def offer_from_1(text: Json) -> str:
    offer = _decode_document(text)
    for control in _controls_of(offer):
        match control:
            case {"action": dict(action)}:
                control["action"] = _action_from_1(action)
    match offer:
        case {"live": True, "controls": [{"action": {"is": "assets.play", "vehicle": key}}, *_]}:
            offer["slot"] = f"vehicle {key}"  # So that the vehicle's next card closes this one.
    return codec.encode(offer)


def was_for_the_table(kind: str) -> bool:
    """Tell the kinds of entry that stay public even where they concern only NPCs."""
    action = REGISTRY.tagged(Action).get(version_2.new_tag(kind))
    return action is not None and action.policy.seen_by != "involved" and kind != "gm.undo"


FOR_MIGRATIONS = (
    was_for_the_table,
    records_from_1,
    offer_from_1,
    split_off_in_2,
    record_from_2,
    offer_from_2,
)
"""What a migration's SQL can call, by name."""


def _controls_of(offer: Document) -> list[Any]:
    """An edited backup may hold anything there, which the decoder then refuses."""
    controls = offer.get("controls")
    return controls if isinstance(controls, list) else []


def _from_2(text: Json) -> str:
    document = _decode_document(text)
    version_2.upgrade(document)
    return codec.encode(document)


def _records_from_2(records: list[Document]) -> list[Document]:
    records = [*records, *(each for record in records for each in version_2.split_off(record))]
    version_2.upgrade(records)
    return records


def _patches_split_off(patch: Patch) -> list[Patch]:
    """A record that was part of another comes and goes with it."""
    if patch.kind != version_2.TRAINING_SHEET:
        return []
    before, after = (side and version_2.experience_in(side) for side in (patch.before, patch.after))
    return [Patch(version_2.EXPERIENCE, "", before, after)]


def _changes_from_1(text: Json, *, salvage: bool) -> Iterator[Change]:
    """Version 1 kept the whole of each record, before and after."""
    for old, new in _decode_pairs(text):
        before = _read_records_from_1(old, salvage=salvage) if old else {}
        after = _read_records_from_1(new, salvage=salvage) if new else {}
        for ref in before | after:
            yield Change(before.get(ref), after.get(ref))


def _read_records_from_1(document: Document, *, salvage: bool) -> dict[Ref, Record]:
    documents = _records_from_2(_records_from_1(document))
    records = (_decode(each, salvage=salvage) for each in documents)
    return {record.ref: record for record in records}


def _decode(record: Document, *, salvage: bool) -> Record:
    try:
        return as_record(record)
    except Refusal:
        if not salvage:
            raise
    return as_record(salvaged(record))


def _records_from_1(record: Document) -> list[Document]:
    if record.get("is") == "points.settings" and record.get("starting_xp") is None:
        record.pop("starting_xp", None)  # Having no limit was the default, so it takes today's.
    if record.get("is") == "campaign.character" and record.pop("organisation", False):
        return [record, {"is": "resources.organisation", "owner": record.get("owner"), "key": ""}]
    if record.get("is") == "campaign.settings":
        return [_settings_from_1(record)]
    return [record]


def _settings_from_1(settings: Document) -> Document:
    if settings.get("starting_level") is None:
        settings.pop("starting_level", None)  # It was the default, so it takes the new one.
    match settings:
        case {"systems_off": [_, *_] as off}:  # Whoever chose their systems did not choose Coins.
            settings["systems_off"] = [*off, "coins"]
    preset = str(settings.pop("approvals", "income"))
    hold = PRESETS.get(preset, preset)
    return settings | {hold_setting(kind): hold for kind in APPROVALS}


def _action_from_1(action: Document) -> Document:
    match action.get("is"):
        case "cycle.advance":
            duty = action.pop("duty", "")
            action["options"] = {"duty": duty} if duty else {}
            action["chosen"] = action.pop("on_duty", None)
        case "gm.undo":
            action["agreed"] = ""  # It previewed whole sheets going back, so it previews again.
    return action
