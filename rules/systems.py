"""The one place where a game system is registered."""

from rules.assets.system import Assets
from rules.core import Books, Character
from rules.core.settings import Settings
from rules.core.system import System
from rules.points.system import PointsSystem
from rules.resources.system import Resources
from rules.training.system import Training
from rules.wealth.system import Wealth

SYSTEMS: tuple[System, ...] = (
    Wealth(),
    Resources(),
    PointsSystem(),
    Assets(),
    Training(),
)


def systems_on(books: Books) -> list[System]:
    off = books.get(Settings).systems_off
    return [system for system in SYSTEMS if system.name not in off]


def systems_of(books: Books, character: Character) -> list[System]:
    """List the systems that are on and in which the character has a sheet."""
    return [system for system in systems_on(books) if books.find(system.sheet, character.id)]
