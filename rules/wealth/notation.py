"""How a purse is written, wherever it shows."""

from collections import Counter
from collections.abc import Iterable

from rules.text.amounts import dollars
from rules.text.words import join_words, plural, signed
from rules.wealth.book import label, short_of_next


def show_bonus(purse: int) -> str:
    return signed(label(purse))


def show_bonuses(purses: Iterable[int]) -> str:
    """List them, but count any that there are more than two of."""
    listed = []
    for bonus, count in Counter(map(show_bonus, purses)).items():
        listed += [f"{count:,} × {bonus}"] if count > 2 else [bonus] * count
    return join_words(listed)


def show_worth(purse: int) -> str:
    return f"{show_bonus(purse)} ({dollars(purse)})"


def show_sum(purse: int) -> str:
    """Write money that changes hands, where the dollars matter more than the WB that they make."""
    return f"{dollars(purse)} (Wealth Bonus {show_bonus(purse)})"


def show_purse(purse: int) -> str:
    """Write it in brief, for a list beside which the bonus is explained."""
    return f"{dollars(purse)} (bonus {show_bonus(purse)})"


def show_alike(count: int, purse: int) -> str:
    return show_purse(purse) if count == 1 else f"{plural(count, 'purse')} of {show_purse(purse)}"


def show_next_label(purse: int) -> str:
    gap = short_of_next(purse)
    return f"{dollars(gap)} more would make it {show_bonus(purse + gap)} on rolls to find a seller"
