"""The manual, against the product."""

import re
from pathlib import Path

import msgspec
import pytest
from discord import app_commands

from bot.settings import HostSettings
from cogs.panel.channels import PERMISSIONS, permission_names
from cogs.reference import reference
from rules.systems import REGISTRY
from rules.values.fields import Setting

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


async def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == await reference(), "run `make docs`"


def test_every_setting_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in REGISTRY.all(Setting) if f"`{name}" not in manual] == []


def test_the_hosting_page_explains_each_variable_and_each_permission():
    page = (ROOT / "docs/hosting.md").read_text("utf-8")
    variables = [f"`{field.encode_name}`" for field in msgspec.structs.fields(HostSettings)]
    rows = [*variables, *permission_names(PERMISSIONS)]
    assert [name for name in rows if f"\n| {name} |" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
async def test_every_link_and_command_that_a_page_names_exists(page, table):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    tree = table.env.bot.tree
    known = {each.qualified_name for each in tree.walk_commands()}
    groups = [each.name for each in tree.get_commands() if isinstance(each, app_commands.Group)]
    named = re.findall(rf"`/((?:{'|'.join(groups)}) [a-z]+)\b", text)
    assert set(named) - known == set()


def test_every_file_that_the_architecture_names_exists():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    paths = re.findall(r"`((?:bot|cogs|data|rules|tests)/[\w/.]+)`", page)
    assert len(paths) > 50
    assert [path for path in paths if not (ROOT / path).exists()] == []
