"""The settings and the calendar that all systems share."""

from typing import Literal

from rules.core.records import Record

DAYS_IN_A_YEAR = 360
MOST_DAYS_AT_ONCE = 10 * DAYS_IN_A_YEAR


class Settings(Record, frozen=True, tag="campaign.settings"):
    approvals: Literal["income", "everything", "nothing"] = "income"
    systems_off: tuple[str, ...] = ()  # Not those on, so that a newly added system starts on.
    gm_roles: tuple[int, ...] = ()
    log_channel: int | None = None
    starting_level: int | None = None
    cycle_days: int = 30
    cycle_ended_by: Literal["gm", "anyone"] = "gm"


class Calendar(Record, frozen=True, tag="campaign.calendar"):
    cycle: int = 1
    days: int = 0
    days_this_cycle: int = 0
