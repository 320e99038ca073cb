"""Finding what there is to run: each command, and each option that suggests."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from rules.engine import Refusal
from tests.support.samples import BY_COMMAND, FIRST, FOR_GOOD, HERO, options_for
from tests.support.shortcut import USERS

COMMAND, SUGGESTION, PAGE = "/", "suggest /", "page "
"""How the names of each kind of step start."""

_KEYSTROKES = ("", "s", "iron sw")


class Step(NamedTuple):
    """`ways` are tried in turn until one is not refused. Each takes a driver and a watch."""

    name: str
    ways: list[Callable[..., Awaitable[None]]]
    rewinds: bool = True


def command_steps(commands):
    ordinary = [name for name in commands if name not in FOR_GOOD]
    for name in [*ordinary, *FOR_GOOD]:
        ways = [partial(_run_command, name, user) for user in (USERS.player, USERS.gm)]
        yield Step(COMMAND + name, ways, rewinds=name not in FOR_GOOD)


def suggestion_steps(commands):
    for name, command in commands.items():
        for option in command.parameters:
            if option.autocomplete:
                users = (USERS.player, USERS.gm)[name.startswith("gm ") :]
                ways = [partial(_type_into, name, option, user) for user in users]
                yield Step(f"{SUGGESTION}{name} {option.display_name}", ways)


async def _run_command(name, user, driver, watch):
    for first, options in FIRST.get(name, ()):
        answer = await driver.slash(USERS.gm, driver.commands[first], options)
        await driver.see_through(USERS.gm, answer)
    command = driver.commands[name]
    options = await options_for(driver, user, command)
    with watch:
        await driver.see_through(user, await driver.slash(user, command, options))


async def _type_into(name, option, user, driver, watch):
    """Leave the watch with the cost of the mean keystroke."""
    command = driver.commands[name]
    options = {"character": HERO} if user == USERS.gm else {}
    options |= BY_COMMAND.get(name, {})
    options.pop(option.display_name, None)
    found = []
    for typed in _KEYSTROKES:
        with watch:
            found += await driver.suggest(user, command, option, typed, options)
    watch.cost /= len(_KEYSTROKES)
    if not found:
        raise Refusal("It suggested nothing.")
