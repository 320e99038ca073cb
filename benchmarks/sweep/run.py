"""Runs the sweep. Three environment variables narrow it down:

SWEEP          How the names of the steps to run start, with commas: `/shop buy,suggest /gm,page `.
SWEEP_WORST    How many rows each ranking has, in place of ten.
SWEEP_PROFILE  If set, each step's profile at the limits is printed. That slows the figures.
"""

import gc
import os
import shutil
import sys
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.sweep import campaigns, pages, report, steps
from benchmarks.sweep.report import LIMITS, ORDINARY, TENTH, Outcome
from benchmarks.sweep.watch import ProfilingWatch, Watch
from bot import collector
from data import slow_work
from rules.engine import Refusal
from tests.support.driver import open_driver
from tests.support.shortcut import USERS

SHARES = {ORDINARY: 0.01, TENTH: 0.1, LIMITS: 1}


async def measure(folder):
    sys.setswitchinterval(slow_work.SWITCH_SECONDS)
    collector.tune()
    start = folder / "start.db"
    await campaigns.write_start(start)
    found = await _find_steps(shutil.copyfile(start, folder / "crawled.db"))
    results, checks = defaultdict(dict), {}
    for size, share in SHARES.items():
        path = shutil.copyfile(start, folder / f"{share}.db")
        await campaigns.fill(path, share)
        async with AsyncExitStack() as stack:
            with Watch() as watch:
                driver = await stack.enter_async_context(open_driver(path))
            results["loading the campaign"][size] = Outcome(watch.cost, watch.hold)
            driver.mark()
            gc.collect()  # Or the first steps would be blamed for scanning what marking made.
            checks[size] = await _cost_of_a_check(driver)
            for step in found:
                profiled = size == LIMITS and "SWEEP_PROFILE" in os.environ
                results[step.name][size] = await _outcome(step, driver, profiled)
    rankings = {
        "holds": list(report.holds(results)),
        "growths": list(report.growths(results)),
        "keystrokes": list(report.suggestions(results, checks[ORDINARY])),
    }
    for figures in rankings.values():
        for figure in report.worst(figures, int(os.environ.get("SWEEP_WORST", "10"))):
            yield figure
    missed = (f"{report.misses(each)} of {len(each)} {name}" for name, each in rankings.items())
    print(f"\nOver the target: {', '.join(missed)}.", *report.account(results), sep="\n")


async def _find_steps(path):
    wanted = tuple(os.environ.get("SWEEP", "").split(","))
    async with open_driver(path) as driver:
        wants_pages = any(steps.PAGE.startswith(each[: len(steps.PAGE)]) for each in wanted)
        found = [
            *steps.suggestion_steps(driver.commands),
            *(await pages.page_steps(driver) if wants_pages else ()),
            *steps.command_steps(driver.commands),
        ]
    chosen = [step for step in found if step.name.startswith(wanted)]
    if not chosen:
        raise SystemExit(f"No step's name starts with {' or '.join(wanted)}")
    return chosen


async def _cost_of_a_check(driver):
    command, costs = driver.commands["wealth check"], []
    for _ in range(21):
        with Watch() as watch:
            await driver.slash(USERS.player, command, {"pdc": 31})
        costs.append(watch.cost)
    driver.rewind()
    return median(costs)


async def _outcome(step, driver, profiled):
    if not step.ways:
        return Outcome(fault="No control leads to it.")
    tried = []
    for way in step.ways:
        watch = ProfilingWatch() if profiled else Watch()
        tried.append(await _try(way, driver, watch))
        if step.rewinds:
            driver.rewind()
        if not tried[-1].refusal:
            break
    if profiled:
        print(f"\n{step.name}")
        watch.print_profile()
    return tried[0] if tried[-1].refusal else tried[-1]


async def _try(way, driver, watch):
    try:
        await way(driver, watch)
    except Refusal as refusal:
        return Outcome(watch.cost, watch.hold, refusal=str(refusal))
    except Exception as error:  # noqa: BLE001
        return Outcome(watch.cost, watch.hold, fault=repr(error))
    return Outcome(watch.cost, watch.hold)
