"""How a game, or a part of the shared rules, declares what it brings."""
