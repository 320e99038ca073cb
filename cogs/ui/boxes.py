"""A form's boxes, each of which is declared once with its reader."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from cogs.ui.forms import LONGEST_FIGURE, Answers, Question, Typing
from cogs.ui.pages import View
from rules.engine import Refusal
from rules.text.names import in_quotes
from rules.values.reader import Reader
from rules.values.readers import Whole

T = TypeVar("T")


@dataclass(frozen=True)
class Box(Generic[T]):
    """A box for typing. Its form both asks and reads through it, so the two cannot disagree."""

    name: str
    label: str
    reader: Reader[T]
    hint: str = ""
    longest: int = 100

    def ask(
        self,
        view: View,
        value: T | None = None,
        hint: str = "",
        *,
        required: bool = True,
        example: str = "",
    ) -> Question:
        """`value` is what it starts with, and `hint` and `example` stand in for its own."""
        text = "" if value is None else self.reader.show(view.books, value)
        examples = [example] if example else self.reader.examples(view.books)
        placeholder = f"Such as {examples[0]}" if examples else ""
        longest = LONGEST_FIGURE if isinstance(self.reader, Whole) else self.longest
        typing = Typing(text, placeholder, required, max(longest, len(text)))
        return Question(self.name, self.label, typing, hint or self.hint)

    def read(self, view: View, answers: Answers) -> T:
        text = answers.text(self.name)
        try:
            return self.reader.read(view.books, text)
        except Refusal:
            if text:
                raise
            raise Refusal(f"{in_quotes(self.label)} was left empty. Fill it in.") from None

    def read_if_filled(self, view: View, answers: Answers) -> T | None:
        return self.read(view, answers) if answers.text(self.name) else None
