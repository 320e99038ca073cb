"""The characters in order of name, a stretch at a time, at the same cost however many there are."""

from itertools import islice

from rules.engine import Books, Character

_BY_NAME = "name "


def count_characters(books: Books) -> int:
    return books.count_saved(Character, _BY_NAME)


def characters_from(books: Books, start: int, count: int) -> list[Character]:
    return list(islice(books.saved_starting(Character, _BY_NAME, start), count))
