"""The marks that tie a printed table's cells to its footnotes."""

import re
from collections.abc import Iterable

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰᵏᵐ"
RAISED = dict(zip("0123456789abcdefghkm", _RAISED, strict=True))
"""The superscripts that mark footnotes, by the plain character of each."""
SIGNS = f"*†‡{_RAISED}"

_LOWERED = str.maketrans({raised: plain for plain, raised in RAISED.items()})
_NUMBER = r"\(?(\d)(?:[.):]? ?[A-Z]|[.):]? [a-z])"
_FOOTNOTE = re.compile(rf"[{SIGNS}]|{_NUMBER}")
_FOOTNOTE_NUMBERS = re.compile(rf"(?:^|\. ){_NUMBER}")
_LIST_OF_NUMBERS = r"(\d(?:, ?\d){0,8})$"
_AFTER_A_WORD = re.compile(rf"(?:(?<=[a-z]{{2}})|(?<=\))){_LIST_OF_NUMBERS}")
_AFTER_A_FIGURE = re.compile(rf"(?<!,) {_LIST_OF_NUMBERS}")
_RAISED_MARKS = re.compile(rf"[{_RAISED}](?:,? ?[{_RAISED}]){{0,8}}")
_ENDING_A_NAME = re.compile(rf"{_RAISED_MARKS.pattern}(?=$| \()")
_DAGGERS = re.compile(" ?[†‡]")
_AREA_OR_VOLUME = re.compile(r"\d ?(?:[ck]?m|ft|in|yd)[²³]")
_FIGURE = re.compile(r"[$+]?\d")
_MARKED_FIGURE = re.compile(rf"(?:WB )?\W{{0,2}}(?:\d[^×]*)?\d[{_RAISED}]")


def is_marked_figure(text: str) -> bool:
    """Tell a cell such as `12²`, which whatever reads numbers would take for 122."""
    return bool(_MARKED_FIGURE.match(text))


def without_daggers(name: str) -> str:
    return _DAGGERS.sub("", name).strip() or name


def is_footnote(text: str) -> bool:
    return bool(_FOOTNOTE.match(text))


class Footnotes:
    """A plain digit counts as a mark only if a footnote has it, so that an `M16` keeps its name."""

    def __init__(self, asides: Iterable[str]) -> None:
        text = ". ".join(asides).translate(_LOWERED)
        self._has_asides = bool(text)
        self._numbers = set(_FOOTNOTE_NUMBERS.findall(text))

    def name_in(self, text: str) -> str:
        if _AREA_OR_VOLUME.search(text):
            return text
        bare = _ENDING_A_NAME.sub("", without_daggers(text)).rstrip()
        if self._has_asides or text[0].isdigit():
            bare = bare.rstrip(f"{SIGNS} ")
        return self._without(_AFTER_A_WORD, bare) or text

    def value_in(self, text: str) -> str:
        bare = self.name_in(text)
        if not _FIGURE.match(bare):
            return bare
        figure = _RAISED_MARKS.sub("", bare).rstrip(f"{SIGNS} ")
        return self._without(_AFTER_A_FIGURE, figure)

    def could_end_in_mark(self, figure: str) -> bool:
        """Tell whether `51` could be a 5 whose mark was lowered when the table was copied."""
        return figure[-2:].isdecimal() and len(figure) > 1 and figure[-1] in self._numbers

    def _without(self, marks: re.Pattern[str], text: str) -> str:
        found = marks.search(text)
        if found and self._numbers.issuperset(re.findall(r"\d", found[1])):
            return text[: found.start()]
        return text
