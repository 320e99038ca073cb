"""The cards that the postman sends later, worded from the letters that real moves leave."""

from bot.clock import THE_SCHEDULE
from cogs.mail.notices import Notices
from data.mail.letters import Post, Reminder
from data.store.moves import Caller
from rules.calendar.running import work_due
from rules.calendar.schedule import NOTICE, Schedule
from tests.gallery.campaigns import ANA, DEV, DEX, GM
from tests.gallery.guild import GM_CHANNEL
from tests.gallery.pictures import Subject
from tests.support.driver import Answer
from tests.support.shortcut import CHANNEL

MAIL = Subject("mail", Notices.__module__)


async def see_mail(stage, story, album):
    """Ask a GM, make a player an offer, and let the schedule announce and end a cycle."""
    campaign = stage.campaign
    await stage.type(GM, "campaign set", {"setting": "levels", "value": "by hand"})
    stage.take_letters()  # Those of the story's past.

    await stage.type(DEV, "character level", {}, waits=True)
    swap = {"with": DEX, "give_items": story.goods[1], "get_items": story.goods[0]}
    await stage.type(ANA, "trade", swap, waits=True)
    await _deliver([*stage.take_letters(), (GM_CHANNEL, Reminder())], stage, story, album)

    due = campaign.books.get(Schedule).due
    clock = Caller(THE_SCHEDULE, True, None, channels=[CHANNEL])
    for now in (due - NOTICE, due):
        await campaign.play(clock, work_due(campaign.books, now))
        await _deliver(stage.take_letters(), stage, story, album)
    stage.rewind()


async def _deliver(letters, stage, story, album):
    for channel, letter in letters:
        if isinstance(letter, Post) and letter.late:
            continue  # It only stands in for a command's reply.
        if card := await Notices(stage.server, stage.campaign, channel).card(letter):
            answer = Answer()
            await answer.send(card)
            reader = "GM" if channel == GM_CHANNEL else "player"
            album.add(MAIL, type(letter).__name__.lower(), story, reader, answer)
            album.reached.add(MAIL)
