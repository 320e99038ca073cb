"""The wording of amounts, whether they are certain or only likely."""

from fractions import Fraction

from rules.economy.money import currency_called
from rules.engine import Books
from rules.house.amounts.prospects import Prospect, Span
from rules.house.amounts.reading import Thing
from rules.house.counters import CounterCurrency
from rules.text.words import column_words, with_minus

_MOST_THINGS = 4


def show_figure(number: Fraction) -> str:
    """Write a number to two places at most."""
    return with_minus(f"{float(number):,.2f}".rstrip("0").rstrip("."))


def show_amount(books: Books, thing: Thing, count: Fraction | int) -> str:
    """Write so much of a thing. Money is rounded to its smallest unit."""
    figure = show_figure(Fraction(count))
    if thing.kind == "item":
        return thing.name if count == 1 else f"{figure} × {thing.name}"
    if thing.kind != "money":
        unit = column_words(thing.name)
        return f"{figure} {unit.removesuffix('s') if abs(count) == 1 else unit}"
    currency = currency_called(books, thing.name)
    if isinstance(currency, CounterCurrency):
        return f"{figure} {currency.counter.name}"
    units = round(Fraction(count, currency.step)) * currency.step
    return currency.show_moved(books, units) if units < 0 else currency.show(books, units)


def show_average(books: Books, thing: Thing, span: Span) -> str:
    if thing.kind == "item" and span.least == 0 and span.greatest == 1:
        return f"{thing.name} (1 time in {show_figure(round(1 / span.mean, 1))})"
    return show_amount(books, thing, span.mean)


def show_range(books: Books, thing: Thing, span: Span) -> str:
    """Write `−20 gp to 292 gp`, or just one amount if it is certain."""
    greatest = show_amount(books, thing, span.greatest)
    if span.least == span.greatest:
        return greatest
    if thing.kind == "item":
        return f"{show_figure(span.least)} to {show_figure(span.greatest)} × {thing.name}"
    return f"{show_amount(books, thing, span.least)} to {greatest}"


def show_prospect(books: Books, prospect: Prospect) -> str:
    """Put it in one line, which names only a few things. An estimate's start with `about`."""
    about = "" if prospect.is_exact else "about "
    possible = ((thing, span) for thing, span in prospect.gives.items() if any(span))
    gains = [about + _spread(books, thing, span) for thing, span in possible]
    if len(gains) > _MOST_THINGS:
        gains[_MOST_THINGS - 1 :] = [f"{len(gains) - _MOST_THINGS + 1:,} other things"]
    return "; ".join(gains) or "nothing"


def _spread(books: Books, thing: Thing, span: Span) -> str:
    """Write `2 gp to 12 gp, 7 gp on average`."""
    if span.least == span.greatest:
        return show_amount(books, thing, span.greatest)
    if thing.kind == "money" and span.least < 0:
        least, mean, most = (_gain_or_loss(books, thing, each) for each in span)
        return f"{least} at worst, {most} at best and {mean} on average"
    mean = show_figure(span.mean) if thing.kind == "item" else show_amount(books, thing, span.mean)
    return f"{show_range(books, thing, span)}, {mean} on average"


def _gain_or_loss(books: Books, thing: Thing, count: Fraction) -> str:
    return f"{show_amount(books, thing, abs(count))} {'lost' if count < 0 else 'gained'}"
