"""Showing a GM what a second set-up would change."""

from rules.characters.sheets import Sheet
from rules.records.books import Books
from rules.records.report import Section
from rules.text.facts import changed_facts
from rules.text.words import capitalised
from rules.values.describing import facts_of


def changes_section(books: Books, old: Sheet, new: Sheet) -> Section:
    changes = changed_facts(facts_of(books, old), facts_of(books, new))
    return Section("Changes", [capitalised(each) for each in changes], new.owner)
