"""/gm, and the GM's desk."""
