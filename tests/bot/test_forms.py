"""Forms on a phone, which remembers each by its id."""

from tests.support.loopback import GM


async def test_a_form_opened_again_shows_and_sends_todays_values(discord, host):
    async with host.running():
        await discord.slash(GM, "shop open", name="Forge", system="coins")
        await discord.slash(GM, "shop stock", shop="Forge", item="Sword", price="10 gp", stock="3")
        panel = await discord.slash(GM, "gm desk")
        for label in ("^Shops", "^Forge"):
            panel = await discord.click(GM, panel, label)
        panel = await discord.submit(GM, await discord.click(GM, panel, "^Sword"), price="12 gp")
        again = await discord.click(GM, panel, "^Sword")
        assert again.form["components"][0]["component"]["value"] == "12 gp"
        panel = await discord.submit(GM, again, stock="5")
        assert "12 gp" in panel.text
        assert "5 in stock" in panel.text
