"""How each shape that version 2 stored becomes today's.

A step changes a document's fields in place. A record's step is also given each side of the
ledger's patches, which holds only the fields that the entry changed.
"""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import ValidationError, convert

from data.formats.salvage import Document
from rules.engine import Refusal
from rules.points.book import total_worth
from rules.points.notation import read_points
from rules.training.book import XP_PER_IMP
from rules.wealth.readers import Sum

Step = Callable[[Document], None]

_SYSTEMS = ("wealth", "resources", "points", "assets", "training", "coins")


def _list_the_systems_on(settings: Document) -> None:
    """With none off, no one had chosen."""
    match settings:
        case {"systems_off": list(off)}:
            del settings["systems_off"]
            settings["systems_on"] = [name for name in _SYSTEMS if name not in off] if off else []


def _upgrade_settings(settings: Document) -> None:
    """Withdrawals from a fund were held as transfers."""
    _list_the_systems_on(settings)
    if "hold_transfers" in settings:
        settings["hold_withdrawals"] = settings["hold_transfers"]


def _in_system(system: str) -> Step:
    return lambda action: action.update(system=system)


def _whole(number: Any) -> int:
    return convert(number, int)


def _with_money(currency: str, field: str, units_of: Callable[[Any], int] = _whole) -> Step:
    def step(action: Document) -> None:
        amount = action.pop(field, None)
        try:
            action["money"] = {"currency": currency, "units": units_of(amount)}
        except (Refusal, ValidationError):
            action["money"] = amount  # An edited backup's junk, which the decoder refuses.

    return step


def _cents_of(typed_sum: Any) -> int:
    return convert(typed_sum, Sum).cents


def _worth_of(points: Any) -> int:
    return total_worth(read_points(convert(points, str)))


def _spend_points(action: Document) -> None:
    action["typed"] = action.get("cost")
    _with_money("points", "cost", _worth_of)(action)


def _give_balance(action: Document) -> None:
    """Only a gift from an organisation is still Resources' own."""
    if action.get("organisation") is None:
        action.pop("organisation", None)
        action["is"] = "economy.give"
        _with_money("balance", "amount")(action)


def _hand_over_equipment(action: Document) -> None:
    """With no one to take it, it was discarded."""
    action["system"] = "points"
    if action.get("to") is None:
        action.pop("to", None)
        action["is"] = "economy.discard"


