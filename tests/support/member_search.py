"""The REST member search, which SimCord lacks. Importing this adds it."""

from simcord.backend import serializers
from simcord.http import router

from tests.support.loopback.members import matching


@router.route("GET", "/guilds/{guild_id}/members/search")
def search(ctx):
    guild = ctx.backend.get_guild(ctx.int_arg("guild_id"))
    members = guild.members.values()
    payloads = [dict(serializers.member_payload(ctx.backend, guild, each)) for each in members]
    return matching(payloads, ctx.params)
