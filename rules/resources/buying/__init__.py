"""Buying with Resources. Its own commands, a shelf and a basket all come here."""
