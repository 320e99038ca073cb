"""Shops that roll their stock and prices."""
