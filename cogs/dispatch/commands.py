"""Declaring a cog's slash commands, whose callbacks take a Context."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

import discord
from discord import app_commands

from cogs.dispatch.context import Context
from cogs.dispatch.dispatcher import dispatcher_of
from cogs.render.direction import without_isolates

T = TypeVar("T")
Method = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]


_KEYWORD_ONLY = inspect.Parameter.KEYWORD_ONLY

UNIVERSAL_OPTIONS = {
    "character": "Who acts; the character in use if left out",
    "reason": "Why, for the ledger",
    "secret": "Only for GMs and the characters in it",
    "quantity": "How many; 1 if left out",
}


class Guarded(Protocol):
    """A cog, which says who may use its commands and its routes."""

    def check_access(self, ctx: Context) -> None: ...


class Unread(NamedTuple):
    """An option's text, which is read once the books are there and the reply can be deferred."""

    text: str
    read: Callable[[Context, str], Awaitable[object]]


def slash(name: str = "", /, **descriptions: str) -> Callable[[Method], Command]:
    """Make a method a command, described by its docstring. The keywords describe its options."""

    def declare(method: Method) -> Command:
        @functools.wraps(method)
        async def callback(
            cog: Guarded, interaction: discord.Interaction, **options: object
        ) -> None:
            async def handle(ctx: Context) -> None:
                cog.check_access(ctx)
                await method(cog, ctx, **await _values_of(ctx, options))

            await dispatcher_of(interaction).dispatch(interaction, handle)

        return app_commands.Command(
            name=name or method.__name__,
            description=(method.__doc__ or "").removesuffix("."),
            callback=callback,
            extras={"descriptions": descriptions},
        )

    return declare


async def _values_of(ctx: Context, options: Mapping[str, object]) -> dict[str, object]:
    values = dict(options)
    for name, option in options.items():
        if isinstance(option, Unread):
            values[name] = await option.read(ctx, option.text)
        elif isinstance(option, str):
            values[name] = without_isolates(option)
    return values


def describe_options(command: Command, shared: Mapping[str, str]) -> None:
    """Describe each option in the command's own words, or its cog's, or the universal ones."""
    known = {**UNIVERSAL_OPTIONS, **shared, **command.extras["descriptions"]}
    descriptions = {option.name: known[option.name] for option in command.parameters}
    app_commands.describe(**descriptions)(command)


def text_options(*names: str, last: str = "") -> Callable[[Method], Method]:
    return more_options(dict.fromkeys(names, str), last)


def more_options(kinds: Mapping[str, Any], last: str = "") -> Callable[[Method], Method]:
    """Turn a method's `**values` into optional options of these types, which systems supply."""

    def declare(method: Method) -> Method:
        cog, ctx, *fixed, _values = inspect.signature(method).parameters.values()
        options = [option.replace(kind=_KEYWORD_ONLY) for option in fixed]
        options += [
            inspect.Parameter(name, _KEYWORD_ONLY, default=None, annotation=kind | None)
            for name, kind in kinds.items()
        ]
        options.sort(key=lambda option: option.name == last)
        method.__signature__ = inspect.Signature([cog, ctx, *options])  # type: ignore[attr-defined]
        return method

    return declare


def context_option(
    name: str, kind: Any, default: object, kept_as: str
) -> Callable[[Method], Method]:
    """Give a command an option that many share, and that its context holds in its place."""

    def declare(method: Method) -> Method:
        @functools.wraps(method)
        async def with_option(cog: Guarded, ctx: Context, **options: object) -> None:
            setattr(ctx, kept_as, options.pop(name, default))
            await method(cog, ctx, **options)

        option = inspect.Parameter(name, _KEYWORD_ONLY, default=default, annotation=kind)
        options = [*inspect.signature(method).parameters.values(), option]
        options.sort(key=lambda each: each.name == "secret")
        with_option.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
        return with_option

    return declare


may_be_secret = context_option("secret", bool, False, kept_as="secret")


def filled_options(options: Mapping[str, T | None]) -> dict[str, T]:
    """Drop the options that the user left out."""
    return {name: value for name, value in options.items() if value is not None}


def commands_under(top: Command | app_commands.Group) -> Iterator[Command]:
    """List what can be run: a group's commands at any depth, or a lone command itself."""
    if isinstance(top, app_commands.Group):
        for child in top.commands:
            yield from commands_under(child)
    else:
        yield top
