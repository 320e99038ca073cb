"""A form's boxes, each of which is declared once with its reader."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from cogs.ui.forms import Answers, Question, Typing
from cogs.ui.pages import View
from rules.values.reader import Reader
from rules.values.readers import Whole

T = TypeVar("T")

_LONGEST_NUMBER = 20
_LONGEST_TEXT = 100


@dataclass(frozen=True)
class Box(Generic[T]):
    """A box for typing. Its form both asks and reads through it, so the two cannot disagree."""

    name: str
    label: str
    reader: Reader[T]
    hint: str = ""

    def ask(
        self, view: View, value: T | None = None, hint: str = "", *, required: bool = True
    ) -> Question:
        """`value` is what it starts with, and `hint` stands in for its own."""
        text = "" if value is None else self.reader.show(view.books, value)
        examples = self.reader.examples(view.books)
        example = f"Such as {examples[0]}" if examples else ""
        longest = _LONGEST_NUMBER if isinstance(self.reader, Whole) else _LONGEST_TEXT
        typing = Typing(text, example, required, max(longest, len(text)))
        return Question(self.name, self.label, typing, hint or self.hint)

    def read(self, view: View, answers: Answers) -> T:
        return self.reader.read(view.books, answers.text(self.name))

    def read_if_filled(self, view: View, answers: Answers) -> T | None:
        return self.read(view, answers) if answers.text(self.name) else None
