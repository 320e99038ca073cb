"""Vehicles in a scenario. The card game is played at the table; this keeps its state."""
