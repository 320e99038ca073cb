"""The pages that a panel has passed through, so that Back leads to the one before.

They are kept only in memory. Without them, Back leads to each screen's own `back`.
"""

from collections.abc import Sequence

from cogs.ui.pages import Page, Screen

_LONGEST = 12


def trail_to(page: Page, trail: Sequence[Page]) -> list[Page]:
    """Extend a trail. Coming to a kind of page again, as by Back or Next, shortens it to there."""
    kinds = [type(each) for each in trail]
    if type(page) in kinds:
        trail = trail[: kinds.index(type(page))]
    return [*trail, page][-_LONGEST:]


def page_before(screen: Screen, trail: Sequence[Page]) -> Page | None:
    """A page that leads back within itself, as from a search to the whole list, does that first."""
    *earlier, page = trail
    if earlier and not isinstance(screen.back, type(page)):
        return earlier[-1]
    return screen.back
