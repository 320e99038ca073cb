"""The cards that carry charts. Their text says all that the pictures do. They block, to draw."""

from cogs.ledger import drawing
from cogs.render.cards import Card
from data.analysis.fortunes import Series, Story
from rules.engine import Books, Report, Section
from rules.features.system import Gauge
from rules.ledger.luck import FaceCounts, summary

_MOST_DICE_DRAWN = 3
_MOST_FORTUNES_DRAWN = 8


def fortunes_card(books: Books, whose: str, story: Story) -> Card:
    sections = []
    files: dict[str, bytes] = {}
    alt_texts = {}
    for gauge, lines in story.charts.items():
        peak = max(max(_amounts(line)) for line in lines.values())
        unit = gauge.fortune.chart_unit(books, peak)
        heading = f"{gauge.title} ({unit.name})"
        figures = {name: _key_figures(books, gauge, line) for name, line in lines.items()}
        key = [f"{_mark(story, name)} {name}: {text}" for name, text in figures.items()]
        sections.append(Section(heading, key))
        if len(files) == _MOST_FORTUNES_DRAWN:
            continue
        file = f"{gauge.name}.png"
        files[file] = drawing.fortune(gauge.title, unit, lines, story)
        spoken = " ".join(f"{name}: {text}." for name, text in figures.items())
        alt_texts[file] = f"A chart of {heading}, entry by entry. {spoken}"
    working = ["Dotted: a cycle of game time ends."] if story.cycle_ends else []
    report = Report(f"Fortunes of {whose}", [], sections, working=working)
    return Card(report, private=True, files=files, alt_texts=alt_texts)


def dice_card(title: str, tally: FaceCounts) -> Card:
    """Sum up every die, and draw those that were rolled the most."""
    summaries = {sides: summary(sides, tally[sides]) for sides in sorted(tally, reverse=True)}
    files = {}
    alt_texts = {}
    for sides in sorted(tally, key=lambda sides: -tally[sides].total())[:_MOST_DICE_DRAWN]:
        file = f"d{sides}.png"
        files[file] = drawing.die(sides, tally[sides])
        alt_texts[file] = " ".join(
            [f"How often each face of the d{sides} fell.", *summaries[sides]]
        )
    sections = [Section(f"d{sides}", lines) for sides, lines in summaries.items()]
    return Card(Report(title, [], sections), private=True, files=files, alt_texts=alt_texts)


def _key_figures(books: Books, gauge: Gauge, line: Series) -> str:
    amounts = _amounts(line)
    text = f"{gauge.fortune.show(books, amounts[-1])} now"
    if max(amounts) > amounts[-1]:
        text += f", {gauge.fortune.show(books, max(amounts))} at most"
    return text


def _amounts(line: Series) -> list[int]:
    return [amount for _, amount in line]


def _mark(story: Story, name: str) -> str:
    """Give a line's colour and, among several, the number that is drawn at its end."""
    place = story.names.index(name)
    swatch = drawing.SWATCHES[place]
    return f"{swatch} {place + 1} ·" if len(story.names) > 1 else swatch
