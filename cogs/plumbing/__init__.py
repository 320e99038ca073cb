"""The Discord plumbing that every cog shares."""

from cogs.plumbing.commands import Group
from cogs.plumbing.suggestions import Acting, Anyone, Several, suggest
from cogs.plumbing.visit import Visit

__all__ = ["Acting", "Anyone", "Group", "Several", "Visit", "suggest"]
