"""What a card says. It is plain text throughout: the Discord side escapes all of it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.records.records import CAMPAIGN, Owner
from rules.records.stored import Value
from rules.text.words import dotted

Tone = Literal["plain", "good", "bad", "waiting"]


WHERE_FIGURES_ARE = "Your own figures are in your History."


class Section(Value, frozen=True, omit_defaults=True):
    """Lines under a heading; left out when there are none. `about` ties them to a character."""

    heading: str
    lines: Sequence[str]
    about: Owner = CAMPAIGN
    private: bool = False
    """Only for GMs and that character's player. Whatever is about an NPC becomes so."""
    whispered: bool = False
    """A private one that whoever acted is sent at once, since the card makes no sense without."""
    urgent: bool = False
    """A private one that leads its player's news."""


class Confidential(str):
    """A line that tells what a character holds or owes, among others that anyone may read."""

    __slots__ = ()


class Urgent(Confidential):
    """A confidential line that its player must not miss, such as why something was skipped."""

    __slots__ = ()


def whisper(heading: str, lines: Sequence[str], about: Owner) -> Section:
    return Section(heading, lines, about, private=True, whispered=True)


def parted(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """Give the lines that anyone may read, and then the confidential ones as plain text."""
    public = [line for line in lines if not isinstance(line, Confidential)]
    return public, [str(line) for line in lines if isinstance(line, Confidential)]


def sections_about(heading: str, lines: Sequence[str], about: Owner) -> list[Section]:
    """Put a character's lines under a heading, with the confidential ones in a private section."""
    public = [line for line in lines if not isinstance(line, Confidential)]
    private = [str(line) for line in lines if type(line) is Confidential]
    urgent = [str(line) for line in lines if isinstance(line, Urgent)]
    sections = [
        Section(heading, public, about),
        Section(heading, private, about, private=True),
        Section(heading, urgent, about, private=True, urgent=True),
    ]
    return [each for each in sections if each.lines]


def under_one_heading(sections: Iterable[Section]) -> list[Section]:
    """Join a character's sections that have the same heading and readers, where the first is."""
    joined: dict[object, Section] = {}
    for place, section in enumerate(sections):
        likeness = replace(section, lines=()) if section.about else place
        earlier = joined.get(likeness)
        lines = [*earlier.lines, *section.lines] if earlier else section.lines
        joined[likeness] = replace(section, lines=lines)
    return list(joined.values())


class Report(Value, frozen=True, omit_defaults=True):
    """The title says what happened. It and the opening line are what `/ledger show` lists."""

    title: str
    lines: Sequence[str] = ()
    sections: Sequence[Section] = ()
    tone: Tone = "plain"
    figure: str = ""
    """The one figure that matters. It stands in bold at the start of the first line."""
    working: Sequence[str] = ()
    """How the result came about, in small text."""
    continues: Sequence[int] = ()
    """The earlier entries of the same piece of business, whose card this takes the place of."""
    status: str = ""
    """Whom a question waits for. Once it is answered, the outcome takes its place."""
    prompt: str = ""
    """The status as it is put to whoever must answer."""
    icon: Annotated[str, Meta(max_length=8)] = ""
    """An `Icon`, which stands before the title."""

    @property
    def headline(self) -> str:
        """Say it in one line, for a list."""
        return dotted(self.title, self.figure)

    @property
    def opening(self) -> Sequence[str]:
        """Give the lines as they read: the figure before the first, and the status last."""
        lines = list(self.lines)
        if self.figure:
            lines[:1] = [" · ".join([self.figure, *lines[:1]])]
        if self.status:
            lines.append(self.status)
        return lines

    def prompting(self) -> "Report":
        """Give the card for someone who must answer it, and who alone will see it."""
        return replace(self, status=self.prompt or self.status)
