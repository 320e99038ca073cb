"""What start-up refuses."""

import pytest

import rules
from rules.campaign.feature import Management
from rules.coins.sheet import CoinsSheet
from rules.economy.feature import Economy
from rules.engine import UNCHECKED, Action, Books, Record, Sheet
from rules.features.assembly import assemble, stored_in
from rules.features.columns import Column
from rules.features.feature import Award
from rules.features.system import CommandOption, Fortune, System, systems_on
from rules.records.registry import Misdeclared
from rules.systems import REGISTRY, SYSTEMS
from rules.values.fields import Setting, switch
from tests.support.desk import GM


class ShellSheet(Sheet, frozen=True, tag="shells.sheet"):
    lucky: bool = False


class Untagged(Record, frozen=True):
    pass


class Impostor(Record, frozen=True, tag="shells.sheet"):
    pass


class Gather(Action, frozen=True, tag="shells.gather"):
    policy = UNCHECKED


class Undeclared(Action, frozen=True, tag="shells.undeclared"):
    pass


SHELLS = {
    "name": "shells",
    "title": "Shells",
    "about": "Money from the beach",
    "sheet": ShellSheet,
    "fortune": Fortune("shells", lambda _: 0),
    "describe": lambda *_: (),
    "glance": lambda *_: "",
}


def registry_with(parts, *stored):
    systems = [*SYSTEMS, type("Shells", (System,), parts)()]
    return assemble(
        [Management(systems), Economy(), *systems], [*stored_in(rules), ShellSheet, Gather, *stored]
    )


def test_a_whole_system_is_accepted():
    registry = registry_with(SHELLS)
    assert registry.tagged(Record).keys() - REGISTRY.tagged(Record).keys() == {"shells.sheet"}
    assert "shells" in registry.all(Setting)["systems"].field.reader.examples(None)


@pytest.mark.parametrize("part", SHELLS)
def test_a_system_that_lacks_a_part_is_refused(part):
    parts = {name: value for name, value in SHELLS.items() if name != part}
    with pytest.raises(Misdeclared, match=f"Shells lacks {part}"):
        assemble([type("Shells", (System,), parts)()], [])


@pytest.mark.parametrize(
    ("mistake", "why"),
    [
        ({"sheet": CoinsSheet}, "CoinsSheet needs a tag that starts"),
        ({"awards": (Award("balance", "", str),)}, "balance is declared twice"),
        ({"columns": (Column("level", "", str, str),)}, "level is declared twice"),
        ({"level_options": (CommandOption("ranks", ""),)}, "ranks is declared twice"),
        ({"settings": [Setting(ShellSheet, switch("upkeep", ""), "", "")]}, "upkeep is declared"),
    ],
)
def test_a_mistake_in_a_declaration_is_refused(mistake, why):
    with pytest.raises(Misdeclared, match=why):
        registry_with(SHELLS | mistake)


@pytest.mark.parametrize(
    ("chosen", "starts_on"),
    [
        (None, True),
        ("all", True),
        ("wealth", False),
        (" ".join(each.name for each in SYSTEMS), False),
    ],
)
def test_a_new_system_is_on_only_where_no_systems_were_named(desk, chosen, starts_on):
    desk.set("cycle_days", "7")
    if chosen:
        desk.set("systems", chosen)
    were_on = [system.name for system in systems_on(desk.books)]
    books = Books(desk.records, {}, registry_with(SHELLS), GM)
    assert [system.name for system in systems_on(books)] == were_on + ["shells"] * starts_on


@pytest.mark.parametrize(
    ("kind", "why"),
    [
        (Untagged, "Untagged needs a tag"),
        (Impostor, "shells.sheet is declared twice"),
        (Undeclared, "shells.undeclared declares no policy"),
    ],
)
def test_a_mistake_in_a_record_or_an_action_is_refused(kind, why):
    with pytest.raises(Misdeclared, match=why):
        registry_with(SHELLS, kind)


def test_a_package_needs_no_list_of_its_records_and_actions():
    tags = [kind.tag() for kind in stored_in(rules.coins)]
    assert tags == ["coins.item", "coins.settings", "coins.sheet", "coins.ware"]
