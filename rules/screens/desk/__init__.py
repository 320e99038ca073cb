"""The GM's desk."""

from rules.screens.desk.home import Desk

__all__ = ["Desk"]
