"""Writes the version 1 files, and records what the code that wrote them does with them.

Copy this folder into a checkout of 49d88b1, and run `python -m tests.released.write_version_1`
there. No later code may write these files: they stand for the campaigns that people already have.
"""

import asyncio

from rules.core import Record

from data import codec
from tests.released import stage
from tests.released.recorder import record
from tests.released.story import Story

if __name__ == "__main__":
    kinds = [kind.tag() for kind in codec._tagged(Record)]  # noqa: SLF001
    asyncio.run(record(stage.VERSION_1, Story, kinds))
