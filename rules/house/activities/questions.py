"""What an activity asks of a player, and what their answers stand for."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from rules.economy.inventory import Inventory
from rules.economy.market import Market
from rules.economy.money import MOST_COUNTED
from rules.economy.placing import markets_in_play
from rules.engine import Books, Character, Refusal
from rules.formulas.parsing import as_name
from rules.house.amounts.reading import pieces_of
from rules.house.amounts.situation import ASKED_ITEM, PRICE, Situation
from rules.house.records import Activity
from rules.text.amounts import read_whole
from rules.text.names import match_key, quoted, read_name, unknown_name
from rules.text.words import capitalised, join_words, show_number

MOST_QUESTIONS = 4

_RANGE = re.compile(r"(?P<name>\D+?) (?P<low>\S+) to (?P<high>\S+)", re.IGNORECASE)


class Asked(NamedTuple):
    """A whole number in the GM's range, or else the `ASKED_ITEM`."""

    words: str
    low: int = 0
    high: int = 0

    @property
    def name(self) -> str:
        return as_name(self.words)

    @property
    def is_item(self) -> bool:
        return self.name == ASKED_ITEM

    @property
    def middle(self) -> int:
        return (self.low + self.high) // 2

    @property
    def example(self) -> str:
        return f"{self.words} {'Longsword' if self.is_item else self.middle}"

    @property
    def bounds(self) -> str:
        return f"{show_number(self.low)} to {show_number(self.high)}"

    def read(self, text: str) -> int:
        return read_whole(text, self.low, self.high, capitalised(self.words))


def read_questions(text: str) -> list[Asked]:
    questions = [_read_question(piece) for piece in pieces_of(text)]
    if len({each.name for each in questions}) < len(questions):
        raise Refusal("It asks the same thing twice.")
    if len(questions) > MOST_QUESTIONS:
        raise Refusal(f"An activity can ask {MOST_QUESTIONS} things at most.")
    return questions


def figures_asked(activity: Activity) -> list[Asked]:
    return [each for each in read_questions(activity.asks) if not each.is_item]


def read_answers(activity: Activity, text: str) -> dict[str, str]:
    """Read `skill 5; item Longsword`. Where just one thing is asked, its name can be left out."""
    questions = read_questions(activity.asks)
    return dict(_read_answer(activity, questions, piece) for piece in pieces_of(text))


def situation_of(
    books: Books, character: Character, activity: Activity, answers: Mapping[str, str]
) -> Situation:
    """Refuse answers that are missing, or outside the GM's range."""
    values: dict[str, Fraction] = {}
    item = ""
    questions = read_questions(activity.asks)
    for question in questions:
        if question.name not in answers:
            example = "; ".join(each.example for each in questions)
            advice = f"Give it in answers, as in {example}."
            raise Refusal(f"{activity.name} asks for {question.words}.", for_typists=advice)
        if question.is_item:
            item, values[PRICE] = _item_and_price(books, answers[ASKED_ITEM])
        else:
            values[question.name] = Fraction(question.read(answers[question.name]))
    return Situation(books, character, values, item)


def answers_in(activity: Activity, situation: Situation) -> dict[str, str]:
    """Give answers that can be kept: each as it was understood, and not as it was typed."""
    return {
        each.name: situation.item if each.is_item else str(situation.values[each.name])
        for each in read_questions(activity.asks)
    }


def declared(activity: Activity, situation: Situation) -> list[str]:
    """Word each figure that rests on the player's word alone."""
    return [
        f"{each.words} {show_number(int(situation.values[each.name]))} (player's own figure)"
        for each in figures_asked(activity)
    ]


def item_markets(books: Books) -> list[Market]:
    return [each for each in markets_in_play(books) if each.system in books.declared(Inventory)]


def _read_question(text: str) -> Asked:
    if match_key(text) == ASKED_ITEM:
        return Asked(ASKED_ITEM)
    found = _RANGE.fullmatch(text)
    if not found or as_name(found["name"]) in ("", ASKED_ITEM):
        raise Refusal(f"{quoted(text)} is no question. Write it like skill -2 to 12, or item.")
    low = read_whole(found["low"], -MOST_COUNTED, MOST_COUNTED, "The start of a range")
    high = read_whole(found["high"], low, MOST_COUNTED, "The end of that range")
    return Asked(read_name(found["name"], "A question", 40), low, high)


def _read_answer(activity: Activity, questions: list[Asked], text: str) -> tuple[str, str]:
    words = text.split()
    for question in sorted(questions, key=lambda each: len(each.name), reverse=True):
        for length in range(1, len(words)):
            if as_name(" ".join(words[:length])) == question.name:
                return question.name, " ".join(words[length:])
    if len(questions) == 1:
        return questions[0].name, text
    asked = join_words(each.example for each in questions) if questions else "no answers"
    raise Refusal(f"{quoted(text)} answers nothing. {activity.name} takes {asked}.")


def _item_and_price(books: Books, typed: str) -> tuple[str, Fraction]:
    """Only what is on sale can be asked for, so a GM who takes a thing off the market has done."""
    markets = item_markets(books)
    for market in markets:
        if ware := market.find_ware(books, None, typed):
            return ware.name, Fraction(ware.price, market.largest_coin(books))
    near = [name for market in markets for name in market.names_near(books, typed)]
    on_sale = [name for name in near if any(each.find_ware(books, None, name) for each in markets)]
    raise unknown_name("ware on the open market called", typed, on_sale)
