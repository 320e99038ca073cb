"""What every game system is built from."""

from rules.core.action import Action, Check
from rules.core.books import Books
from rules.core.characters import Character
from rules.core.offers import Button, Menu, Who
from rules.core.policy import ENQUIRY, GM_ONLY, UNCHECKED, Policy
from rules.core.records import Record, Stack
from rules.core.refusal import Refusal
from rules.core.report import Report, Section
from rules.core.sheets import Sheet
from rules.core.stored import Id, Name, Typed, Value
from rules.core.terms import Terms
from rules.core.turn import Turn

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
