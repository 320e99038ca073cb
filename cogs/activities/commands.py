"""/activity"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from operator import attrgetter
from typing import Annotated

from cogs.activities.pages import ActivityList
from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import (
    MOST_CHOICES,
    MOST_READ,
    Autocomplete,
    OwnCharacter,
    character_slash,
    suggest,
)
from cogs.panel.panel import Panel
from cogs.render.addresses import IN_USE
from rules.engine import Books, Refusal
from rules.house.activities.actions import DoActivity, activities_for, activity_called
from rules.house.activities.questions import Asked, item_markets, read_answers, read_questions
from rules.text.names import get_named, match_key


def _names(scope: Scope) -> Iterable[str]:
    return [each.name for each in activities_for(scope.books)]


def _answers(scope: Scope, typed: str) -> Iterator[str]:
    """Keep the answers that are complete, and suggest the next."""
    name = scope.interaction.namespace.name or ""
    activity = get_named("activity called", name, activities_for(scope.books), attrgetter("name"))
    done, _, last = typed.rpartition(";")
    answered = read_answers(activity, done)
    left = [each for each in read_questions(activity.asks) if each.name not in answered]
    start = match_key(last)
    named = [each for each in left if start.startswith(match_key(each.words))]
    for question in (named or left)[:1]:
        words = match_key(question.words)
        wanted = "" if words.startswith(start) else start.removeprefix(words).strip()
        for value in islice(_values(scope.books, question, wanted), MOST_CHOICES):
            yield "; ".join(filter(None, [done.strip(), f"{question.words} {value}"]))


def _values(books: Books, question: Asked, typed: str) -> Iterator[object]:
    if question.is_item:
        for market in item_markets(books):
            yield from (each.name for each in market.wares_found(books, typed, MOST_READ))
    elif typed:
        with suppress(Refusal):
            yield question.read(typed)
    else:
        yield from range(question.low, question.high + 1)


class ActivityCog(GroupCog, group_name="activity", group_description="Your table's own activities"):
    """Jobs, projects and whatever else a GM has written."""

    @slash("list")
    async def show_all(self, ctx: Context, character: OwnCharacter | None = None) -> None:
        """List the activities, with their costs and chances."""
        whose = ctx.own_character_if_any(character)
        await Panel(ctx, whose.id if whose else IN_USE).open(ActivityList())

    @character_slash(name="The activity", answers="What it asks, such as skill 5; item Longsword")
    @may_be_secret
    async def do(
        self,
        ctx: Context,
        name: Annotated[str, suggest(_names)],
        answers: Annotated[str, Autocomplete(_answers)] | None = None,
    ) -> None:
        """Make one try at an activity."""
        activity = activity_called(ctx.books, name)
        if activity.who == "GMs":  # Before its questions are named in a refusal.
            ctx.require_gm()
        given = read_answers(activity, answers or "")
        await ctx.play(DoActivity(ctx.character.id, activity.name, given))
