"""Shops, the open market and the basket, for every system that has a market."""
