"""An agent sees the books of an organisation that is an NPC. The table does not."""

import re

import pytest

from tests.support.table import Server, text_of


async def found_guild(server, skill, balance):
    gm = server.gm
    await server.ana("character create", name="Mara")
    await gm("gm award", to="Mara", balance="5")
    await gm("character create", name="Guild", npc=True)
    await gm("gm set", character="Guild", field="organisation", value="yes")
    await gm("resources setup", character="Guild", charisma=skill - 5, trained=True)
    await gm("gm set", character="Guild", field="balance", value=str(balance))
    await gm("gm organisation authority", name="Guild", to="Mara")


async def act_for_guild(server):
    """Each check has the same verdict at any skill from +20 to +25, and Balance from 5 to 15."""
    agent, gm = server.ana, server.gm
    server.table.dice.otherwise = lambda sides: 1
    invested = await agent("resources invest", amount="5", organisation="Guild")
    await gm.click(invested, "Approve")
    await agent("resources withdraw", amount="5", organisation="Guild")
    await agent("resources check", cost="10", organisation="Guild")
    missed = await agent("resources check", cost="1m", take=10, organisation="Guild")
    buttons = [missed.buttons]
    again = await agent.click(missed, "Roll again")
    rolled = await agent("resources check", cost="100k", organisation="Guild")
    await gm("gm rejudge", entry=again.entry, modifier=1)
    buttons += [again.buttons, rolled.buttons]
    await agent.click(rolled, "Buy anyway")
    stopped = await agent("resources check", cost="50m", overspend=10, organisation="Guild")
    return [*buttons, stopped.buttons]


async def seen_by_the_table(server):
    last = (await server.campaign()).last_entry
    entries = [await server.ben.slash("ledger entry", number=each + 1) for each in range(last)]
    public = [each for each in server.channel.history() if not each.flags.ephemeral]
    texts = [*(each.text.partition("Recorded")[0] for each in entries), *map(text_of, public)]
    return [re.sub(r"<@\d+>", "", text) for text in texts]


async def test_the_table_sees_the_same_whatever_the_organisations_figures(table):
    views = []
    for skill, balance in ((20, 5), (25, 15)):
        server = Server(table, "Twin")
        await found_guild(server, skill, balance)
        views.append([*await act_for_guild(server), *await seen_by_the_table(server)])
    assert views[0] == views[1]


@pytest.mark.parametrize("reader", ["ana", "gm"])
async def test_the_agent_and_a_gm_find_the_working_in_the_ledger(table, reader):
    await found_guild(table.home, 25, 10)
    card = await table.home.ana("resources check", cost="10", take=10, organisation="Guild")
    assert "can see the figures, in History" in card
    entry = await getattr(table.home, reader)("ledger entry", number=card.entry)
    assert "10 base + 25 skill + 10 Balance = 45, needed 5" in entry
