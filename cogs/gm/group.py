"""/gm, assembled from every GmCog that is loaded before it."""

from cogs.plumbing import Bot, GmCog, GroupCog


class GmDeskCog(GroupCog, group_name="gm", group_description="The GM's desk"):
    """It is not hidden by permission, since that would hide it from a GM who has only a role."""


async def setup(bot: Bot) -> None:
    desk = GmDeskCog(bot)
    for cog in bot.cogs.values():
        if isinstance(cog, GmCog):
            for command in cog.subcommands:
                desk.group.add_command(command)
    await bot.add_cog(desk)
