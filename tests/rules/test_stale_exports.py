"""Export, play at random, edit one cell and import: that cell changes, and nothing else."""

import pytest

from data.files import exports
from data.files.spreadsheets import read_grids, write_csv
from rules.campaign.characters import SetStatus
from rules.characters.groups import Group
from rules.economy.charges.orders import AddOrder
from rules.economy.money import Money
from rules.economy.shops.keeping import OpenShop, StockShop
from rules.economy.shops.records import find_shop
from rules.features.registers import Register
from rules.imports.actions import ImportRegister, ImportRoster
from rules.imports.reading import interpret
from rules.imports.table import ROSTER, Choices
from rules.systems import REGISTRY
from tests.rules.test_no_free_money import Game

CAMPAIGN = 1
STEPS = 150
# Cells that hold no value, and on which no other column rests.
EDITS = {
    ROSTER: [("hours", "777"), ("injuries", "9"), ("region", "Farshore"), ("reputation", "1")],
    "stock": [("category", "Curios"), ("restock", "77")],
    "standing orders": [("charge", "$7.00")],
}


class Nobody:
    """The people of a campaign, none of whom has a name."""

    def user(self, number):
        return None


def export(game, what):
    if what == ROSTER:
        header, *rows = exports.roster(game.books, Nobody(), CAMPAIGN)
    else:
        header, *rows = exports.register(game.books, REGISTRY.all(Register)[what], CAMPAIGN)
    return [dict(zip(header, row, strict=True)) for row in rows]


def every_cell(game):
    return {
        (what, names(row), column): text
        for what in (ROSTER, *REGISTRY.all(Register))
        for row in export(game, what)
        for column, text in row.items()
        if column != "as_exported"
    }


def import_shuffled(game, rows):
    columns = game.random.sample(list(rows[0]), len(rows[0]))
    lines = [[row[each] for each in columns] for row in game.random.sample(rows, len(rows))]
    (grid,) = read_grids(write_csv([columns, *lines]))
    table = interpret(game.books, grid, Choices(), CAMPAIGN).table
    roster = table.holds == ROSTER
    return game.gm(ImportRoster(table, frozenset()) if roster else ImportRegister(table))


def names(row):
    return tuple(map(row.get, ("shop", "party", "name", "counter", "activity", "table")))


def editable(exported, now):
    """List the rows that have kept their names, and have the sheets that those cells are on."""
    kept = [row for row in exported if names(row) in map(names, now)]
    return [row for row in kept if row.get("wealth", True) and row.get("assets", True)]


def play(game):
    for _ in range(STEPS):
        game.step()


@pytest.mark.parametrize("seed", range(6))
def test_only_the_edited_cell_changes_and_no_money_appears(seed):
    game = Game(seed)
    game.gm(OpenShop("Stall", "wealth", buys_back=50))
    for ware in ("Axe", "Katana"):
        game.gm(StockShop(find_shop(game.books, "Stall").id, ware, "$20", "9", as_typed=True))
    game.gm(AddOrder("Rent", Group(everyone=True), charge=(Money("wealth", 100),)))
    play(game)
    sleeper = game.character("Sleeper")
    files = {what: export(game, what) for what in (ROSTER, *REGISTRY.all(Register))}
    at_export = every_cell(game)
    play(game)
    game.forget_a_newcomer()
    game.gm(SetStatus(sleeper, "paused"))
    before, totals = every_cell(game), game.totals()
    assert before != at_export

    for rows in filter(None, files.values()):
        assert "Nothing to import" in import_shuffled(game, rows)

    what = list(EDITS)[seed % len(EDITS)]
    column, text = game.random.choice(EDITS[what])
    row = game.random.choice(editable(files[what], export(game, what)))
    row[column] = text
    edited = (what, names(row), column)
    card = import_shuffled(game, files[what])
    if before[edited] != at_export[edited]:
        card = game.press(card, "Use the file's")
    game.press(card, "Import")
    assert every_cell(game) == before | {edited: text}
    assert game.totals() == totals
