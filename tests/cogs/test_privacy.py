import gzip
import json

from bot.upkeep import do_chores
from data.store import privacy
from data.store.privacy import DAY

YEARS_FROM_NOW = 2**33


async def test_export_gives_ones_own_data_and_no_one_elses(mara, dex, table):
    _, content = await (await mara("privacy export")).file()
    (held,) = json.loads(content).values()
    assert (held["user id"], held["user name"]) == (str(mara.member.id), "ana")
    assert held["characters"]["Mara Voss"]["wealth"] == "WB +17 ($50,118.72)"
    assert "Dex" not in content.decode()
    assert "hold nothing" in await table.home.join("lurker")("privacy export")


async def test_forgetting_erases_the_person_from_disk_and_the_books_add_up(table, dex, gm):
    role = table.home.guild.roles["Staff"]
    leaver = table.home.join("quentin_q", role)
    await leaver("character create", name="Mara")
    await leaver("gm award", to="Mara", balance="20", reason="my birthday in Tromsø")
    await gm("gm award", to="Dex", balance="5", reason="Well played")
    await leaver("resources give", to="Dex", amount="10")
    await leaver("cycle end")
    assert "forgotten" in await leaver.click(await leaver("privacy forget"), "Forget me")

    on_disk = b"".join(each.read_bytes() for each in table.path.parent.glob("books.db*"))
    backup = gzip.decompress(await gm.exports("backup"))
    for trace in (
        b"quentin_q",
        b"Troms",
        leaver.member.id.to_bytes(8),
        str(leaver.member.id).encode(),
    ):
        assert trace not in on_disk + backup
    assert "Balance +15" in await dex("resources show")
    assert "Well played" in await gm("ledger show")
    assert "By someone forgotten" in await gm("ledger entry", number=3)
    await table.restart()
    assert "no character" in await leaver.refused("character sheet")


async def test_one_may_be_forgotten_on_every_server(mara, table):
    other = await table.another_server()
    abroad = type(mara)(table, other.guild.add_member(mara.member.user), other.channel)
    await abroad("character create", name="Wren")
    await mara.click(await mara("privacy forget"), "Forget me on every")
    assert table.sql("SELECT name FROM people WHERE user") == [("gm",)]


async def test_a_server_is_purged_thirty_days_after_the_bot_is_removed(mara, table):
    other, bot = await table.another_server(), table.env.bot
    await other.ana("character create", name="Wren")
    await bot.get_guild(other.guild.id).leave()
    await table.env.settle()
    ((removed,),) = table.sql("SELECT removed_at FROM campaigns WHERE removed_at")
    await do_chores(bot, 0, removed + 30 * DAY - 1)
    assert len(table.sql("SELECT * FROM campaigns")) == 2
    await do_chores(bot, 0, removed + 30 * DAY)
    assert "Wren" not in str(table.dump())
    assert "Mara" in await mara("character sheet")


async def test_an_outage_or_a_return_purges_nothing(mara, table):
    bot, server = table.env.bot, table.home.guild.id
    bot._connection.parse_guild_delete({"id": str(server), "unavailable": True})  # noqa: SLF001
    await table.env.settle()
    await do_chores(bot, 0, YEARS_FROM_NOW)
    await privacy.set_removed(
        table.store, server, 1
    )  # As if it was re-added while the bot was off.
    await do_chores(bot, 0, YEARS_FROM_NOW)
    assert "Mara" in str(table.dump())


async def test_a_removal_while_the_bot_was_off_starts_the_countdown(mara, table):
    await privacy.note_presence(table.store, set(), 1000)
    await privacy.note_presence(table.store, set(), 2000)
    assert table.sql("SELECT removed_at FROM campaigns") == [(1000,)]


async def test_old_cards_expire_but_requests_wait(mara, gm, table):
    card, request = await mara("wealth check", pdc=31, take=20), await mara("character level")
    await do_chores(table.env.bot, 0, YEARS_FROM_NOW)
    assert "expired" in await mara.refused_click(card, "Pay exactly")
    assert (await gm.click(request, "Approve")).entry
