"""Bundled items whose names have gained a count, and whose keys are still made without it."""

from rules.text.names import match_key

_COUNTED = frozenset(
    {
        "40mm fragmentation grenade (6)",
        "c4/semtex (4)",
        "det cord (50 ft.)",
        "dynamite (12)",
        "fragmentation grenade (6)",
        "smoke grenade (6)",
        "tear gas grenade (6)",
        "thermite grenade (6)",
        "white phosphorus grenade (6)",
    }
)


def uncounted(name: str) -> str:
    """Give the name under which an item's row, its regional prices and its stacks are stored."""
    if match_key(name) in _COUNTED:
        return name.rpartition("(")[0].rstrip() or name
    return name
