"""Fetching a player's news, and noting that they have had it. Neither is an entry."""

from contextlib import suppress

from data.store.campaign import Campaign
from data.tables import last_looks
from rules.engine import Character, Refusal
from rules.ledger.news import News, news_since
from rules.records.actors import Actor


async def waiting_for(campaign: Campaign, viewer: Actor, character: Character) -> News | None:
    """Only the character's own player has any, so a GM who looks does not use it up."""
    if character.player != viewer.person:
        return None
    reader = campaign.database.reader
    seen = await last_looks.before_news(reader, campaign.id, viewer.person, character.id)
    if seen is None:
        return None
    books = campaign.books_for(viewer)
    return await campaign.read_ledger(lambda past: news_since(books, past, character.id, seen))


async def mark_told(campaign: Campaign, person: int, news: News) -> None:
    row = (campaign.id, person, news.character, news.through)
    with suppress(Refusal):  # On a full disk, they are only told again.
        await campaign.database.writer.commit({last_looks.SAVE: [row]})
