"""Commands' options: what they suggest, and how they are read."""