def _name_what_was_wanted(pay: Document) -> None:
    """Version 1 kept only the goods. They are asked for again at the price that was shown."""
    match pay.get("wanted"), pay.get("goods"):
        case None, {"cost": int(cost), "becomes": {"name": name} as thing}:
            quantity = thing.get("quantity", 1)
            if isinstance(quantity, int) and quantity > 0:
                pay["wanted"] = {"item": name, "cents": cost // quantity, "quantity": quantity}


def _keep_only_the_price(pay: Document) -> None:
    _name_what_was_wanted(pay)
    match pay:
        case {"goods": {"cost": price} as goods}:
            del pay["goods"]
            pay["price"] = price
            if goods.get("upgrades"):
                pay["upgrade"] = goods


def _date_the_pool(pay: Document) -> None:
    """Version 1 kept no cycle, so the partners are asked again in any but the first."""
    _name_what_was_wanted(pay)
    if pay.get("cycle") is None:
        pay["cycle"] = 1


def _approve_unless_spare(character: Document) -> None:
    """A spare that counted all the same is approved afterwards: see `spares_that_counted`."""
    match character:
        case {"spare": bool(spare)}:
            del character["spare"]
            character["approved"] = not spare


_PROFESSION_CHANGES = {
    "Profession +2": "2",
    "Profession +1": "1",
    "Profession −1": "-1",
    "Profession −2": "-2",
    "Profession −3": "-3",
}
_UNNAMED_FEAT = "A feat that gives +2 to two skills"
_AFTER_A_NAMED_FEAT = " (+2 to two skills)"


def _occupation_value(label: Any) -> Any:
    """An Occupation's choices were stored as their labels."""
    if not isinstance(label, str):
        return label
    if label == _UNNAMED_FEAT or label.endswith(_AFTER_A_NAMED_FEAT):
        return "two_skill"
    return _PROFESSION_CHANGES.get(label, label)


def _choose_by_value(action: Document) -> None:
    match action.pop("early_skills", []), action.pop("late_skills", []):
        case list(early), list(late):
            action["skills"] = early + late
        case junk:
            action["skills"] = junk
    for field in ("feat", "profession"):
        if isinstance(labels := action.get(field), list):
            action[field] = [_occupation_value(each) for each in labels]
    if isinstance(feat := action.pop("two_skill_feat", None), str) and feat != _UNNAMED_FEAT:
        action["two_skill_feat"] = feat.removesuffix(_AFTER_A_NAMED_FEAT)


def _only_roll(action: Document) -> None:
    action.pop("two_skill_feat", None)
    action.pop("menus", None)


def give_options_values(menu: Any) -> None:
    """An option was only a label. The Occupation's two menus of skills now fill one field."""
    match menu:
        case {"action": {"is": "wealth.choose_occupation"} as action, "options": list(labels)}:
            if menu.get("fills") in ("early_skills", "late_skills"):
                menu["fills"] = "skills"
            menu["options"] = [[each, _occupation_value(each)] for each in labels]
            menu["picked"] = action.get(str(menu.get("fills")), [])
        case {"options": list(labels)}:
            menu["options"] = [[each, each] for each in labels]


TRAINING_SHEET = "training.sheet"
EXPERIENCE = "campaign.experience"


def experience_in(sheet: Document) -> Document:
    """Give the fields of the record that now holds what a Training sheet did of XP."""
    fields = {"xp": sheet["xp"]} if "xp" in sheet else {}
    match sheet:
        case {"imp_spent": int(imp)}:
            fields["used"] = imp * XP_PER_IMP
        case {"imp_spent": junk}:
            fields["used"] = junk
    return fields


def split_off(record: Document) -> list[Document]:
    """Give the records that are no longer part of this one. Call it before `upgrade`."""
    if record.get("is") != TRAINING_SHEET:
        return []
    return [{"is": EXPERIENCE, "owner": record.get("owner"), "key": ""} | experience_in(record)]


def _drop_experience(sheet: Document) -> None:
    sheet.pop("xp", None)
    sheet.pop("imp_spent", None)


_WITH_ITEMS = ("wealth", "resources", "coins")

STEPS: dict[str, Step] = {
    **{f"{system}.give_item": _in_system(system) for system in _WITH_ITEMS},
    **{f"{system}.discard": _in_system(system) for system in _WITH_ITEMS},
    "coins.give": _with_money("coins", "units"),
    "coins.spend": _with_money("coins", "units"),
    "points.give": _with_money("points", "amount", _worth_of),
    "points.spend": _spend_points,
    "points.hand_over": _hand_over_equipment,
    "resources.give": _give_balance,
    "wealth.choose_occupation": _choose_by_value,
    "wealth.roll_occupation": _only_roll,
    "wealth.pay": _keep_only_the_price,
    "wealth.pay_from_pool": _date_the_pool,
    "wealth.give": _with_money("wealth", "amount", _cents_of),
    TRAINING_SHEET: _drop_experience,
    "campaign.character": _approve_unless_spare,
    "campaign.schedule": lambda schedule: schedule.pop("leap", None),
    "campaign.settings": _upgrade_settings,
}
"""For a record or an action, by its tag in version 2."""

NEW_TAGS = {
    **{f"{system}.give_item": "economy.give_item" for system in _WITH_ITEMS},
    **{f"{system}.discard": "economy.discard" for system in _WITH_ITEMS},
    **{f"{system}.give": "economy.give" for system in ("wealth", "points", "coins")},
    **{f"{system}.spend": "economy.spend" for system in ("points", "coins")},
    "points.hand_over": "economy.give_item",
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
