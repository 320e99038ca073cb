"""What people type, and what a phone or a spreadsheet does to it."""

import re

import discord
import pytest

from cogs.dispatch.commands import commands_under
from cogs.render.cards import Card, as_text
from cogs.render.controls import ControlWriter, menu
from cogs.ui.forms import Picking
from cogs.ui.pages import Link, ToCog
from data.store.campaign import Campaign
from rules.campaign.columns import column_called
from rules.campaign.settings import setting_called
from rules.economy.enlisting import Enlist
from rules.engine import Refusal, Report
from rules.text.amounts import read_choice
from rules.training.catalogues import RACES, SKILLS
from rules.values.reader import Choice
from rules.wealth.catalogue import ITEMS, Shift
from rules.wealth.trade.gm import ShiftPrice
from tests.support.imports import read_table
from tests.support.limits import nodes
from tests.support.panels import Tapper

DANI = "דני לוי"
ISOLATED = f"\u2068{DANI}\u2069"


@pytest.mark.parametrize(
    ("catalogue", "typed", "name"),
    [
        (RACES, "Half Elf", "half-elf"),
        (RACES, "Half–Elf", "half-elf"),
        (RACES, "Ｈａｌｆ－ｅｌｆ", "half-elf"),
        (SKILLS, "MoveSilently", "move silently"),
    ],
)
def test_a_catalogue_row_is_found_however_it_is_punctuated(desk, catalogue, typed, name):
    assert catalogue.get(desk.books, typed).name.lower() == name


def test_adding_a_loosely_equal_row_changes_the_one_there(desk):
    desk.gm(Enlist("item", "Hover-bike", {"pdc": "20"}))
    desk.gm(Enlist("item", "Hover bike", {"pdc": "22"}))
    (row,) = desk.books.owned(ITEMS.kind)
    assert (row.name, row.pdc) == ("Hover-bike", 22)


def test_choices_settings_columns_and_regions_match_loosely(desk):
    assert read_choice("In–Parts", ("now", "in parts")) == "in parts"
    assert setting_called(desk.books, "Starting-Asset").field.name == "starting_asset"
    assert column_called(desk.books, "AssetsSetUp").name == "assets_set_up"
    desk.gm(Enlist("item", "Hover-bike", {"pdc": "20"}))
    desk.gm(ShiftPrice("Port-Royal", "Hover-bike", 2))
    desk.gm(ShiftPrice("Port Royal", "hoverbike", 3))
    assert [(each.region, each.by) for each in desk.books.owned(Shift)] == [("Port-Royal", 3)]


def test_a_spreadsheets_headings_match_loosely():
    table = read_table("Name,AssetsSetUp,Assets–forfeited\nTuck,yes,1\n".encode(), None)
    assert table.rows[0].cells == {"name": "Tuck", "assets_set_up": "yes", "assets_forfeited": "1"}


async def test_property_vehicles_and_suggestions_match_loosely(mara, gm):
    await gm("gm property grant", character="Mara", property="scout-tank", name="Old Iron-side")
    assert "Old Iron-side" in await mara("vehicle show", vehicle="old ironside")
    assert await mara.suggestions("assets sell", "property", "ironside") == ["Old Iron-side"]
    assert await mara.suggestions("assets buy", "property", "Scout—Tank") == ["Scout Tank"]
    assert await mara.suggestions("wealth give", "to", "MaraV") == ["Mara Voss"]
    assert "lost" in await gm("gm property lose", character="Mara", property="Old Iron Side")


@pytest.fixture
async def well_stocked(gm):
    """A GM whose character has something behind each kind of label."""
    await gm("character create", name="Brannoch", level=5)
    await gm("points setup", points="9xR3")
    await gm("points buy", item="Leash (Animal training)")
    await gm("gm grant", to="Brannoch", item="Odd lamp", pdc=12, quantity=2)
    await gm("gm property grant", character="Brannoch", property="Raft", name=DANI)
    await gm("gm scenario start", kind="combat")
    for _ in range(2):
        await gm("gm scenario enemy", vehicle="Raft")
    return gm


def filler(option):
    if option.choices:
        return option.choices[0].value
    if option.type is discord.AppCommandOptionType.string:
        return "Brannoch"
    if option.type is discord.AppCommandOptionType.boolean:
        return True
    return option.min_value or 1


def autocompleted_options(table):
    for top in table.env.bot.tree.get_commands():
        for command in commands_under(top):
            for option in command.parameters:
                if option.autocomplete:
                    yield command, option


