"""Every top-level command. A system's are found by its name, so it needs no line here."""

from importlib import import_module

from cogs.campaign import campaign
from cogs.characters import characters
from cogs.cycle import cycle
from cogs.gm import gm
from cogs.help import help_command
from cogs.ledger import ledger
from cogs.plumbing import Group
from cogs.plumbing.commands import Command
from cogs.privacy import privacy
from rules.systems import SYSTEMS

GROUPS: list[Group] = [characters, cycle, ledger]
for _system in SYSTEMS:
    GROUPS += import_module(f"cogs.{_system.name}").GROUPS
GROUPS += [gm, campaign, privacy]

COMMANDS: list[Command | Group] = [help_command(GROUPS), *GROUPS]
