"""Charts. They bring their own background, so they read the same in light and dark themes.

They draw no name that anyone typed, since the font lacks most scripts. Their card has the key.
"""

import io
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from data.analysis.fortunes import Series, Story
from rules.features.system import Unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BACKGROUND = "#23262b"
INK = "#eceef1"
FAINT = "#6b717c"
# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#d55e00", "#eceef1")
SWATCHES = ("🟦", "🟧", "🟩", "🟨", "🟪", "🟥", "⬜")
"""The same colours, as a card can show them."""

# A phone shows a picture about 265 px wide, at which this lettering is 13 px.
INCHES = (5, 2.4)
LETTERING_POINTS = 18

_STYLE = {
    "figure.facecolor": BACKGROUND, "axes.facecolor": BACKGROUND, "text.color": INK,
    "axes.labelcolor": INK, "xtick.color": INK, "ytick.color": INK, "axes.edgecolor": FAINT,
    "axes.spines.top": False, "axes.spines.right": False, "axes.titlelocation": "left",
    "font.size": LETTERING_POINTS, "axes.titlesize": LETTERING_POINTS,
    "lines.linewidth": 3, "text.parse_math": False,
}  # fmt: skip
_matplotlib_lock = threading.Lock()  # matplotlib's settings are shared by all threads.


def fortune(title: str, unit: Unit, lines: dict[str, Series], story: Story) -> bytes:
    png = io.BytesIO()
    with _canvas(png) as axes:
        for name, points in lines.items():
            entries = [entry for entry, _ in points]
            figures = [amount / unit.size for _, amount in points]
            place = story.names.index(name)
            axes.step(entries, figures, where="post", color=COLOURS[place])
            if len(story.names) > 1:
                # Lines often end level, so each number stands at its own distance.
                end = (entries[-1], figures[-1])
                beside = (4 + 13 * place, -6)
                axes.annotate(
                    str(place + 1), end, beside, textcoords="offset points", color=COLOURS[place]
                )
        for entry in story.cycle_ends:
            axes.axvline(entry, color=FAINT, linestyle=":", linewidth=1.5)
        if unit.name.isascii():  # A GM names the coins.
            title += f": {unit.name[:20]}"
        axes.set(title=title, xlabel="From the start to today", xticks=[], xlim=(0, story.last + 1))
        axes.locator_params(axis="y", nbins=4, integer=unit.size == 1)
        axes.yaxis.set_major_formatter(lambda value, _: _short(value))
    return png.getvalue()


def die(sides: int, rolled: Counter[int]) -> bytes:
    png = io.BytesIO()
    faces = range(1, sides + 1)
    with _canvas(png) as axes:
        axes.bar(faces, [rolled[face] for face in faces], color=COLOURS[0])
        axes.axhline(rolled.total() / sides, color=COLOURS[1])
        axes.set(title=f"d{sides} (line: fair dice)", xticks=[1, sides // 2, sides])
        axes.locator_params(axis="y", nbins=4, integer=True)
    return png.getvalue()


@contextmanager
def _canvas(png: io.BytesIO) -> Iterator["Axes"]:
    """Give one chart a picture to itself, since two side by side cannot be read on a phone."""
    # Loaded late, since it would nearly double an idle bot's memory.
    from matplotlib import rc_context  # noqa: PLC0415
    from matplotlib.figure import Figure  # noqa: PLC0415

    with _matplotlib_lock, rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=INCHES, layout="constrained")
        yield figure.add_subplot()
        figure.savefig(png, format="png", dpi=180)


def _short(value: float) -> str:
    for suffix, scale in (("T", 1e12), ("B", 1e9), ("M", 1e6), ("k", 1e3)):
        if abs(value) >= scale:
            return f"{value / scale:g}{suffix}"
    return f"{value:g}"
