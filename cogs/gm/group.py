"""The /gm group, to which the systems add their own commands.

It is not hidden by permission, since that would hide it from a GM who has only a role.
"""

from cogs.plumbing import Group, Visit

gm = Group("gm", "The GM's desk", guard=Visit.require_gm)
