"""/gm, assembled from every GmCog that is loaded before it."""

from cogs.dispatch import Bot, GmCog, GroupCog


class GmRootCog(GroupCog, group_name="gm", group_description="The GM's desk"):
    """It is not hidden by permission, since that would hide it from a GM who has only a role."""


async def setup(bot: Bot) -> None:
    root = GmRootCog(bot)
    for cog in bot.cogs.values():
        if isinstance(cog, GmCog):
            for command in cog.subcommands:
                root.group.add_command(command)
    await bot.add_cog(root)
