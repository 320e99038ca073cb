"""What every game system is built from."""

from rules.core.action import Action, Check
from rules.core.books import Books
from rules.core.characters import Character
from rules.core.offers import Button, Menu, Who
from rules.core.records import Record
from rules.core.refusal import Refusal
from rules.core.report import Report, Section
from rules.core.sheets import Sheet
from rules.core.turn import Turn

__all__ = [
    "Action",
    "Books",
    "Button",
    "Character",
    "Check",
    "Menu",
    "Record",
    "Refusal",
    "Report",
    "Section",
    "Sheet",
    "Turn",
    "Who",
]
