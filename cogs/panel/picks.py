"""The users and roles picked in a menu or a form, as the numbers that pages read."""

from collections.abc import Sequence

from cogs.dispatch.context import Context
from cogs.options.members import with_roles_as_players
from cogs.render.modals import mentions_in
from cogs.ui.forms import Answers
from data.tables.people import User


def users_picked(ctx: Context) -> list[User]:
    users = ctx.payload.get("resolved", {}).get("users", {}).values()
    return [User(int(each["id"]), each["username"]) for each in users]


def as_people(ctx: Context, values: Sequence[str]) -> list[str]:
    people = ctx.campaign.people
    numbers = {str(user.id): str(people.number(user.id)) for user in users_picked(ctx)}
    return [numbers.get(value, value) for value in values]


async def as_pages_read(ctx: Context, answers: Answers) -> Answers:
    """Turn users into people's numbers, and players and roles into their characters' ids."""
    entered = {name: as_people(ctx, each) for name, each in answers.entered.items()}
    for name, mentions in mentions_in(ctx.payload).items():
        if mentions:
            players = await with_roles_as_players(ctx, "".join(mentions))
            entered[name] = [str(each) for each in ctx.character_ids(players)]
    return answers._replace(entered=entered)
