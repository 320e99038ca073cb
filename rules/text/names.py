"""Names as people type them: accepting one, comparing two, and echoing one back."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from heapq import merge
from itertools import chain, groupby, islice
from typing import TypeVar

from rapidfuzz import process

from rules.text.refusal import Refusal

T = TypeVar("T")

LONGEST_NAME = 80

_LONGEST_REMEMBERED = 2 * LONGEST_NAME
_MOST_REMEMBERED = 16_384
"""Enough for the largest import, whose preview and confirmation each read every name."""
_MOST_NEAR = 100
_MOST_WORDS_PROBED = 3
_LONGEST_PROBE = 10
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_ALIKE = dict(zip("’‘ʼ`´øłđ", "'''''old", strict=True))
_HAS_AN_ALIKE = re.compile(f"[{''.join(_ALIKE)}]")
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_SEPARATORS = re.compile(r"""[\s!"'(),./:;?[\]_«»·‐-‟−、。・-]+""")
_GAP_NOT_BETWEEN_DIGITS = re.compile(r" (?:(?!\d)|(?<!\d ))")
"""The others keep `1-1` apart from `11`."""
_WORD = re.compile(r"[^\W_]+")
_ARTICLE = re.compile(r"^(an?|the) ")
_DESCRIPTION = re.compile(r" \((?!\+).*")
"""A bonus, as in `Longsword (+1)`, makes it another thing."""
_PLURAL_ENDING = re.compile(r"(?:(?<=[cs]h|ss|[^a]x)e|(?<=.[^s]))s$")
_BREAKS_AND_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def _remembered(reduce: Callable[[str], T]) -> Callable[[str], T]:
    """Searches and imports reduce the same names again and again. Long text is not kept."""
    remembering = lru_cache(maxsize=_MOST_REMEMBERED)(reduce)
    return lambda name: remembering(name) if len(name) <= _LONGEST_REMEMBERED else reduce(name)


@_remembered
def match_key(name: str) -> str:
    """Reduce a name to what is compared: no case, accents or kind of apostrophe."""
    plain = _HAS_AN_ALIKE.sub(lambda letter: _ALIKE[letter[0]], name.casefold())
    decomposed = unicodedata.normalize("NFKD", plain)
    return " ".join(_ACCENTS_AND_INVISIBLES.sub("", decomposed).casefold().split())


@_remembered
def loose_key(name: str) -> str:
    """Reduce a name further, to its letters and digits. No stored key is made from this."""
    key = match_key(name)
    return _GAP_NOT_BETWEEN_DIGITS.sub("", _SEPARATORS.sub(" ", key)) or key


def search_words(text: str) -> list[str]:
    """Split a name or a search into its distinct words, of which `Smith's` is one."""
    key = match_key(text).replace("'", "")
    return list(dict.fromkeys(_WORD.findall(key) or key.split()))


def holds_all(key: str, words: Iterable[str]) -> bool:
    """Tell whether a `match_key` holds each of some `search_words`."""
    return all(map(key.replace("'", "").__contains__, words))


