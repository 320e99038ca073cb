"""The /ledger group. Anyone may read the ledger, since all of it was posted in the open."""

from cogs.plumbing import Group

ledger = Group("ledger", "The campaign's history", {"character": "Only this character's"})
