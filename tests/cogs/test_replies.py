"""What reaches the user when text is hostile, output is long, or work is slow or broken."""

import asyncio
import re

import pytest
from markdown_it import MarkdownIt

from cogs.render.cards import Card
from cogs.render.markup import as_markup, escape
from cogs.ui.pages import Row, ToCog
from data.store.campaign import Campaign
from rules.economy.enlisting import Enlist
from rules.engine import Report, Section
from rules.text.words import moment
from rules.wealth.trade.gm import GrantItem
from tests.support.limits import message_faults
from tests.support.panels import Tapper

HOSTILE = [
    "*bold* _it_ ~~x~~ ||s|| `c`",
    "[a](http://x.test) [b](http://y.test)",
    "# heading",
    "- item",
    "+ item",
    "12. item",
    "> quote",
    "<@1> <@&2> <#3> <t:4> <b>",
    "back\\slash\\",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_escaped_text_reads_as_it_was_typed(text):
    paragraph, inline, _ = MarkdownIt().enable("strikethrough").parse(escape(text))
    assert paragraph.type == "paragraph_open"
    assert [(each.type, each.content) for each in inline.children] == [("text", text)]


@pytest.mark.parametrize(
    ("line", "markup"),
    [
        ("Use /wealth check again.", "Use </wealth check:7> again."),
        ("See /help, or /wealth.", "See </help:8>, or /wealth."),
        ("There is no “a /help b” and/help", "There is no “a /help b” and/help"),
        (f"Asked {moment(86400, 'R')}, not <t:1:R>", r"Asked <t:86400:R>, not \<t\:1:R\>"),
    ],
)
def test_commands_are_clickable_and_times_are_local(line, markup):
    assert as_markup(line, {"wealth check": 7, "help": 8}) == markup


async def test_names_and_reasons_show_literally(ana, gm):
    name = "@everyone *a* <@1> :smile: http://x.test"
    await ana("character create", name=name)
    await gm("gm award", to="everyone", balance="5", reason="**x**")
    for card in (
        await ana("character sheet"),
        await ana("character list"),
        await ana("ledger show"),
    ):
        assert name in card
        assert r"\@everyone \*a\* \<@1\> \:smile: http\://x.test" in card.raw
    assert r"-# “\*\*x\*\*" in (await ana("ledger show")).raw


@pytest.mark.parametrize("filler", ["*", "🎲", "a"])
def test_the_largest_card_is_within_limits_and_whole(filler):
    lines = [f"{filler * 80} {number}" for number in range(500)]
    report = Report(filler * 250, [filler * 5000], [Section(filler * 80, lines)])
    rows = [Row(filler * 400, filler * 400, filler * 400)] * 9
    view, (file,) = Card(report, footer=filler * 300, rows=rows).render(1, {})
    assert not list(message_faults({"components": view.to_components()}))
    assert lines[-1] in file.fp.read().decode()


async def test_two_hundred_possessions_arrive_whole(mara, table):
    owner = await table.home.id_of("Mara")
    for number in range(200):
        await table.home.seed(GrantItem(owner, f"A rather fine antique, number {number}", 5))
    panel = await Tapper(mara).open("wealth show")
    text = panel.screen.text
    while "Next" in panel.screen.buttons:
        text += (await panel.tap("Next")).screen.text
    assert len(re.findall(r"antique, number \d+", text)) == 200


async def test_item_300_of_300_is_reachable_and_an_exact_match_comes_first(mara, table):
    for number in range(300, 0, -1):
        await table.home.seed(Enlist("item", f"Widget {number}", {"pdc": "5"}))
    assert len(await mara.suggestions("wealth check", "item", "widget")) == 25
    assert await mara.suggestions("wealth check", "item", "widget 300") == ["Widget 300"]
    assert (await mara.suggestions("wealth check", "item", "WIDGET 3"))[0] == "Widget 3"


UNREADABLE_IDS = [
    "nonsense",
    "nonsense:{campaign}:1",
    "offer",
    "offer:x:1:0",
    "offer:{campaign}:1",
    "offer:{campaign}:1:0:0",
    "offer:{campaign}:1:-1",
    "offer:{campaign}:99999999999999999999:0",
    "page:{campaign}:0:x:1:",
    "requests:{campaign}:2:0",
    "delete:{campaign}:",
    "restore:{campaign}:1.5",
    "forget:{campaign}:elsewhere",
]


@pytest.mark.parametrize("custom_id", UNREADABLE_IDS)
async def test_a_button_that_cannot_be_read_is_refused_in_private(gm, monkeypatch, custom_id):
    def unreadable(to, campaign):
        return custom_id.format(campaign=campaign) if to.name == "forget" else to.name

    monkeypatch.setattr(ToCog, "custom_id", unreadable)
    card = await gm("privacy forget")
    assert "no longer works" in await gm.refused_click(card, "Forget me")


async def test_a_button_that_its_offer_lacks_is_refused_in_private(mara, monkeypatch):
    written = ToCog.custom_id

    def past_the_end(to, campaign):
        offer, control = to.values
        return written(to._replace(values=(offer, int(control) + 99)), campaign)

    monkeypatch.setattr(ToCog, "custom_id", past_the_end)
    card = await mara("wealth check", pdc=31, take=20)
    assert "no longer works" in await mara.refused_click(card, "Pay exactly")


@pytest.fixture
def slow(monkeypatch):
    """Make the responder impatient, and the store slower than it."""
    locked = Campaign.locked

    async def dawdle(campaign, work):
        await asyncio.sleep(0.05)
        return await locked(campaign, work)

    monkeypatch.setattr("cogs.dispatch.responder.PATIENCE", 0.02)
    monkeypatch.setattr(Campaign, "locked", dawdle)


async def test_slow_work_defers_and_each_reply_keeps_its_audience(mara, gm, slow):
    card = await mara("wealth check", pdc=31, take=20)
    assert card.result.response is None  # The placeholder is gone, and a follow-up stands.
    assert not card.private
    assert "$12,589.25 · paid exactly" in await mara.click(card, "Pay exactly")
    assert not (await gm("gm award", to="Mara", balance="5")).private
    assert (await mara("wealth odds", pdc=5)).private


async def test_a_refusal_after_a_defer_is_private(mara, slow, table):
    await mara.refused("wealth fold")
    assert table.env.http_requests[-1].path.startswith("/webhooks/")


async def test_a_bug_is_logged_under_the_id_that_the_user_sees(mara, monkeypatch, caplog):
    monkeypatch.setattr("rules.wealth.trade.purchase.quote_goods", lambda *_: 1 / 0)
    bug = (await mara.refused("wealth check", pdc=5)).text.split()[-1]
    assert f"Bug {bug}" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_lost_replys_roll_stands_in_the_ledger(mara, dice, table):
    dice.load(14)
    table.env.inject_error("POST", "/interactions/*/callback", status=400)
    assert "/ledger show" in await mara.slash("wealth check", pdc=31)
    assert "Found an unnamed item" in await mara("ledger show")
    assert "rolled 14 + 17 for wealth = 31" in await mara("ledger entry", number=3)
