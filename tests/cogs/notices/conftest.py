import pytest


@pytest.fixture
async def staff(table, gm, mara, dex):
    """The GM channel, in a campaign whose GM role is Staff."""
    channel = table.home.guild.create_text_channel("staff")
    await gm("campaign set", setting="gm_roles", value="Staff")
    await gm("campaign set", setting="gm_channel", value="staff")
    return channel


@pytest.fixture
async def dealers(staff, gm):
    await gm("gm award", to="Dex", wealth="+17", balance="20")
    scores = dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 10)
    sheet = {"race": "elf", "class": "rogue", "age": 110, **scores}
    await gm("training setup", character="Mara", **sheet)
    await gm("training setup", character="Dex", skills="Climb 4, Profession (mentor) 4", **sheet)
