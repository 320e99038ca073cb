"""Reports as Discord messages."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

from cogs.plumbing.direction import isolate_right_to_left
from rules.core import Report, Section

COLOURS = {"plain": 0x5865F2, "good": 0x2E9E5B, "bad": 0xC8453B, "waiting": 0xE0A030}
LONGEST_TITLE = 256
LONGEST_TEXT = 4000
SPACER = "\u200b"  # Some clients collapse a line that is truly empty.

# discord.py's own escaping misses masked links, headings, lists and mentions.
_MARKUP = re.compile(r"[\\*_~|`\[<>]|:(?=//|[\w+-]+:)|@(?=everyone|here)")
_LINE_START = re.compile(r"\d+(?=[.)] )|(?=[#-]|\+ )")

Component = discord.ui.Button[Any] | discord.ui.Select[Any]


@dataclass
class Card:
    """One message: a report, with whatever is shown around it."""

    report: Report
    footer: str = ""
    private: bool = False
    """Only the person who asked sees it."""
    components: Sequence[Component] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    """Attachments by name. The first PNG is shown inside the card."""

    def render(self) -> tuple[discord.Embed, list[discord.File]]:
        """Lay the card out. What does not fit is attached, whole."""
        title = isolate_right_to_left(escape(self.report.title))
        files = dict(self.files)
        text = isolate_right_to_left("\n".join(_lines(self.report)))
        if _length(title) > LONGEST_TITLE:
            text = f"**{title}**\n{text}"
            title = ""
        if _length(text) > LONGEST_TEXT:
            files["in-full.txt"] = as_text(self.report).encode()
            text = _opening(text) + "\n\n*The rest is in the attached file.*"
        embed = discord.Embed(
            title=title, description=text.strip(f"\n{SPACER}"), colour=COLOURS[self.report.tone]
        )
        if self.footer:
            embed.set_footer(text=isolate_right_to_left(self.footer))
        if picture := next((name for name in files if name.endswith(".png")), None):
            embed.set_image(url=f"attachment://{picture}")
        return embed, [discord.File(io.BytesIO(data), name) for name, data in files.items()]

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for component in self.components:
            view.add_item(component)
        view.stop()  # Presses are routed by their custom id, so discord.py need keep nothing.
        return view


def escape(line: str) -> str:
    line = _MARKUP.sub(lambda mark: f"\\{mark[0]}", line)
    if start := _LINE_START.match(line):
        return f"{start[0]}\\{line[start.end() :]}"
    return line


def fits_on_a_card(report: Report) -> bool:
    return _length("\n".join(_lines(report))) <= LONGEST_TEXT


def as_text(report: Report) -> str:
    lines = [report.title, *report.lines]
    for section in report.sections:
        if section.lines:
            lines += ["", section.heading, *(f"  {line}" for line in section.lines)]
    return isolate_right_to_left("\n".join(lines)) + "\n"


def _lines(report: Report) -> Iterator[str]:
    yield from map(escape, report.lines)
    previous: Section | None = None
    for section in (each for each in report.sections if each.lines):
        heading = f"**{escape(section.heading)}**"
        lines = list(map(escape, section.lines))
        if not (previous and previous.about and section.about):
            yield SPACER
        # Characters are listed tightly, so that forty fit on one card.
        if section.about and len(lines) == 1:
            yield f"{heading} {lines[0]}"
        else:
            yield heading
            yield from lines
        previous = section


def _opening(text: str) -> str:
    fits = text.encode("utf-16-le")[: 2 * LONGEST_TEXT].decode("utf-16-le", "ignore")
    return fits.rpartition("\n")[0].rstrip()


def _length(text: str) -> int:
    """Count as Discord does, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2
