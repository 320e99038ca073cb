"""What every panel can rely on."""

from tests.support.panels import Tapper


async def test_a_forms_mistake_keeps_what_was_typed(ana, mara, ben):
    panel = await Tapper(ben).open()
    await (await panel.tap("Make a character")).submit(name="Mara Voss")
    assert "is taken" in panel
    await panel.tap("Try again")
    assert panel.fields["name"]["value"] == "Mara Voss"
    await panel.submit(name="Dex")
    assert not panel.card.private
    assert "Dex" in panel.card


async def test_being_forgotten_drops_what_was_typed_but_no_one_elses(mara, ben, gm, table):
    for person in (ben, gm):
        panel = await (await Tapper(person).open()).tap("Make a character")
        await panel.submit(name="Mara Voss")
    await ben.click(await ben("privacy forget"), "Forget me")
    assert [user for user, _, _ in table.env.bot.dispatcher.refused_answers] == [gm.member.id]


async def test_a_panel_works_after_a_restart(ana, table):
    panel = await Tapper(ana).open()
    assert panel.screen.private
    await table.restart()
    await (await panel.tap("Make a character")).submit(name="Mara")
    assert "Mara" in await ana("character sheet")


async def test_a_player_cannot_open_the_desk(ana, gm):
    assert (await gm("gm desk")).private
    await ana.refused("gm desk")
