"""The ready-made house rules, which are only the three sheets that any GM could write."""
