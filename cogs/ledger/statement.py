"""Entries laid out as a bank statement: by day, each with its icon and the money that moved."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import groupby

from cogs.ledger.entry import OneEntry
from cogs.render.markup import shortened
from cogs.ui.pages import Choose, Option, Row, Screen, View
from rules.calendar.schedule import Schedule
from rules.calendar.zones import read_zone
from rules.economy.money import currencies_on
from rules.engine import Books
from rules.ledger.gains import Gain
from rules.ledger.lines import LedgerLine
from rules.ledger.net_change import sums_moved
from rules.text.icons import Icon
from rules.text.names import in_quotes
from rules.text.words import MOMENT, dotted

_DAYS_IN_A_WEEK = 7
_LONGEST_NOTE = 38
_BREAK = re.compile(r" · |; |(?<=\.) ")


def statement(view: View, title: str, lines: Sequence[LedgerLine], owner: int) -> Screen:
    rows = list(_rows_by_day(view, lines, owner))
    working = explain_money_in(view.books, rows)
    return Screen(title, rows=rows, working=working, menus=[_menu_of(lines, rows, owner)])


def _rows_by_day(view: View, lines: Sequence[LedgerLine], owner: int) -> Iterator[Row]:
    """A day is the table's, in the zone of its schedule."""
    moved = sums_moved(view.books, view.history, owner, [line.number for line in lines])
    zone = read_zone(view.books.get(Schedule).timezone)
    today = datetime.fromtimestamp(view.now, zone).date()
    for day, its in groupby(lines, lambda line: datetime.fromtimestamp(line.time, zone).date()):
        yield Row(_name_of_day(day, today))
        yield from (_row(line, moved.get(line.number)) for line in its)


def _menu_of(lines: Sequence[LedgerLine], rows: Sequence[Row], owner: int) -> Choose:
    """Each option repeats the figure of its row in the statement, so that the two agree."""
    options = []
    for line, row in zip(lines, (row for row in rows if not row.lead), strict=True):
        note = dotted(f"Entry {line.number}", row.figure or line.summary)
        options.append(Option(line.title, OneEntry(line.number, owner), note))
    return Choose("Open one…", options)


def explain_money_in(books: Books, rows: Sequence[Row]) -> list[str]:
    """Give the small text for the first money in these rows that a newcomer could not read."""
    for row in rows:
        text = f"{row.text} {row.figure} {row.note}"
        for currency in currencies_on(books):
            if currency.is_marked(books, text) and (lines := currency.explain()):
                return lines
    return []


def gist_of(line: LedgerLine, room: int) -> str:
    """Give the start of an entry's summary, or nothing, rather than stop in mid-sentence."""
    ends = [*(each.start() for each in _BREAK.finditer(line.summary)), len(line.summary)]
    start = line.summary[: max((end for end in ends if end <= room), default=0)]
    return "" if MOMENT.search(start) else start


def _name_of_day(day: date, today: date) -> str:
    ago = (today - day).days
    if ago <= 1:
        return "Yesterday" if ago == 1 else "Today"
    if ago < _DAYS_IN_A_WEEK:
        return f"{day:%A}"
    return f"{day.day} {day:%B}" if day.year == today.year else f"{day.day} {day:%B %Y}"


def _row(line: LedgerLine, sums: list[Gain] | None) -> Row:
    """Where a character's own sums are known, a price that they did not pay is no figure."""
    figure = line.figure if sums is None else "".join(each.signed for each in sums[:1])
    reason = in_quotes(shortened(line.reason, _LONGEST_NOTE)) if line.reason else ""
    note = dotted("" if figure else gist_of(line, _LONGEST_NOTE), reason)
    if line.secret:
        return Row("", f"{line.title} · secret", note, icon=Icon.SECRET, figure=figure)
    return Row("", line.title, note, icon=line.icon, figure=figure)
