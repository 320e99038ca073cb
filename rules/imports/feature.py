"""What importing puts in the registry."""

from rules.features.feature import Feature
from rules.imports.lists import ImportCatalogue, ImportRegister
from rules.imports.roster import ImportRoster


class Imports(Feature):
    """Spreadsheets, as entries."""

    name = "imports"
    actions = (ImportRoster, ImportCatalogue, ImportRegister)
