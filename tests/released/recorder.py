"""Plays a story, keeps its files, and records what the code that wrote them does with them."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released import stage

WEEK = 7 * 24 * 60 * 60


async def write_files(folder, release, make_story, required):
    path = folder / "written.db"
    async with stage.stored_server(path) as server:
        # SimCord's ids come from its clock, and the bot drops an interaction that it has seen.
        server.table.env.backend.advance_clock(WEEK)
        story = make_story(server)
        await story.play()
        release.backup.write_bytes(await server.gm.exports("backup"))
    with closing(sqlite3.connect(path)) as database:
        kinds = {kind for (kind,) in database.execute("SELECT kind FROM records")}
        sql = "SELECT max(number) FROM entries GROUP BY campaign ORDER BY 1 DESC"
        (entries,) = database.execute(sql).fetchone()
        kinds |= {kind for (kind,) in database.execute("SELECT kind FROM entries")}
    missing = set(required) - kinds
    assert not missing, missing
    release.database.write_bytes(gzip.compress(path.read_bytes(), mtime=0))
    return story, entries


async def roster_after(release, step, *arguments):
    with TemporaryDirectory() as folder:
        async with stage.opened_database(Path(folder), release) as server:
            await step(server, *arguments)
            return await server.roster()


async def changes_after(release, loaded, step, *arguments):
    """Take one step on a fresh copy, and give the cells that it changed."""
    changes = {}
    roster = await roster_after(release, step, *arguments)
    assert roster.keys() >= loaded.keys()
    for name, row in roster.items():
        if changed := dict(row.items() - loaded.get(name, {}).items()):
            changes[name] = dict(sorted(changed.items()))
    assert changes, f"the roster does not show {step.__name__}{arguments}"
    return changes


async def undo_alone(server, entry):
    preview = await server.gm("gm undo", entry=entry)
    assert preview.buttons == ["Undo", "Cancel"], preview
    await server.gm.click(preview, "Undo")


async def rejudge(server, entry, modifier):
    await server.gm("gm rejudge", entry=entry, modifier=modifier)


async def record(release, make_story, required):
    """Write the release's files. They must hold each required kind of record or entry."""
    with TemporaryDirectory() as folder:
        story, entries = await write_files(Path(folder), release, make_story, required)
    loaded = await roster_after(release, stage.StoredServer.roster)
    campaign_cards = {name: story.cards.pop(name) for name in ("restore", "older", "delete")}
    for card in story.cards.values():
        card["changes"] = await changes_after(
            release, loaded, stage.StoredServer.press_stored, card
        )
    undos = {}
    for name, entry in story.undoable.items():
        undos[name] = {
            "entry": entry,
            "changes": await changes_after(release, loaded, undo_alone, entry),
        }
    check = {"entry": story.failed_check, "modifier": 10}
    check["changes"] = await changes_after(release, loaded, rejudge, *check.values())
    recorded = {
        "entries": entries,
        "roster": loaded,
        "cards": story.cards,
        "campaign_cards": campaign_cards,
        "undos": undos,
        "rejudge": check,
    }
    text = json.dumps(recorded | story.noted, indent=1, ensure_ascii=False)
    release.recording.write_text(text + "\n", encoding="utf-8")
