"""Charts. They bring their own background, so they read the same in light and dark themes."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from data.fortunes import Story
from rules.campaign.luck import Tally

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BACKGROUND, INK, FAINT = "#23262b", "#eceef1", "#6b717c"
# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#d55e00", "#eceef1")

_MOST_PANELS = 6
_STYLE = {
    "figure.facecolor": BACKGROUND, "axes.facecolor": BACKGROUND, "text.color": INK,
    "axes.labelcolor": INK, "xtick.color": INK, "ytick.color": INK, "axes.edgecolor": FAINT,
    "axes.spines.top": False, "axes.spines.right": False, "axes.titlelocation": "left",
    "font.size": 13, "legend.frameon": False, "text.parse_math": False,
}  # fmt: skip
_easel = threading.Lock()  # matplotlib's settings are shared by all threads.


def fortunes(story: Story) -> bytes:
    png = io.BytesIO()
    with _canvas(len(story.panels), png) as panels:
        for axes, (title, lines) in zip(panels, story.panels.items(), strict=True):
            drawn = [
                axes.step(
                    *zip(*points, strict=True),
                    where="post",
                    linewidth=2.5,
                    color=COLOURS[story.names.index(name)],
                )[0]
                for name, points in lines.items()
            ]
            for entry in story.cycle_ends:
                axes.axvline(entry, color=FAINT, linestyle=":")
            axes.set(title=title, xlim=(0, story.last + 1))
            axes.locator_params(axis="x", integer=True)
            axes.yaxis.set_major_formatter(lambda value, _: _short(value))
            axes.legend(
                drawn, [name[:20] for name in lines], loc="upper left", bbox_to_anchor=(1, 1)
            )
        panels[-1].set_xlabel("Ledger entry" + " (dotted: a cycle's end)" * bool(story.cycle_ends))
    return png.getvalue()


def dice(tally: Tally) -> bytes:
    png, sizes = io.BytesIO(), sorted(tally, key=lambda sides: -tally[sides].total())[:_MOST_PANELS]
    with _canvas(len(sizes), png) as panels:
        for axes, sides in zip(panels, sorted(sizes, reverse=True), strict=True):
            faces = range(1, min(sides, 20) + 1)
            axes.bar(faces, [tally[sides][face] for face in faces], color=COLOURS[0])
            axes.axhline(tally[sides].total() / sides, color=COLOURS[1], linewidth=2.5)
            axes.set(title=f"d{sides}: times rolled, against fair dice (line)", xticks=faces)
            axes.locator_params(axis="y", integer=True)
    return png.getvalue()


@contextmanager
def _canvas(rows: int, png: io.BytesIO) -> Iterator[list["Axes"]]:
    # Loaded late, since it would nearly double an idle bot's memory.
    from matplotlib import rc_context  # noqa: PLC0415
    from matplotlib.figure import Figure  # noqa: PLC0415

    with _easel, rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(8, 1 + 2.4 * rows), layout="constrained")
        yield list(figure.subplots(rows, squeeze=False)[:, 0])
        figure.savefig(png, format="png")


def _short(value: float) -> str:
    for suffix, scale in (("T", 1e12), ("B", 1e9), ("M", 1e6), ("k", 1e3)):
        if abs(value) >= scale:
            return f"{value / scale:g}{suffix}"
    return f"{value:g}"
