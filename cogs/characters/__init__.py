"""/character, and its pages."""
