"""What must hold for every page, found by crawling a crowded campaign."""

import asyncio
import json
import shutil
import time
from types import SimpleNamespace

import pytest
from discord import ui
from discord.utils import as_chunks
from msgspec import structs

from cogs.characters.pages import AskToJoin
from cogs.desk.home import Desk
from cogs.desk.setup.set_up import Ready, Welcome
from cogs.ledger.entry import OneEntry
from cogs.play.home import Home
from cogs.render import layout
from cogs.render.addresses import read_page, write_page
from cogs.ui.pages import FormPage, all_pages
from data.store.moves import Caller
from data.tables.people import User
from rules.calendar.planning import SetSchedule
from rules.campaign.settings import ChangeSetting
from rules.engine import Character, Refusal
from rules.features.system import System
from rules.systems import REGISTRY
from tests.support.crawler import (
    Crawler,
    aimed,
    character_of,
    faults_in,
    lost_on_trying_again,
    page_of,
    shape_of,
)
from tests.support.crowded import SECRET, Crowded, Users
from tests.support.shortcut import CHANNEL, USERS, Tap, open_shortcut
from tests.support.table import Reply
from tests.support.wording import slips_in

MAY_BE_SAID = {
    "You run the game from /gm desk": "No button outlasts the panel, so set-up says how to return.",
}
"""How a line starts that may break the rules of wording, and why."""


async def _crawl(path):
    async with open_shortcut(path) as shortcut:
        world = await Crowded(shortcut.campaign, USERS).fill()
        in_a_channel = Caller(USERS.gm, True, None, channels=[CHANNEL])  # Or it has no dates.
        await shortcut.campaign.play(
            in_a_channel, SetSchedule(int(time.time()), "every Sunday 20:00")
        )
        for user in (USERS.player, USERS.neighbour):  # Or each rewind brings back all their news.
            home = f"go:{shortcut.campaign.id}:0:0:{write_page(Home())}"
            assert not list(faults_in(await shortcut.send(Tap(user, home))))
        shortcut.mark()
        crawler = Crawler(shortcut)
        await crawler.crawl(USERS.player, Home())
        await crawler.crawl(USERS.gm, OneEntry(world.secret_entry))  # Only a few entries open.
        await crawler.crawl(USERS.gm, Desk())
        await crawler.crawl(USERS.gm, Welcome())
        await crawler.crawl(USERS.gm, Ready())  # It follows an action, so no control names it.
        await crawler.crawl(USERS.player, AskToJoin())  # Everyone in the crowd is approved.
        await crawler.crawl(USERS.neighbour, Home())
        await crawler.crawl(USERS.newcomer, Home())
        shortcut.rewind()
    return SimpleNamespace(path=path, world=world, crawler=crawler)


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    return asyncio.run(_crawl(tmp_path_factory.mktemp("crawl") / "books.db"))


@pytest.fixture
async def shortcut(crawled, tmp_path):
    """The crowded campaign, opened afresh from its file."""
    async with open_shortcut(shutil.copyfile(crawled.path, tmp_path / "books.db")) as shortcut:
        shortcut.mark()
        yield shortcut


def one_of_each(crawled, kind=shape_of):
    """Give the first visit that opened each kind of address, and the first that sent its form."""
    firsts = {}
    for visit in crawled.crawler.visits:
        firsts.setdefault((kind(page_of(visit.tap)), bool(visit.tap.fields)), visit)
    return list(firsts.values())


async def try_out(shortcut, tap):
    try:
        seen = await shortcut.send(tap)
    except Exception as error:
        error.add_note(f"after {tap}")
        raise
    if seen.changed:
        shortcut.rewind()
    assert not list(faults_in(seen)), tap
    return seen


def test_no_screen_is_a_dead_end_breaks_a_limit_or_loses_what_was_typed(crawled):
    assert crawled.crawler.faults == []


def test_nothing_shows_a_stored_name_our_jargon_or_a_command_to_type(crawled):
    slips = {
        (page_of(tap).tag(), kind, line)
        for tap, seen, _ in crawled.crawler.visits
        for kind, line in slips_in([seen.messages, seen.form])
    }
    assert {each for each in slips if not each[-1].startswith(tuple(MAY_BE_SAID))} == set()


def test_every_page_is_reached(crawled):
    reached = {page_of(each.tap).tag() for each in crawled.crawler.visits}
    missed = {page.tag() for page in all_pages()} - reached
    assert missed == set(), "give tests/support/crowded.py what leads there"


def test_every_form_is_sent(crawled):
    forms = {page.tag() for page in all_pages() if issubclass(page, FormPage)}
    sent = {page_of(each.tap).tag() for each in crawled.crawler.visits if each.tap.fields}
    assert forms - sent == set()


async def test_every_form_keeps_what_was_typed_when_it_refuses(crawled, shortcut, monkeypatch):
    def refuse(*_):
        raise Refusal("Not that.")

    for tap, _, from_the_start in one_of_each(crawled, type):
        if tap.fields and from_the_start:
            monkeypatch.setattr(type(page_of(tap)), "submit", refuse)
            refusal = await try_out(shortcut, tap)
            assert "Not that." in refusal.text
            assert await lost_on_trying_again(shortcut, tap, refusal) == []


