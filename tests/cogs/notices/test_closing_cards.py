"""An old card is closed, and the newest is not, even when an edit fails or comes late."""

from cogs.mail import postman
from data.mail.letters import Closing
from data.mail.outbox import Addressed
from rules.engine import Refusal, Report
from tests.support.disk import UNSENT
from tests.support.notices import afresh, cards


async def test_an_old_vehicle_card_says_that_it_is_out_of_date(ana, gm, any_starting_level):
    await ana("character create", name="Brannoch", level=7)
    await ana("assets setup")
    await gm("assets buy", property="Scout Tank", character="Brannoch")
    await gm("gm scenario start", kind="combat")
    old = await ana("vehicle enter")
    new = await ana("vehicle move")
    assert "A newer card has replaced" in afresh(ana.channel, old)
    assert not afresh(ana.channel, old).controls
    assert afresh(ana.channel, new).buttons


async def test_a_card_closes_though_the_answers_own_edit_of_it_fails(staff, mara, gm, table):
    asked = await mara("character level")
    table.env.inject_error("PATCH", "/webhooks/*/*/messages/@original", status=404)
    await gm.member.click(asked.message, label="Approve")
    assert "Approved" in afresh(mara.channel, asked)
    assert not afresh(mara.channel, asked).buttons
    assert not any("Sent late" in each for each in cards(mara.channel))


async def test_a_secret_result_that_arrived_is_not_called_lost(mara, dex, gm, table):
    award = await gm("gm award", to="Mara", wealth="+10", secret=True)
    asked = await gm("gm undo", entry=award.entry)
    table.env.inject_error("PATCH", "/webhooks/*/*/messages/@original", status=404)
    await gm.member.click(asked.message, label="Undo")
    assert table.sql("SELECT count(*) FROM secrets") == [(2,)]
    assert not any("was lost" in each for each in cards(gm.channel))


async def test_a_reply_confirmed_late_does_not_close_the_card_that_followed_it(mara, table):
    campaign = await table.home.campaign()
    outbox = campaign.database.outbox
    for interaction, offer in [(2, 20), (1, 10)]:
        closing = Addressed(mara.channel.id, Closing(offer, Report("Tank")), message=7)
        await outbox.settle(interaction, campaign.id, [closing], replied=True, edited=True)
    assert table.sql("SELECT awaits FROM outbox WHERE message = 7") == [(20,)]


async def test_a_notice_that_went_as_the_disk_filled_is_not_sent_again(
    staff, mara, table, monkeypatch
):
    # SimCord waits out a short timer in real time, and leaves a long one to its own clock.
    monkeypatch.setattr(postman, "FIRST_RETRY", 60)
    monkeypatch.setattr(postman, "DISK_RETRY", 60)
    writer = table.store.database.writer
    commit = writer.commit

    def sent():
        path = f"/channels/{staff.id}/messages"
        return sum((each.method, each.path) == ("POST", path) for each in table.env.http_requests)

    async def full_once_it_is_sent(*statements, **options):
        if sent() > before:
            raise Refusal("The disk is full.")
        await commit(*statements, **options)

    before = sent()
    with monkeypatch.context() as patch:
        patch.setattr(writer, "commit", full_once_it_is_sent)
        await mara("character level")
        await table.env.advance_time(61)  # One more try, while it is still full.
    await table.env.advance_time(postman.LAST_RETRY)
    assert sent() == before + 1
    assert not table.sql(f"{UNSENT} AND awaits IS NULL")


async def test_an_approval_of_terms_that_have_changed_does_not_say_approved(staff, mara, gm):
    await gm.click(await gm.imports("activity,gives,approval\nHeist,5 gp,yes\n"), "Import")
    await mara("activity do", name="Heist")
    (summons,) = cards(staff)
    await gm.click(await gm.imports("activity,gives\nHeist,500 gp\n"), "Import")
    await gm.at(staff).member.click(summons.message, label="Approve")
    assert "Approved" not in afresh(staff, summons)
    assert "500 gp" in cards(staff)[-1]
