"""Imports and exports against the real process: REST look-ups, and Discord's limits on files."""

import dataclasses
import gzip
import re

import pytest

from tests.support.loopback import ANA, EPHEMERAL, GM, Person


def roster(*players):
    rows = [f"Hero {number},{player}" for number, player in enumerate(players)]
    return "roster.csv", "\n".join(["name,player", *rows]).encode()


async def test_three_imports_in_a_minute_find_every_member(discord, host):
    """That is 150 look-ups, and the gateway would take 120."""
    people = [Person((2000 + number) << 22, f"user{number}") for number in range(150)]
    discord.members.people = people
    async with host.running():
        for start in (0, 50, 100):
            first, *others = people[start : start + 50]
            file = roster(f"<@{first.id}>", *(each.name for each in others))
            preview = await discord.slash(GM, "gm import", file=file)
            assert "not found" not in preview.text
            await discord.click(GM, preview, "^Import$")
    assert len(host.sql("SELECT 1 FROM people WHERE name LIKE 'user%'")) == 150


@pytest.mark.parametrize("player", ["ana", ANA.id])
async def test_a_failed_search_is_not_an_absent_member(discord, host, player):
    discord.members.people = [ANA]

    async def preview(*failures, who=player):
        discord.members.failures = list(failures)
        return (await discord.slash(GM, "gm import", file=roster(who))).text

    async with host.running():
        assert "looked up: Discord asked the bot to slow down" in await preview(*[429] * 5)
        assert "looked up: Discord answered with error 503" in await preview(503)
        assert "looked up: this server has the bot's commands, but not" in await preview(404)
        assert "Player not found" in await preview(who=f"{player}1")
        assert "Hero 0: ana" in await preview(429, 502)


async def test_a_role_is_read_without_the_gateway_and_a_failure_is_no_empty_role(discord, host):
    """The stand-in's gateway answers no request for members."""
    scouts = 77 << 22
    discord.members.people = [dataclasses.replace(ANA, roles=(scouts,))]

    async def award(*failures, role=scouts):
        discord.members.failures = list(failures)
        return (await discord.slash(GM, "gm award", to=f"<@&{role}>", wealth="$1")).text

    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        await discord.slash(GM, "character create", name="Gone")
        assert "could not be looked up: Discord answered with error 503" in await award(503)
        assert "could not be looked up: this server has the bot's commands" in await award(404)
        assert "No one with that role" in await award(role=scouts + 1)
        assert "Award to Mara" in await award()


async def test_every_file_follows_a_defer(discord, host):
    """The stand-in counts a file in a first response as a fault, so this only has to send each."""
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        await discord.slash(GM, "gm award", to="Mara", wealth="+17")
        for what in ("roster", "ledger", "backup"):
            assert (await discord.slash(GM, "gm export", format=what)).files
        assert (await discord.slash(GM, "campaign delete")).files


async def test_personal_data_too_long_even_gzipped_comes_in_pieces(discord, host):
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        whole = (await discord.slash(ANA, "privacy export")).files["your-data.json"]
        discord.messages.upload_limit = 200
        reply = await discord.slash(ANA, "privacy export")
        await discord.until(lambda: re.search(r"Piece (\d+) of \1\b", reply.text))
    assert len(reply.files) > 1
    assert all(message["flags"] & EPHEMERAL for message in reply.messages)
    assert gzip.decompress(b"".join(piece for _, piece in sorted(reply.files.items()))) == whole


async def test_a_campaign_too_long_to_send_is_told_a_way_that_works(discord, host):
    discord.messages.upload_limit = 200
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        told = (await discord.slash(GM, "campaign delete")).text
        assert told == (await discord.slash(GM, "gm export", format="backup")).text
        export, delete = re.findall(r"ledgerdemain (backup .*)", told.replace("\\", ""))
        assert (await host.command(*export.replace("FILE", "copy.gz").split()))[0] == 0
    assert (await host.command(*delete.replace("FILE", "last.gz").split()))[0] == 0
    assert host.sql("SELECT count(*) FROM entries") == [(0,)]

    unzipped = host.folder / "last.json"
    unzipped.write_bytes(gzip.decompress((host.folder / "last.gz").read_bytes()))
    assert (await host.command("restore", unzipped))[0] == 0
    async with host.running():
        assert "Mara" in (await discord.slash(ANA, "character sheet")).text


async def test_the_backup_stays_on_its_card_once_the_campaign_is_deleted(discord, host):
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        card = await discord.slash(GM, "campaign delete")
        await discord.click(GM, card, "Delete for good")
        await discord.until(lambda: not card.button("Delete for good"))
    assert "Deleted" in card.text
    assert card.shown_files == ["backup.json.gz"]
