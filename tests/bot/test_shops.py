"""A shop's stock, with the real process under a crowd."""

import asyncio

from tests.support.loopback import GM, Person


async def test_twenty_buyers_of_three_swords_get_three(discord, host):
    buyers = [Person((7000 + number) << 22, f"buyer{number}") for number in range(20)]
    async with host.running():
        for buyer in buyers:
            await discord.slash(buyer, "character create", name=buyer.name)
        await discord.slash(GM, "gm award", to="everyone", coins="50 gp")
        await discord.slash(GM, "shop open", name="Forge", system="coins")
        await discord.slash(GM, "shop stock", shop="Forge", item="Sword", price="10 gp", stock="3")
        replies = await asyncio.gather(
            *(discord.slash(each, "shop buy", item="Sword", shop="Forge") for each in buyers)
        )
        assert sum(reply.private and "sold out" in reply.text for reply in replies) == 17
        sheets = [(await discord.slash(each, "coins show")).text for each in buyers]
        assert sum("Sword" in sheet and "40 gp" in sheet for sheet in sheets) == 3
        assert sum("Sword" not in sheet and "50 gp" in sheet for sheet in sheets) == 17
