"""Charts. They bring their own background, so they read the same in light and dark themes."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from data.analysis.fortunes import Story
from rules.campaign.luck import Tally

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

BACKGROUND = "#23262b"
INK = "#eceef1"
FAINT = "#6b717c"
# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#d55e00", "#eceef1")

_MOST_PANELS = 6
_STYLE = {
    "figure.facecolor": BACKGROUND, "axes.facecolor": BACKGROUND, "text.color": INK,
    "axes.labelcolor": INK, "xtick.color": INK, "ytick.color": INK, "axes.edgecolor": FAINT,
    "axes.spines.top": False, "axes.spines.right": False, "axes.titlelocation": "left",
    "font.size": 16, "axes.titlesize": 16, "lines.linewidth": 3,
    "legend.frameon": False, "text.parse_math": False,
}  # fmt: skip
_matplotlib_lock = threading.Lock()  # matplotlib's settings are shared by all threads.


def fortunes(story: Story) -> bytes:
    png = io.BytesIO()
    colours = dict(zip(story.names, COLOURS, strict=False))
    drawn = {}
    with _canvas(len(story.panels), png) as (figure, panels):
        for axes, (title, lines) in zip(panels, story.panels.items(), strict=True):
            for name, points in lines.items():
                entries, figures = zip(*points, strict=True)
                (drawn[name],) = axes.step(entries, figures, where="post", color=colours[name])
            _frame(axes, title, story)
        caption = "By ledger entry"
        if story.cycle_ends:
            caption += "; dots mark a cycle's end"
        names = [name[:20] for name in drawn]
        figure.legend(drawn.values(), names, loc="outside lower center", ncols=3, title=caption)
    return png.getvalue()


def _frame(axes: "Axes", title: str, story: Story) -> None:
    for entry in story.cycle_ends:
        axes.axvline(entry, color=FAINT, linestyle=":", linewidth=1.5)
    axes.set(title=title, xlim=(0, story.last + 1))
    axes.locator_params(nbins=4, integer=True)
    axes.yaxis.set_major_formatter(lambda value, _: _short(value))


def dice(tally: Tally) -> bytes:
    png = io.BytesIO()
    sizes = sorted(tally, key=lambda sides: -tally[sides].total())[:_MOST_PANELS]
    with _canvas(len(sizes), png) as (_, panels):
        for axes, sides in zip(panels, sorted(sizes, reverse=True), strict=True):
            faces = range(1, min(sides, 20) + 1)
            axes.bar(faces, [tally[sides][face] for face in faces], color=COLOURS[0])
            axes.axhline(tally[sides].total() / sides, color=COLOURS[1])
            axes.set(
                title=f"d{sides} (line: fair dice)",
                xticks=[1, faces[len(faces) // 2 - 1], faces[-1]],
            )
            axes.locator_params(axis="y", integer=True)
    return png.getvalue()


@contextmanager
def _canvas(count: int, png: io.BytesIO) -> Iterator[tuple["Figure", list["Axes"]]]:
    """Stay wider than tall, since Discord shrinks a tall picture until it cannot be read."""
    # Loaded late, since it would nearly double an idle bot's memory.
    from matplotlib import rc_context  # noqa: PLC0415
    from matplotlib.figure import Figure  # noqa: PLC0415

    with _matplotlib_lock, rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        height = 6 if count > 1 else 4.5
        columns = 2 if count > 2 else 1
        rows = math.ceil(count / columns)
        figure = Figure(figsize=(8, height), layout="constrained")
        yield figure, [figure.add_subplot(rows, columns, index + 1) for index in range(count)]
        figure.savefig(png, format="png", dpi=130)


def _short(value: float) -> str:
    for suffix, scale in (("T", 1e12), ("B", 1e9), ("M", 1e6), ("k", 1e3)):
        if abs(value) >= scale:
            return f"{value / scale:g}{suffix}"
    return f"{value:g}"
