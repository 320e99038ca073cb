"""A command syncs the disk once, and still no result goes unseen or is shown twice."""

from tests.support.table import text_of


async def test_a_command_or_a_press_is_one_commit(mara, dex, transactions):
    transactions.clear()
    found = await mara("wealth check", item="Katana", take=20)
    await mara.click(found, "Pay exactly")
    await mara("wealth give", to="Dex", amount="$5")
    await mara("wealth give", to="Dex", amount="$5", secret=True)
    assert len(transactions) == 4


async def test_a_copy_for_the_log_adds_only_the_note_that_it_went(table, mara, gm, transactions):
    log = table.home.guild.create_text_channel("log")
    await gm("campaign set", setting="log_channel", value=str(log.id))
    transactions.clear()
    await mara("wealth check", item="Katana", take=20)
    assert "Mara Voss found Katana" in text_of(log.history()[-1])
    assert len(transactions) == 2


async def test_a_find_stores_its_card_once_and_not_its_goods(table, mara):
    await mara("wealth check", item="Katana", take=20)
    assert "found Katana" not in str(table.sql("SELECT letter FROM outbox"))
    assert "possession" not in str(table.sql("SELECT offer FROM offers"))


async def test_a_clean_stop_repeats_nothing(table, mara):
    await mara("wealth check", item="Katana", take=20)
    assert table.sql("SELECT 1 FROM outbox")
    shown = len(mara.channel.history())
    await table.restart()
    await table.env.settle()
    assert not table.sql("SELECT 1 FROM outbox")
    assert len(mara.channel.history()) == shown
