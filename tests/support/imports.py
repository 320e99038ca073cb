"""Reading a file as `/gm import` first does, without a bot."""

from data.files.spreadsheets import read_grids
from rules.campaign.imports.grid import Choices
from rules.campaign.imports.reading import interpret
from tests.support.desk import Desk


def read_table(content, holds=None):
    return interpret(Desk().books, read_grids(content)[0], Choices(holds=holds or "")).table
