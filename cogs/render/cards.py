"""The one renderer: a report or a screen as a Discord message, within Discord's limits."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

import discord
from discord import ui
from msgspec.structs import replace

from cogs.render import layout
from cogs.render.addresses import IN_USE
from cogs.render.controls import ControlWriter, for_offer
from cogs.render.layout import Component
from cogs.render.markup import CommandIds, as_markup, as_plain, discord_length, escape, shortened
from cogs.ui.pages import Choose, Link, Row, Screen, Widget
from cogs.ui.parts import in_parts
from data.mail.letters import Closing
from data.mail.outbox import Addressed
from rules.engine import Report, Section
from rules.engine.offers import Offer
from rules.text.icons import Icon
from rules.text.words import dotted, join_words

COLOURS = {"plain": 0x5865F2, "good": 0x2E9E5B, "bad": 0xC8453B, "waiting": 0xE0A030}
LONGEST_TEXT = 3900
"""Of Discord's 4,000, leaving room for a word that is added to the footer later."""

_FEWEST_TOGETHER = 4
_MOST_TOGETHER = 50
"""More names than this might not fit on a card as one line."""
_LONGEST_TITLE = 200
_LONGEST_FOOTER = 300
_LONGEST_ROW = 330
_LONGEST_NOTICE = 900
_LONGEST_STATUS = 300
_LONGEST_ALT_TEXT = 1024
_MOST_MENTIONS = 50
_LINES_OF_A_PREVIEW = 19
_LINES_OF_AN_ATTACHMENT = 4
_ICONS = frozenset(Icon)
_REST = "-# The rest is in the attached file."
_REST_IN_THE_LEDGER = "-# The rest is in the ledger."


class Rendered(NamedTuple):
    """What is sent."""

    view: ui.LayoutView
    files: list[discord.File]


@dataclass
class Card:
    """One message: a report, with whatever is shown around it."""

    report: Report
    footer: str = ""
    private: bool = False
    """Only the person who asked sees it."""
    controls: Sequence[Widget] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    """Attachments by name. A PNG is shown inside the card."""
    alt_texts: dict[str, str] = field(default_factory=dict)
    """What each picture shows, by its name."""
    subtitle: str = ""
    notice: Row | None = None
    rows: Sequence[Row] = ()
    character: int = IN_USE
    """Whose panel its controls open."""
    users: Sequence[int] = ()
    """These users and `roles` are pinged, and no one else, whatever its text says."""
    roles: Sequence[int] = ()
    entry: int | None = None
    closes_with: int | None = None
    """An offer whose end this card is to show, wherever that happens."""

    @classmethod
    def of(cls, screen: Screen, footer: str) -> "Card":
        shown = [each.fitted() if isinstance(each, Choose) else each for each in screen.menus]
        buttons = [each for each in shown if isinstance(each, Link)]
        menus = [each for each in shown if not isinstance(each, Link)]
        above, below = ([], menus) if screen.menus_last else (menus, [])
        controls: list[Widget] = [*above, *screen.links, *buttons]
        rows = screen.rows
        if screen.row_menu:
            options = list(filter(None, (row.as_option() for row in rows)))
            controls.insert(0, Choose(screen.row_menu, options))
            rows = [row._replace(link=None) for row in rows]
        if screen.back:
            controls.append(Link("Back", screen.back))
        controls += [Choose("More…", screen.more), *below]
        return cls(
            screen.report,
            footer,
            private=True,
            controls=controls,
            subtitle=screen.subtitle,
            notice=screen.notice,
            rows=rows,
        )

    def show_offer(self, offer_id: int, offer: Offer) -> None:
        self.controls = list(for_offer(offer_id, offer.controls))
        if offer_id and (offer.terms or offer.live) and not self.private:
            self.closes_with = offer_id

    def closings(self, channel: int, message: int) -> list[Addressed]:
        """Give the letter that will close this card, now that it is a message."""
        if self.closes_with is None:
            return []
        closing = Closing(self.closes_with, self.report, self.entry)
        return [Addressed(channel, closing, message=message)]

    def allowed_mentions(self) -> discord.AllowedMentions:
        users = [discord.Object(each) for each in self.users]
        roles = [discord.Object(each) for each in self.roles]
        return discord.AllowedMentions(everyone=False, users=users, roles=roles)

    def render(self, campaign: int, commands: CommandIds, *, may_attach: bool = True) -> Rendered:
        """Lay the card out. What does not fit is attached, whole."""
        writer = ControlWriter(campaign, self.character)
        rows = list(_row_blocks(self.rows, commands))
        footer = _small(escape(shortened(self.footer, _LONGEST_FOOTER)))
        status = self._status(commands)
        mentions = self._mentions()
        fixed = [footer, status, mentions, *(text for text, _ in rows)]
        room = LONGEST_TEXT - sum(map(discord_length, fixed))
        shown = _first_screenful(self.report) if self.private and may_attach else self.report
        text = _joined_past(room, _lines(shown, commands, self.subtitle, self.notice)).strip()
        files = dict(self.files)
        if shown is not self.report or discord_length(text) > room:
            rest = _REST_IN_THE_LEDGER
            if may_attach:
                files["in-full.txt"] = as_text(self.report).encode()
                rest = _REST
            text = _whole_lines(f"{text}\n", room - len(rest) - 1) + f"\n{rest}"
        children: list[Component] = [ui.TextDisplay("\n".join(filter(None, [mentions, text])))]
        if status:
            children.append(ui.TextDisplay(status, id=layout.STATUS_ID))
        for block, link in rows:
            children.append(layout.text_beside(block, writer.button(link) if link else None))
        for name in files:
            alt_text = shortened(self.alt_texts.get(name, ""), _LONGEST_ALT_TEXT)
            children.append(layout.attachment(name, alt_text))
        if footer:
            children.append(ui.TextDisplay(footer, id=layout.FOOTER_ID))
        children += layout.action_rows(writer.components(self.controls))
        view = layout.framed(children, COLOURS[self.report.tone])
        return Rendered(view, [discord.File(io.BytesIO(files[name]), name) for name in files])

    def _status(self, commands: CommandIds) -> str:
        status = self.report.status
        return as_markup(shortened(status, _LONGEST_STATUS), commands) if status else ""

    def _mentions(self) -> str:
        if not (self.users or self.roles):
            return ""
        pings = [*(f"<@{each}>" for each in self.users), *(f"<@&{each}>" for each in self.roles)]
        return " ".join(pings[:_MOST_MENTIONS])


