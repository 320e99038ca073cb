"""Everyday commands in a huge campaign, against the same in a small one."""

from functools import partial

from benchmarks.harness import Figure, check, median_ms, running
from benchmarks.seeding import GM, PLAYER, seed


async def _suggest(discord):
    assert len(await discord.autocomplete(GM, "gm award", to="hero")) == 25


async def _page(discord, **options):
    assert (await discord.slash(PLAYER, "ledger show", **options)).button("Older")


WORK = {
    "Check": lambda discord: check(discord, PLAYER),
    "Autocomplete": _suggest,
    "`/ledger show`": _page,
    "`/ledger show character:`": partial(_page, character="Hero 7"),
}


async def measure(folder):
    await seed(folder / "large.db", 10_000, 1_000_000)
    await seed(folder / "small.db", 100, 2000)
    async with (
        running("bot", folder / "large.db") as (large, _),
        running("bot", folder / "small.db") as (small, _),
    ):
        for name, work in WORK.items():
            await check(large, PLAYER)  # The first command loads the campaign.
            times = await median_ms(partial(work, large), partial(work, small), rounds=500)
            yield Figure(
                f"{name}, 10,000 characters and 1,000,000 entries",
                *times,
                "ms",
                "100 characters",
                1.25,
            )
