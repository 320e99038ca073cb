"""What must reach Discord apart from a command's own reply, kept until it has."""