async def test_every_label_does_what_its_value_does(well_stocked, table, monkeypatch):
    async def echo(_campaign, _caller, action):
        raise Refusal(repr(action))

    monkeypatch.setattr(Campaign, "play", echo)
    gm = well_stocked
    tried = set()
    for command, option in autocompleted_options(table):
        name = command.qualified_name
        others = {
            each.display_name: filler(each)
            for each in command.parameters
            if each.required and each.name != option.name
        }
        if any(each.type is discord.AppCommandOptionType.attachment for each in command.parameters):
            others = {}
        choices = await gm.member.autocomplete(gm.channel, name, option.display_name, "", **others)
        labelled = [each for each in choices if each["name"] != each["value"]]
        for choice in sorted(labelled, key=lambda each: -len(each["name"]))[:3]:
            by_value = await gm.slash(name, **others, **{option.display_name: choice["value"]})
            by_label = await gm.slash(name, **others, **{option.display_name: choice["name"]})
            assert by_label.text == by_value.text, (name, choice)
            tried.add(name)
    assert tried >= {"points buy", "vehicle hit", "campaign set", "gm set", "wealth sell"}


async def test_two_things_with_one_label_can_both_be_chosen(well_stocked):
    assert len(set(await well_stocked.suggestions("vehicle hit", "vehicle", "enemy"))) == 2


@pytest.mark.parametrize("name", ["GMs, senior", "#1 GM", "@GM; really", "none"])
async def test_a_role_can_be_chosen_whatever_its_name(table, gm, name):
    table.home.guild.create_role(name)
    await table.env.settle()
    *_, value = await gm.suggestions("campaign set", "value", name, setting="gm_roles")
    assert f"anyone with @{name}" in await gm("campaign set", setting="gm_roles", value=value)


async def test_roles_with_commas_can_be_listed(table, gm):
    for name in ("GMs, senior", "GMs", "#1 GM"):
        table.home.guild.create_role(name)
    await table.env.settle()
    card = await gm("campaign set", setting="gm_roles", value="GMs, senior, @#1 GM")
    assert "anyone with @GMs, senior or @#1 GM" in card


def test_a_right_to_left_name_is_isolated_wherever_it_is_shown():
    line = f"{DANI} +17 → +14"
    report = Report(line, [line])
    view, _ = Card(report, footer=line).render(1, {})
    button = ControlWriter(1, 0).button(Link(line, ToCog("offer")))
    (option,) = menu("who", "Who", Picking([Choice(line, line)])).options
    texts = [node["content"] for node in nodes(view.to_components()) if "content" in node]
    shown = [*re.sub("### |-# ", "", "\n".join(texts)).splitlines(), option.label]
    shown += [button.label, *as_text(report).splitlines()]
    assert set(shown) == {f"{ISOLATED} +17 → +14"}
    assert option.value == line


async def test_a_name_copied_from_a_card_is_accepted(ana):
    assert ISOLATED in (await ana("character create", name=DANI)).raw
    assert DANI in await ana("character sheet", character=ISOLATED)


async def test_a_game_that_is_off_is_not_offered(gm):
    async def offered():
        return [
            await gm.refused("gm set", character="Mara", field="balanse", value="1"),
            await gm.refused("campaign set", setting="starting_asett", value="1"),
            await gm.refused("gm catalogue show", catalogue="fish"),
            await gm.refused("help", topic="welth"),
            (await Tapper(gm).open("help")).options("Commands and rules"),
            (await gm("campaign show")).text,
            await gm.suggestions("gm set", "field", "balance"),
            await gm.suggestions("campaign set", "setting", "starting_asset"),
            await gm.suggestions("gm import", "holds", "race"),
            await gm.suggestions("help", "topic", "wealth"),
        ]

    names = ["balance", "starting_asset", "race", "wealth", "wealth", "Starting Asset"]
    names += ["balance", "starting_asset", "race", "wealth"]
    await gm("character create", name="Mara")
    for name, text in zip(names, await offered(), strict=True):
        assert name in str(text)
    await gm("campaign set", setting="systems", value="coins")
    for name, text in zip(names, await offered(), strict=True):
        assert name not in str(text)


async def test_a_game_that_is_off_still_answers_to_exact_names(mara, gm):
    await gm("campaign set", setting="systems", value="coins")
    assert "Correction for" in await gm("gm set", character="Mara", field="balance", value="35")
    assert "now pays" in await gm("campaign set", setting="starting_asset", value="on")
    assert "turned off" in await gm("help", topic="wealth")