def names_near(typed: str, starting: Callable[[str], Iterable[T]]) -> Iterator[T]:
    """Draw from an index a few things to compare a slip with: those sharing most of a word.

    A short index is given whole.
    """
    words = search_words(typed[:LONGEST_NAME])[:_MOST_WORDS_PROBED]
    probes = [loose_key(typed[:LONGEST_NAME])[:-1]]
    for length in range(_LONGEST_PROBE, 0, -1):
        probes += [part for word in words for part in (word[:length], word[-length:])]
    closest = (islice(starting(probe), _MOST_NEAR // 10) for probe in dict.fromkeys(probes))
    yield from islice(chain.from_iterable(closest), _MOST_NEAR)
    yield from islice(starting(""), _MOST_NEAR)


@_remembered
def words_key(name: str) -> str:
    """Reduce a name to its words in any order or number: `light crossbows`, `Crossbow, light`."""
    return " ".join(sorted(singular_words(name)))


def are_alike(one: str, other: str) -> bool:
    """Tell whether two names differ only in punctuation, number or the order of their words."""
    return any(key(one) == key(other) for key in (loose_key, words_key))


def singular_words(name: str) -> list[str]:
    key = _ARTICLE.sub("", match_key(name)).replace("'", "")
    words = filter(None, _SEPARATORS.split(key))
    return [_singular(word) if word.endswith("s") else word for word in words]


def _singular(word: str) -> str:
    return _PLURAL_ENDING.sub("", re.sub(r"(?<=..)ies$", "y", word))


def short_name(name: str) -> str:
    """Leave out a bracketed description, as people do: `Rations` for `Rations (1 day)`."""
    return _DESCRIPTION.sub("", name)


def name_keys(name: str, short: str) -> list[str]:
    """Give the ways that people say a name, from the closest to the loosest."""
    return _whole_keys(name) if short == name else _whole_keys(name) + _short_keys(short)


def _whole_keys(name: str) -> list[str]:
    return [f"name {match_key(name)}", f"loose {loose_key(name)}", f"words {words_key(name)}"]


def _short_keys(short: str) -> list[str]:
    return [f"short loose {loose_key(short)}", f"short words {words_key(short)}"]


def closest_fits(typed: str, having: Callable[[str], Iterable[T]]) -> list[T]:
    """Find things as people say them: `torches`, `light crossbow`, or `Rations` with no more.

    `having` gives the things with one of their `name_keys`. The closest key that any has decides.
    """
    for key in _whole_keys(typed) + _short_keys(typed):
        if fits := list(having(key)):
            return fits
    return []


def all_meant(typed: str, things: Iterable[T], keys: Callable[[T], Collection[str]]) -> list[T]:
    """Give the `closest_fits` among things that have no index."""
    keyed = [(each, keys(each)) for each in things]
    return closest_fits(typed, lambda key: (each for each, its in keyed if key in its))


def all_named(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """List the things with this name or, failing that, with one that differs in punctuation."""
    things = list(things)
    for key in (match_key, loose_key):
        wanted = key(typed)
        if fits := [each for each in things if key(name(each)) == wanted]:
            return fits
    return []


def find_named(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> T | None:
    """Find the one thing that a typed name fits."""
    fits = all_named(typed, things, name)
    return fits[0] if len(fits) == 1 else None


def get_named(
    what: str, typed: str, things: Collection[T], name: Callable[[T], str] = str, advice: str = ""
) -> T:
    """Like `find_named`, but refuse a name that does not fit just one."""
    if found := find_named(typed, things, name):
        return found
    raise unknown_name(what, typed, map(name, things), advice)


def spelled_as(typed: str, known: Iterable[str]) -> str:
    """Give a name its known spelling, if it has just one. `known` may hold repeats."""
    distinct = {match_key(name): name for name in known}
    return find_named(typed, distinct.values()) or typed


def read_name(text: str, what: str = "A name", longest: int = LONGEST_NAME) -> str:
    if ";" in text:
        raise Refusal(f"{what} cannot hold a semicolon, since that separates names in a list.")
    return read_line(text, what, longest)


def read_line(text: str, what: str, longest: int) -> str:
    """Accept one short line of a user's text."""
    if _BREAKS_AND_CONTROLS.search(text.strip()):
        raise Refusal(f"{what} must be one line, with no control characters.")
    name = " ".join(text.split())
    if len(name) > longest or not match_key(name):
        raise Refusal(f"{what} must be 1 to {longest} characters long.")
    return name


def quoted(text: str) -> str:
    """Echo what was typed, short enough for a refusal."""
    line = " ".join(_BREAKS_AND_CONTROLS.sub(" ", text[: LONGEST_NAME + 1]).split())
    ellipsis = "…" if len(text) > LONGEST_NAME else ""
    return in_quotes(line[:LONGEST_NAME] + ellipsis)


def in_quotes(line: str) -> str:
    """Mark someone's own words, in which a card makes no links. They cannot end the quotation."""
    return f"“{line.translate(_STRAIGHT_QUOTES)}”"


def unknown_name(
    what: str, typed: str, known: Iterable[str], advice: str = "", *, for_typists: str = ""
) -> Refusal:
    """Refuse a name that matches nothing, pointing to the nearest one."""
    sentences = [f"There is no {what} {quoted(typed)}.", did_you_mean(typed, known), advice]
    return Refusal(" ".join(filter(None, sentences)), for_typists=for_typists)


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """Ask about the nearest name, if any is near."""
    nearest = process.extractOne(
        typed[:LONGEST_NAME], list(dict.fromkeys(known)), processor=match_key, score_cutoff=70
    )
    return f"Did you mean {nearest[0]}?" if nearest else ""


def merge_names(lists: Iterable[Iterable[str]]) -> Iterator[str]:
    """Join lists that are in order into one, lazily, with each name once."""
    return (next(alike) for _, alike in groupby(merge(*lists, key=match_key), match_key))
