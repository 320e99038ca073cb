"""The SQLite file: opening it, writing to it, and copying it."""
