"""Training's part in time: the days as they pass, and as they are previewed."""
