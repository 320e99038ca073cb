"""/play: a player's first page, and whatever waits for an answer."""
