import asyncio
import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    activities,
    bulk,
    cycles,
    imports,
    memory,
    neighbours,
    queues,
    scale,
    schedules,
    screens,
    shops,
    speed,
    suggestions,
    uploads,
)
from benchmarks.sweep import run as sweep

SUITES = {
    "speed": speed,
    "scale": scale,
    "screens": screens,
    "shops": shops,
    "activities": activities,
    "suggestions": suggestions,
    "neighbours": neighbours,
    "schedules": schedules,
    "bulk": bulk,
    "cycles": cycles,
    "imports": imports,
    "memory": memory,
    "uploads": uploads,
    "queues": queues,
    "sweep": sweep,
}


async def main(names):
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured | Baseline | Ratio | Target | |\n|---|---|---|---|---|---|")
    for name in names or SUITES:
        # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
        with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
            async for figure in SUITES[name].measure(Path(folder)):
                print(figure, flush=True)


asyncio.run(main(sys.argv[1:]))
