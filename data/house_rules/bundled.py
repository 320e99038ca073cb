"""Each ready-made set, as the action that adopts it."""

from importlib.resources import files

from rules.imports.ready_made import AdoptRules

EDITIONS = ("5e", "3.5")


def ready_made(edition: str) -> AdoptRules:
    folder = files("data.house_rules").joinpath(edition)
    sheets = {each.name.removesuffix(".csv"): each.read_text("utf-8") for each in folder.iterdir()}
    settings = {"levels": edition, "price_list": edition, "cycle_days": "7"}
    return AdoptRules(edition, dict(sorted(sheets.items())), settings)
