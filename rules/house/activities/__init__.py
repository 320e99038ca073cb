"""What players do with no GM."""
