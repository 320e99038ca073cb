"""Who the characters are, who plays them, and finding them by name."""