def without_controls(message: discord.Message, word: str) -> ui.LayoutView:
    """Give a card as it was sent, but with a word in place of its status and its controls."""
    (frame,) = message.components
    assert isinstance(frame, discord.Container)
    texts = [each for each in frame.children if isinstance(each, discord.TextDisplay)]
    footer = next((each.content for each in texts if each.id == layout.FOOTER_ID), "")
    kept = [each.content for each in texts if each.id not in (layout.FOOTER_ID, layout.STATUS_ID)]
    colour = frame.accent_colour.value if frame.accent_colour else None
    if any(each.id == layout.STATUS_ID for each in texts):
        kept.append(f"{word}.")
        colour = COLOURS["plain"]
    else:
        footer = f"{footer} · {word}" if footer else _small(word)
    children: list[Component] = [ui.TextDisplay(each) for each in kept]
    children += layout.attachments_in(frame)
    if footer:
        children.append(ui.TextDisplay(footer, id=layout.FOOTER_ID))
    return layout.framed(children, colour)


def icon_of(report: Report) -> str:
    """A card that waits for someone says that first, whatever it is about."""
    return Icon.WAITING if report.status and report.tone == "waiting" else report.icon


def _first_screenful(report: Report) -> Report:
    """A preview of time passing lists the whole cast, which would push its button out of sight."""
    is_preview_of_time = report.tone == "waiting" and report.icon == Icon.TIME
    if not is_preview_of_time:
        return report
    enough = list(islice((each for each in report.sections if each.lines), _LINES_OF_A_PREVIEW + 1))
    if len(in_parts(enough, _LINES_OF_A_PREVIEW)) == 1:
        return report
    first, *_ = in_parts(enough, _LINES_OF_A_PREVIEW - _LINES_OF_AN_ATTACHMENT)
    return replace(report, sections=first)


def as_text(report: Report) -> str:
    lines = [report.title, *report.opening, *report.working]
    for section in report.sections:
        if section.lines:
            lines += ["", section.heading, *(f"  {line}" for line in section.lines)]
    return as_plain("\n".join(lines)) + "\n"


def _joined_past(room: int, lines: Iterator[str]) -> str:
    """Join lines until they overflow, so that a long report is not laid out only to be cut."""
    taken = []
    for line in lines:
        taken.append(line)
        room -= len(line.strip())
        if room < 0:
            break
    return "\n".join(taken)


