"""Cycles that end by themselves, at the times that a GM has set."""
