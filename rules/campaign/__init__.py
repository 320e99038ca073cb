"""The rules that all systems share: characters, cycles, awards, settings and the GM's desk."""
