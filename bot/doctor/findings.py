"""What one of the doctor's checks found."""

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    """Only a fault fails the command. With a warning, the bot still works."""

    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


class Finding(NamedTuple):
    """One line of the doctor's report, with the way to mend it on the next."""

    verdict: Verdict
    text: str
    remedy: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict.value:8} {self.text}"
        if self.remedy:
            return f"{line}\n{'':8} {self.remedy}"
        return line
