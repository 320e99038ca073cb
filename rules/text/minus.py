"""The true minus sign. It is apart from `words`, which raises the refusals that need it too."""


def with_minus(figures: str) -> str:
    """Write `-3` as `−3`. Give it figures only, since a name's hyphen must stay."""
    return figures.replace("-", "−")


def show_number(number: int) -> str:
    return with_minus(f"{number:,}")
