"""Plain text as Discord's markup: users' text escaped, commands clickable, and times local."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from cogs.render.direction import isolate_right_to_left
from rules.text.words import MOMENT

CommandIds = Mapping[str, int]
"""Each command's whole name, such as `wealth check`, with the id that Discord gave its group."""

# discord.py's own escaping misses masked links, headings, lists and mentions.
_MARKUP = re.compile(r"[\\*_~|`\[<>]|:(?=//|[\w+-]+:)|@(?=everyone|here)")
_MAY_BE_MARKUP = re.compile(r"[\\*_~|`\[<>:@]")  # Far quicker to look for.
_LINE_START = re.compile(r"\d+(?=[.)] )|(?=[#-]|\+ )")
# What is between quotation marks is an echo of what someone typed.
_COMMAND = re.compile(r"“[^”]*”|(?<![^ (])/(?P<words>[a-z]+(?: [a-z]+){0,2})\b")
_TYPED_COMMAND = re.compile(r"(?<![\w/])/([a-z]+(?: +[a-z]+){0,2})\b")


def escape(line: str) -> str:
    if _MAY_BE_MARKUP.search(line):
        line = _MARKUP.sub(lambda mark: f"\\{mark[0]}", line)
    if start := _LINE_START.match(line):
        line = f"{start[0]}\\{line[start.end() :]}"
    return isolate_right_to_left(line)


def as_markup(line: str, commands: CommandIds) -> str:
    """Escape a line that the bot wrote, then bring its commands and times to life."""
    line = MOMENT.sub(_in_readers_zone, escape(line))
    if "/" not in line:
        return line
    return _COMMAND.sub(lambda found: _mention(found, commands), line)


def not_named_in(texts: Iterable[str], commands: CommandIds) -> CommandIds:
    """Leave out each command that users' text names, or begins to.

    A line does not say which of its words a user wrote, so such a command is never a link.
    """
    all_text = "\n".join(texts)
    if "/" not in all_text:
        return commands
    typed = {" ".join(found.split()) for found in _TYPED_COMMAND.findall(all_text)}
    if not typed:
        return commands
    begun = {" ".join(words.split()[:count]) for words in typed for count in (1, 2, 3)}
    prefixes = tuple(f"{words} " for words in typed)
    return {
        name: number
        for name, number in commands.items()
        if name not in begun and not name.startswith(prefixes)
    }


def as_plain(line: str) -> str:
    """Write a line for where no markup works, such as a label or a file."""
    return isolate_right_to_left(MOMENT.sub(_in_utc, line))


def discord_length(text: str) -> int:
    """Count as Discord does, with an emoji as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def shortened(text: str, longest: int) -> str:
    if discord_length(text) <= longest:
        return text
    return text.encode("utf-16-le")[: 2 * (longest - 1)].decode("utf-16-le", "ignore") + "…"


def _mention(found: re.Match[str], commands: CommandIds) -> str:
    """Take as many of the words as name a command."""
    words = (found["words"] or "").split()
    for count in range(len(words), 0, -1):
        name = " ".join(words[:count])
        if name in commands:
            return " ".join([f"</{name}:{commands[name]}>", *words[count:]])
    return found[0]


def _in_readers_zone(moment: re.Match[str]) -> str:
    return f"<t:{moment['seconds']}:{moment['style']}>"


def _in_utc(moment: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(moment['seconds']), UTC):%Y-%m-%d %H:%M} UTC"
