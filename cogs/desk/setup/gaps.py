"""What keeps the bot's notices from arriving, and how to mend it."""

from cogs.desk.setup.access import Access
from cogs.ui.pages import DeskPage, Link, Row, Screen, View
from rules.text.icons import Icon
from rules.text.words import plural

_SHOWN = 3


class Gaps(DeskPage, frozen=True, tag="d.gaps"):
    """Each gap with its remedy."""

    lists_gaps = True

    def open(self, view: View) -> Screen:
        if not view.gaps:
            return Screen(
                "Nothing to mend", lines=["The bot's messages all get through."], tone="good"
            )
        lines = ["Play goes on, but some of the bot's messages cannot get through."]
        if later := view.gaps[_SHOWN:]:
            lines.append(f"Mend these to see {len(later):,} more.")
        rows = [Row(gap.what, note=gap.remedy) for gap in view.gaps[:_SHOWN]]
        links = [Link("GMs and channels", Access(), "primary"), Link("Check again", Gaps())]
        return Screen("What to mend", lines=lines, rows=rows, links=links, tone="waiting")


def gaps_row(view: View) -> Row:
    """Sum up the gaps for the desk. There must be one."""
    first, *others = view.gaps
    also = f"And {plural(len(others), 'other thing')}. " if others else ""
    return Row(first.what, note=f"{also}Tap Mend to see what to do.", icon=Icon.WARNING)
