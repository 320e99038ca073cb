"""/cycle, and a character's outlook."""
