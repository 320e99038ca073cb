"""The one renderer: a report or a screen as a Discord message, within Discord's limits."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import discord

from cogs.plumbing import layout
from cogs.plumbing.layout import Component, Layout
from cogs.plumbing.markup import CommandIds, as_markup, as_plain, discord_length, escape, shortened
from rules.core import Report, Section

COLOURS = {"plain": 0x5865F2, "good": 0x2E9E5B, "bad": 0xC8453B, "waiting": 0xE0A030}
LONGEST_TEXT = 3900
"""Of Discord's 4,000, leaving room for a word that is added to the footer later."""

_LONGEST_TITLE = 200
_LONGEST_FOOTER = 300
_LONGEST_ROW = 330
_ROOM_FOR_A_FOOTER = 400
_REST = "-# The rest is in the attached file."


class CardRow(NamedTuple):
    """A screen's row, with its button made."""

    lead: str
    text: str
    note: str
    button: Component | None


class Rendered(NamedTuple):
    """What is sent."""

    view: Layout
    files: list[discord.File]


@dataclass
class Card:
    """One message: a report, with whatever is shown around it."""

    report: Report
    footer: str = ""
    private: bool = False
    """Only the person who asked sees it."""
    components: Sequence[Component] = ()
    """Its buttons and menus."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Attachments by name. A PNG is shown inside the card."""
    alt_texts: dict[str, str] = field(default_factory=dict)
    """What each picture shows, by its name."""
    subtitle: str = ""
    rows: Sequence[CardRow] = ()

    def render(self, commands: CommandIds) -> Rendered:
        """Lay the card out. What does not fit is attached, whole."""
        rows = list(_row_blocks(self.rows, commands))
        footer = _small(escape(shortened(self.footer, _LONGEST_FOOTER)))
        room = LONGEST_TEXT - sum(discord_length(text) for text, _ in rows) - discord_length(footer)
        text = "\n".join(_lines(self.report, self.subtitle, commands)).strip()
        files = dict(self.files)
        if discord_length(text) > room:
            files["in-full.txt"] = as_text(self.report).encode()
            text = f"{_whole_lines(text, room - len(_REST) - 1)}\n{_REST}"
        children = [layout.text(text)]
        children += [layout.beside(text, to) if to else layout.text(text) for text, to in rows]
        for name in files:
            children.append(layout.attachment(name, shortened(self.alt_texts.get(name, ""), 1024)))
        if footer:
            children.append(layout.footer(footer))
        children += layout.action_rows(self.components)
        view = Layout([layout.container(COLOURS[self.report.tone], children)])
        return Rendered(view, [discord.File(io.BytesIO(files[name]), name) for name in files])


def without_controls(message: discord.Message, word: str) -> Layout:
    """Give a card as it was sent, but with a word on its footer in place of its controls."""
    (frame,) = message.components
    assert isinstance(frame, discord.Container)
    texts = [each for each in frame.children if isinstance(each, discord.TextDisplay)]
    children = [layout.text(each.content) for each in texts if each.id != layout.FOOTER_ID]
    children += [layout.attachment(each.filename) for each in message.attachments]
    footers = [f"{each.content} · {word}" for each in texts if each.id == layout.FOOTER_ID]
    children.append(layout.footer(next(iter(footers), _small(word))))
    colour = frame.accent_colour.value if frame.accent_colour else None
    return Layout([layout.container(colour, children)])


def fits_on_a_card(report: Report) -> bool:
    return discord_length("\n".join(_lines(report, "", {}))) <= LONGEST_TEXT - _ROOM_FOR_A_FOOTER


def as_text(report: Report) -> str:
    lines = [report.title, *report.opening, *report.working]
    for section in report.sections:
        if section.lines:
            lines += ["", section.heading, *(f"  {line}" for line in section.lines)]
    return as_plain("\n".join(lines)) + "\n"


def _lines(report: Report, subtitle: str, commands: CommandIds) -> Iterator[str]:
    """What happened comes first, then the figure that matters in bold, and the working small."""
    if report.title:
        yield f"### {escape(shortened(report.title, _LONGEST_TITLE))}"
    if subtitle:
        yield _small(as_markup(subtitle, commands))
    lines = [as_markup(line, commands) for line in report.lines]
    if report.figure:
        lines[:1] = [" · ".join([f"**{escape(report.figure)}**", *lines[:1]])]
    yield from lines
    yield from _section_lines(report.sections, commands)
    yield from (_small(as_markup(line, commands)) for line in report.working)


def _section_lines(sections: Sequence[Section], commands: CommandIds) -> Iterator[str]:
    previous: Section | None = None
    for section in (each for each in sections if each.lines):
        heading = f"**{escape(section.heading)}**"
        lines = [as_markup(line, commands) for line in section.lines]
        # Characters are listed tightly, so that forty fit on one card.
        if not (previous and previous.about and section.about):
            yield ""
        if section.about and len(lines) == 1:
            yield f"{heading} {lines[0]}"
        else:
            yield heading
            yield from lines
        previous = section


def _row_blocks(
    rows: Sequence[CardRow], commands: CommandIds
) -> Iterator[tuple[str, Component | None]]:
    """Neighbouring rows with no button share one block, since a message holds only 40."""
    for has_button, neighbours in groupby(rows, lambda row: row.button is not None):
        blocks = [(_row_text(row, commands), row.button) for row in neighbours]
        if has_button:
            yield from blocks
        else:
            yield "\n".join(text for text, _ in blocks), None


def _row_text(row: CardRow, commands: CommandIds) -> str:
    """Shorten the plain text until its markup fits, so that no mark is ever cut in two."""
    longest = _LONGEST_ROW
    while True:
        lead = f"**{escape(shortened(row.lead, longest))}**" if row.lead else ""
        line = f"{lead} {as_markup(shortened(row.text, longest), commands)}".strip()
        note = _small(as_markup(shortened(row.note, longest), commands))
        text = f"{line}\n{note}".strip()
        if discord_length(text) <= _LONGEST_ROW:
            return text
        longest = longest * 3 // 4


def _small(markup: str) -> str:
    return f"-# {markup}" if markup else ""


def _whole_lines(text: str, longest: int) -> str:
    return shortened(text, max(1, longest)).rpartition("\n")[0].rstrip()
