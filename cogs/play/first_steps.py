"""Leading a newcomer into one game. The others are offered, and never pressed on them."""

from cogs.games import panel_of
from cogs.ui.pages import HOME, Link, Option, Page, Row, Screen, View, page_tagged
from rules.economy.market import Market, markets_of, markets_on
from rules.economy.money import currencies_of
from rules.features.system import System, systems_of, systems_on
from rules.text.icons import Icon


class SetUpSteps(Page, frozen=True, tag="steps"):
    """The games that a character has yet to fill in, where there are several."""

    def open(self, view: View) -> Screen | Page:
        steps = _steps_left(view)
        if not steps:
            return page_tagged(HOME)()
        return Screen(
            f"Set up {view.character.name}",
            lines=["Which game's rules do they use for money? You can add another later."],
            rows=[Row(system.title, note=system.about) for system in steps],
            links=[Link(f"Set up {system.title}", page) for system, page in steps.items()],
        )


def first_step_row(view: View) -> Row | None:
    """Say what comes next, until the character is ready in any one game, or has money to spend."""
    steps = _steps_left(view)
    played = systems_of(view.books, view.character)
    if view.character.status == "retired" or any(system not in steps for system in played):
        return None
    currencies = (each for system in played for each in currencies_of(view.books, system.name))
    if any(currency.held(view.books, view.character) > 0 for currency in currencies):
        return None
    if len(markets_of(view.books, steps)) > 1:
        return Row("Next:", "set up your money", link=Link("Set up", SetUpSteps(), "primary"))
    for system, page in steps.items():
        link = Link("Set up", page, "primary")
        return Row("Next:", f"set up {system.title}", system.about, link)
    if markets_on(view.books):
        return Row("No money yet", "", "Ask a GM for your starting money.", icon=Icon.MONEY)
    return None


def set_up_options(view: View) -> list[Option]:
    steps = _steps_left(view).items()
    return [Option(f"Set up {system.title}", page, system.about) for system, page in steps]


def money_first(view: View, systems: list[System]) -> list[System]:
    return sorted(systems, key=lambda system: system.name not in view.books.declared(Market))


def _steps_left(view: View) -> dict[System, Page]:
    """Give the next thing that each unfinished game needs filled in."""
    if view.character.status == "retired":
        return {}
    systems = money_first(view, systems_on(view.books))
    return {system: page for system in systems if (page := panel_of(system).set_up_page(view))}
