"""The README's picture: a few of the gallery's screens, side by side."""

from pathlib import Path

from tests.gallery.pictures import SCREEN

PATH = Path("docs/screenshot.png")
SHOWN = {
    "home": ("", "player"),
    "wealth.buy": ("check > sent", "player"),
    "log": ("", "player"),
    "desk": ("", "GM"),
}
"""Each page's tag, with the step and the viewer of its picture."""


def chosen_from(pictures):
    """Give the first screen of each page that is no refusal."""
    screens = [each for each in pictures if each.kind == SCREEN and "Try again" not in each.text]
    return [
        next(each for each in screens if (each.subject.name, each.step, each.viewer) == (tag, *how))
        for tag, how in SHOWN.items()
    ]