async def test_every_page_is_the_same_after_a_restart(crawled, shortcut):
    for tap, before, from_the_start in one_of_each(crawled):
        after = await try_out(shortcut, tap)
        if from_the_start:
            assert (after.title, after.changed) == (before.title, before.changed), tap


@pytest.mark.parametrize("left_on", ["coins", "training"])
async def test_every_page_survives_its_system_being_turned_off(crawled, shortcut, left_on):
    await Crowded(shortcut.campaign, USERS).gm(ChangeSetting("systems", left_on))
    shortcut.mark()
    acted = []
    off = {each.name for each in REGISTRY.all(System).values()} - {left_on}
    for tap, *_ in one_of_each(crawled):
        seen = await try_out(shortcut, tap)
        if page_of(tap).tag().partition(".")[0] in off and (seen.changed or seen.form):
            acted.append(tap.custom_id)
    assert acted == []


@pytest.mark.parametrize("left", ["sheets", "characters", "nothing"])
async def test_every_page_survives_the_loss_of_what_it_names(crawled, shortcut, left):
    sheets = [each.sheet for each in REGISTRY.all(System).values()]
    kinds = {"sheets": (Character, *sheets), "characters": (Character,), "nothing": ()}[left]
    for record in shortcut.records():
        if not (isinstance(record, kinds) and record.owner == crawled.world.hero):
            shortcut.campaign.records.place(record.ref, None)
    shortcut.mark()
    for tap, *_ in one_of_each(crawled):
        await try_out(shortcut, tap)


def shows_a_secret(seen):
    return SECRET in json.dumps([seen.messages, seen.form])


def test_tapping_shows_secrets_only_to_those_concerned(crawled):
    told = {each.tap.user for each in crawled.crawler.visits if shows_a_secret(each.seen)}
    assert told == {USERS.gm, USERS.player}


async def test_no_page_opens_for_anothers_character_or_as_a_gm(crawled, shortcut):
    for tap, *_ in one_of_each(crawled, type):
        page = page_of(tap)
        whose = 0 if page.gm_only else crawled.world.hero
        seen = await try_out(shortcut, aimed(tap, USERS.neighbour, whose, page))
        assert ("Only a GM" if page.gm_only else "not yours") in seen.text, tap
        assert not seen.changed, tap
        assert not shows_a_secret(seen), tap


def forgeries(page, secrets):
    """Yield the address, and then each that has a secret's id in one of its fields."""
    yield page
    for field in page.__struct_fields__:
        for secret in secrets:
            try:
                yield read_page(write_page(structs.replace(page, **{field: secret})))
            except Refusal:  # That field takes another type.
                continue


async def test_no_forged_address_shows_a_secret(crawled, shortcut):
    told = [each for each in crawled.crawler.visits if shows_a_secret(each.seen)]
    attempts = [(tap, page_of(tap)) for tap, *_ in told]
    for tap, *_ in one_of_each(crawled, type):
        attempts += [(tap, page) for page in forgeries(page_of(tap), crawled.world.secrets)]
    leaks = []
    for tap, page in attempts:
        if not page.gm_only:
            seen = await try_out(shortcut, aimed(tap, USERS.neighbour, 0, page))
            leaks += [page] * shows_a_secret(seen)
    assert leaks == []


async def test_discord_takes_every_page_from_a_button_posted_before_a_restart(crawled, table):
    home = table.home
    people = Users(home.gm, home.ana, home.ben, home.join("cy"))
    users = Users(*(User(each.member.id, each.member.name) for each in people))
    table.dice.otherwise = lambda sides: sides
    campaign = await home.campaign()
    await Crowded(campaign, users).fill()
    visits = [each for each in one_of_each(crawled, type) if not each.tap.fields]
    presses = [(home.gm, each) for each in sorted(crawled.crawler.other_routes)]
    for tap, *_ in sorted(visits, key=lambda each: each.seen.changed):
        opening = aimed(tap, tap.user, character_of(tap), page_of(tap))
        presses.append((people[USERS.index(tap.user)], opening.custom_id))
    presses = [(person, in_campaign(campaign.id, custom_id)) for person, custom_id in presses]
    cards = await post_buttons(table, [custom_id for _, custom_id in presses])
    await table.restart()
    for person, custom_id in presses:
        card = cards[custom_id]
        result = await person.member.click(card, custom_id=custom_id)
        assert result.modal or "no longer works" not in Reply(result, card), custom_id


def in_campaign(campaign, custom_id):
    route, _, *values = custom_id.split(":")
    return ":".join([route, str(campaign), *values])


async def post_buttons(table, custom_ids):
    """Post public cards that carry them, and give the card of each."""
    channel = table.home.channel
    cards = {}
    for some in as_chunks(custom_ids, 25):
        buttons = [ui.Button(custom_id=each, label="Open") for each in some]
        view = layout.framed([ui.TextDisplay("A card"), *layout.action_rows(buttons)], None)
        await table.env.bot.get_channel(channel.id).send(view=view)
        cards |= dict.fromkeys(some, channel.last_message)
    return cards


def test_no_two_pages_share_a_tag():
    tags = [page.tag() for page in set(all_pages())]  # One with two bases is met twice.
    assert len(tags) == len(set(tags)) > 100
