"""The wording of what an activity is likely to bring."""

from fractions import Fraction

from rules.economy.money import currency_called
from rules.engine import Books
from rules.house.activities.cards import show_figure
from rules.house.amounts.prospects import Prospect, Span, Spans
from rules.house.amounts.reading import Thing
from rules.house.counters import CounterCurrency
from rules.text.words import column_words


def show_amount(books: Books, thing: Thing, count: Fraction | int) -> str:
    """Write so much of a thing. Money is rounded to its smallest unit."""
    figure = show_figure(Fraction(count))
    if thing.kind == "item" and 0 < count < 1:
        return f"{thing.name} (1 time in {show_figure(round(1 / Fraction(count), 1))})"
    if thing.kind == "item":
        return thing.name if count == 1 else f"{figure} × {thing.name}"
    if thing.kind != "money":
        return f"{figure} {column_words(thing.name)}"
    currency = currency_called(books, thing.name)
    if isinstance(currency, CounterCurrency):
        return f"{figure} {currency.counter.name}"
    units = round(Fraction(count, currency.step)) * currency.step
    return currency.show_moved(books, units) if units < 0 else currency.show(books, units)


def show_range(books: Books, thing: Thing, span: Span) -> str:
    """Write `−20 gp to 292 gp`, or just one amount if it is certain."""
    greatest = show_amount(books, thing, span.greatest)
    if span.least == span.greatest:
        return greatest
    if thing.kind == "item":
        return f"{show_figure(span.least)} to {show_figure(span.greatest)} × {thing.name}"
    return f"{show_amount(books, thing, span.least)} to {greatest}"


def show_spread(books: Books, thing: Thing, span: Span, *, is_exact: bool = True) -> str:
    """Write `2 gp to 12 gp, 7 gp on average`. An estimate starts with `about`."""
    words = show_range(books, thing, span)
    if thing.kind == "money" and span.least < 0 and span.least != span.greatest:
        least, most, mean = (
            _gain_or_loss(books, thing, Fraction(each))
            for each in (span.least, span.greatest, span.mean)
        )
        words = f"{least} at worst, {most} at best and {mean} on average"
    elif span.least != span.greatest:
        is_item = thing.kind == "item"
        mean = show_figure(span.mean) if is_item else show_amount(books, thing, span.mean)
        words += f", {mean} on average"
    return words if is_exact else f"about {words}"


def _gain_or_loss(books: Books, thing: Thing, count: Fraction) -> str:
    return f"{show_amount(books, thing, abs(count))} {'lost' if count < 0 else 'gained'}"


def show_spreads(books: Books, spans: Spans, *, is_exact: bool = True) -> list[str]:
    """Word each thing that can be gained or lost."""
    possible = ((thing, span) for thing, span in spans.items() if any(span))
    return [show_spread(books, thing, span, is_exact=is_exact) for thing, span in possible]


def show_prospect(books: Books, prospect: Prospect, most: int = 4) -> str:
    """Put it in one line, which names only so many things."""
    gains = show_spreads(books, prospect.gives, is_exact=prospect.is_exact)
    if len(gains) > most:
        gains[most - 1 :] = [f"{len(gains) - most + 1:,} other things"]
    return "; ".join(gains) or "nothing"
