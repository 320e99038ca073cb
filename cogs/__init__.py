"""Discord only: commands, cards and buttons."""
