"""Coins: plain money, fixed prices and an inventory."""
