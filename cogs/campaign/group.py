"""The /campaign group, which Manage Server can always use, GM or not."""

from cogs.plumbing import Group, Visit

campaign = Group("campaign", "Settings, and a server's several campaigns")


def require_steward(visit: Visit) -> None:
    if not visit.manages_server:
        visit.require_gm()
