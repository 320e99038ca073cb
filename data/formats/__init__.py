"""What stored JSON looks like, and how older shapes are read."""
