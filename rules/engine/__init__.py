"""What every game system is built from."""

from rules.characters.character import Character
from rules.characters.sheets import Sheet
from rules.engine.action import Action, Check
from rules.engine.offers import Button, Menu, Who
from rules.engine.policy import ENQUIRY, GM_ONLY, UNCHECKED, Policy
from rules.engine.terms import Terms
from rules.engine.turn import Turn
from rules.records.books import Books
from rules.records.records import Record, Stack
from rules.records.report import Report, Section
from rules.records.stored import Id, Name, Typed, Value
from rules.text.refusal import Refusal

__all__ = [
    "ENQUIRY",
    "GM_ONLY",
    "UNCHECKED",
    "Action",
    "Books",
    "Button",
    "Character",
    "Check",
    "Id",
    "Menu",
    "Name",
    "Policy",
    "Record",
    "Refusal",
    "Report",
    "Section",
    "Sheet",
    "Stack",
    "Terms",
    "Turn",
    "Typed",
    "Value",
    "Who",
]
