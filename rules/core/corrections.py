"""Showing a GM what a second set-up would change."""

from rules.core.books import Books
from rules.core.facts import changed_facts
from rules.core.report import Section
from rules.core.sheets import Sheet
from rules.core.words import capitalised


def changes_section(books: Books, old: Sheet, new: Sheet) -> Section:
    changes = changed_facts(old.facts_in(books), new.facts_in(books))
    return Section("Changes", [capitalised(each) for each in changes], new.owner)
