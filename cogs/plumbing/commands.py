"""Declaring slash commands whose callbacks take a Visit."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

import discord
from discord import app_commands

from cogs.plumbing.reception import reception_of
from cogs.plumbing.visit import Visit
from rules.campaign.judge import require_system

T = TypeVar("T")
Callback = TypeVar("Callback", bound=Callable[..., Awaitable[None]])
Command = app_commands.Command[Any, ..., None]
Guard = Callable[[Visit], None]

_EVERYWHERE = {
    "character": "Who acts; the character in use if left out",
    "reason": "Why, for the ledger",
    "quantity": "How many; 1 if left out",
}


class Group(app_commands.Group):
    """`options` describes those that its commands share; `guard` runs before each command."""

    def __init__(
        self,
        name: str,
        description: str,
        options: Mapping[str, str] | None = None,
        *,
        system: str = "",
        guard: Guard | None = None,
        parent: "Group | None" = None,
    ) -> None:
        super().__init__(name=name, description=description, parent=parent)
        self.options: dict[str, str] = {
            **(parent.options if parent else _EVERYWHERE),
            **(options or {}),
        }
        self.guards: list[Guard] = [*(parent.guards if parent else ()), *filter(None, [guard])]
        self.system = system
        if system:
            self.guards.append(lambda visit: require_system(visit.books, system))

    def slash(self, name: str = "", /, **options: str) -> Callable[[Callback], Callback]:
        """Add a command, described by its docstring, with a description for each option."""

        def add(callback: Callback) -> Callback:
            self.add_command(command(callback, name, self.options | options, self.guards))
            return callback

        return add


def command(
    callback: Callable[..., Awaitable[None]],
    name: str,
    options: Mapping[str, str],
    guards: list[Guard],
) -> Command:
    @functools.wraps(callback)
    async def serve(interaction: discord.Interaction, **values: object) -> None:
        async def handle(visit: Visit) -> None:
            for guard in guards:
                guard(visit)
            await callback(visit, **values)

        await reception_of(interaction).serve(interaction, handle)

    serve.__qualname__ = serve.__name__  # Or discord.py takes a nested function for a method.
    names = list(inspect.signature(callback).parameters)[1:]
    app_commands.describe(**{each: options[each] for each in names})(serve)
    description = (callback.__doc__ or "").removesuffix(".")
    return app_commands.Command(
        name=name or callback.__name__, description=description, callback=serve
    )


def text_options(*names: str, last: str = "") -> Callable[[Callback], Callback]:
    """Turn a callback's `**values` into optional text options, for those that systems supply."""

    def declare(callback: Callback) -> Callback:
        only = inspect.Parameter.KEYWORD_ONLY
        first, *fixed, _ = inspect.signature(callback).parameters.values()
        added = [inspect.Parameter(n, only, default=None, annotation=str | None) for n in names]
        ordered = sorted(
            [*(p.replace(kind=only) for p in fixed), *added], key=lambda p: p.name == last
        )
        callback.__signature__ = inspect.Signature([first, *ordered])  # type: ignore[attr-defined]
        return callback

    return declare


def given(values: Mapping[str, T | None]) -> dict[str, T]:
    return {name: value for name, value in values.items() if value is not None}