def _lines(
    report: Report, commands: CommandIds, subtitle: str = "", notice: Row | None = None
) -> Iterator[str]:
    """What happened comes first, then the figure that matters in bold, and the working small."""
    if report.title:
        yield f"### {_marked(icon_of(report), escape(shortened(report.title, _LONGEST_TITLE)))}"
    if subtitle:
        yield _small(as_markup(subtitle, commands))
    if notice:
        yield _row_text(notice, commands, _LONGEST_NOTICE)
        yield ""
    lines = [as_markup(line, commands) for line in report.lines]
    if report.figure:
        lines[:1] = [" · ".join([_bold(report.figure), *lines[:1]])]
    yield from lines
    if report.sections:
        yield from _sections_under(report.figure, report.sections, commands)
    for line in report.working:
        yield _small(as_markup(line, commands))


def _sections_under(
    figure: str, sections: Sequence[Section], commands: CommandIds
) -> Iterator[str]:
    sharers = [each.heading for each in sections if _repeats(each, figure)]
    if 1 < len(sharers) <= _MOST_TOGETHER:
        yield escape(join_words(sharers))
        sections = [each for each in sections if not _repeats(each, figure)]
    yield from _section_lines(sections, commands)


def _repeats(section: Section, figure: str) -> bool:
    """Tell whether a character's only line is what the card's figure starts with."""
    is_one_line = bool(section.about) and len(section.lines) == 1
    return is_one_line and f"{figure} ".startswith(f"{section.lines[0]} ")


def _section_lines(sections: Sequence[Section], commands: CommandIds) -> Iterator[str]:
    previous: Section | None = None
    for section in _alike_together(each for each in sections if each.lines):
        heading = f"**{escape(section.heading)}**"
        lines = [as_markup(line, commands) for line in section.lines]
        # Characters are listed tightly, so that forty fit on one card.
        if not (previous and previous.about and section.about):
            yield ""
        if section.about and len(lines) == 1:
            runs_on = section.heading.endswith(":") or section.lines[0][:1].islower()
            yield f"{heading}{' ' if runs_on else ' · '}{lines[0]}"
        else:
            yield heading
            yield from lines
        previous = section


def _alike_together(sections: Iterable[Section]) -> Iterator[Section]:
    """Say once what is true of many characters in a row, under all of their names."""
    for (is_personal, lines), run in groupby(sections, lambda s: (bool(s.about), list(s.lines))):
        alike = list(run)
        if is_personal and _FEWEST_TOGETHER <= len(alike) <= _MOST_TOGETHER:
            names = join_words(each.heading for each in alike)
            ends_a_sentence = lines[0][:1].islower()  # Its verb agrees with one name.
            yield Section(f"Each of {names}" if ends_a_sentence else names, lines)
        else:
            yield from alike


def _row_blocks(rows: Sequence[Row], commands: CommandIds) -> Iterator[tuple[str, Link | None]]:
    """Neighbouring rows with no button share one block, since a message holds only 40."""
    for has_button, neighbours in groupby(rows, lambda row: row.link is not None):
        blocks = [(_row_text(row, commands), row.link) for row in neighbours]
        if has_button:
            yield from blocks
        else:
            yield "\n".join(text for text, _ in blocks), None


def _row_text(row: Row, commands: CommandIds, room: int = _LONGEST_ROW) -> str:
    """Shorten the plain text until its markup fits, so that no mark is ever cut in two."""
    longest = room
    while True:
        lead = _bold(shortened(row.lead, longest))
        words = f"{lead} {as_markup(shortened(row.text, longest), commands)}".strip()
        line = dotted(words, _bold(shortened(row.figure, longest)))
        note = _small(as_markup(shortened(row.note, longest), commands))
        text = f"{_marked(row.icon, line)}\n{note}".strip()
        if discord_length(text) <= room:
            return text
        longest = longest * 3 // 4


def _bold(text: str) -> str:
    return f"**{escape(text)}**" if text else ""


def _marked(icon: str, markup: str) -> str:
    """An edited backup could hold any text for an icon, so only a known one is shown."""
    return f"{icon} {markup}" if icon in _ICONS else markup


def _small(markup: str) -> str:
    return f"-# {markup}" if markup else ""


def _whole_lines(text: str, longest: int) -> str:
    return shortened(text, max(1, longest)).rpartition("\n")[0].rstrip()
