import argparse
import asyncio
import logging
import os
import secrets
import shutil
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import mkdtemp

from tests.soak.play import KINDS, SERVERS
from tests.soak.series import Series
from tests.support.loopback import Discord
from tests.support.process import Host

ROUNDS_A_DATABASE = 10
"""`verify` replays the whole ledger after every kill, so a round's cost grows with this."""


async def run_series(rounds, seed):
    folder = Path(mkdtemp(prefix="soak-"))
    async with Discord(SERVERS) as discord:
        series = Series(Host(discord, folder), seed)
        try:
            await series.set_up()
            for _ in range(rounds):
                await series.play_and_kill()
                await series.audit()
        except Exception:
            print(f"FAILED in series {seed}. Its database and log are in {folder}.")
            raise
    shutil.rmtree(folder)
    return Counter(answer.kind for answer in series.answers)


async def soak(rounds, seed, lanes):
    """Run several databases side by side, and count the answers of each kind."""
    starts = iter(range(0, rounds, ROUNDS_A_DATABASE))
    answered = Counter()

    async def lane():
        for first in starts:
            last = min(first + ROUNDS_A_DATABASE, rounds)
            answered.update(await run_series(last - first, f"{seed}/{first}"))
            print(f"Rounds {first + 1} to {last} lost nothing.", flush=True)

    async with asyncio.TaskGroup() as group:
        for _ in range(lanes):
            group.create_task(lane())
    return answered


def main():
    parser = argparse.ArgumentParser("soak")
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    parser.add_argument("--lanes", type=int, default=os.cpu_count() + 1)
    arguments = parser.parse_args()
    logging.getLogger("aiohttp.server").disabled = True  # Each kill cuts requests short.
    print(f"Seed {arguments.seed}", flush=True)
    began = time.monotonic()
    answered = asyncio.run(soak(arguments.rounds, arguments.seed, arguments.lanes))
    print(", ".join(f"{kind} {answered[kind]:,}" for kind in KINDS))
    if missing := [kind for kind in KINDS if not answered[kind]]:
        sys.exit(f"FAILED: the play never got an answer to {', '.join(missing)}.")
    kept = f"all {answered.total():,} answered commands kept"
    print(f"{arguments.rounds:,} kills in {time.monotonic() - began:.0f} s: {kept}, verify clean.")


if __name__ == "__main__":
    main()
