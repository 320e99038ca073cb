"""Screens: private pages that are tapped through, described as data.

A page is a function of the books and a viewer. It takes no lock and stores nothing: each control
carries the page that it opens, so a panel works after a restart, and however stale it is.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2s
from typing import ClassVar, NamedTuple

from msgspec import Struct, convert

from cogs.ui.forms import Answers, Form, Picking
from data.store.finds import Find
from data.tables import offers
from rules.characters.character import Character
from rules.engine.action import Action
from rules.engine.entries import History
from rules.engine.offers import Style
from rules.records.actors import Actor
from rules.records.books import Books
from rules.records.report import Report, Section, Tone
from rules.text.refusal import Refusal
from rules.values.settings import Member

HOME = "home"
DESK = "desk"
MONEY = "money"
SHELF = "shelf"
FINISH = "finish"
"""The tags of the shared pages that others lead to, and cannot import."""


class Gap(NamedTuple):
    """Something that keeps the bot's notices from arriving."""

    what: str
    remedy: str


@dataclass
class View:
    """All that a page is given."""

    books: Books
    """Its `viewer` is whoever tapped."""
    played: Character | None
    """Whose panel it is. The viewer has been checked to be their player or a GM."""
    now: int
    last_entry: int
    person_name: Callable[[int], str]
    places: Sequence[int] = ()
    """Where it was opened, narrowest first: thread, channel, category."""
    picked: Sequence[str] = ()
    """What was chosen in the `Pick` that led here. A user is given as a person's number."""
    requests: Sequence[offers.Open] = ()
    """For a page that `lists_requests`: what the viewer has asked of anyone or, on a GM's page,
    what everyone has asked of the GMs."""
    proposals: Sequence[offers.Open] = ()
    """For a page that `lists_proposals`: what the viewer has been asked to accept."""
    finds: Sequence[Find] = ()
    """For a page that `lists_finds`: what the character has yet to pay for, newest first."""

    news: Sequence[str] = ()
    """For a page that `tells_news`: what others did since the character's player last looked."""
    notice: "Row | None" = None
    """What came of the tap that led here, which will stand above the page."""

    gaps: Sequence[Gap] = ()
    """For a page that `lists_gaps`."""
    ledger: History | None = None
    """For a `bulk` page, which reads it as `history`."""
    kept: offers.Open | None = None
    """The open offer in the page's `slot`."""
    member: Member = field(default_factory=Member)
    place_name: Callable[[int], str] = str
    """Names a role or a channel."""

    @property
    def actor(self) -> Actor:
        return self.books.viewer

    @property
    def character(self) -> Character:
        if self.played is None:
            raise Refusal("You need a character for that.")
        return self.played

    @property
    def history(self) -> History:
        assert self.ledger is not None, "Only a bulk page can read the ledger"
        return self.ledger

    def request(self, offer: int, gone: str) -> offers.Open:
        """Find one of its `requests`, or refuse with `gone`."""
        for each in self.requests:
            if each.id == offer:
                return each
        raise Refusal(gone)


class Page(Struct, frozen=True, array_like=True, omit_defaults=True):
    """An address. Its tag and fields go in a control's id, so keep them to 65 characters.

    The id of a character or a shop can have 13 digits, and that of an offer 19.

    A refusal while it opens is shown on its `fallback`, or on a form's own.
    """

    gm_only: ClassVar[bool] = False
    """It belongs to the GM's desk, which is then its home."""
    admits_managers: ClassVar[bool] = False
    """Anyone with Manage Server counts as a GM on it, so that no server is ever locked out."""
    bulk: ClassVar[bool] = False
    """It opens in a thread, and may read the ledger."""
    only_reads: ClassVar[bool] = False
    """It need not fix whose panel it is, which leaves a typed command more room in its address."""
    lists_requests: ClassVar[bool] = False
    lists_proposals: ClassVar[bool] = False
    gms_stand_in: ClassVar[bool] = False
    """A GM's `proposals` are then everyone's invitations, which a GM may answer for them."""
    lists_finds: ClassVar[bool] = False
    lists_gaps: ClassVar[bool] = False
    tells_news: ClassVar[bool] = False
    """Once it has been shown to the character's player, that is news no longer."""

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def group(cls) -> str:
        """Give the start of its tag. A game's own page has the game's name there."""
        return cls.tag().partition(".")[0]

    def fallback(self) -> "Page | None":
        """Give the page that shows its refusals, if not home."""
        return None

    def slot(self, character: Character | None) -> str:
        """Name the slot whose offer it shows, if any."""
        return ""

    def open(self, view: View) -> "Step":
        raise NotImplementedError


class FormPage(Page, frozen=True):
    """Opens a form. If its answers are refused, what was typed is kept for another try."""

    edits: ClassVar[bool] = False
    """Its form opens with current values, not suggestions. A box left alone then writes nothing."""

    def form(self, view: View) -> Form:
        raise NotImplementedError

    def submit(self, view: View, answers: Answers) -> "Step":
        """Never a form, since Discord cannot show one straight after another."""
        raise NotImplementedError

    def open(self, view: View) -> "Step":
        return self.form(view)


class DeskPage(Page, frozen=True):
    """A page that only a GM can open."""

    gm_only = True


class DeskForm(FormPage, frozen=True):
    """A form that only a GM can open or send."""

    gm_only = True


class ToCog(NamedTuple):
    """A cog's own `@route`, for what only Discord can do, such as sending a file."""

    name: str
    values: Sequence[object] = ()
    """The arguments of the route's method, in order."""

    def custom_id(self, campaign: int) -> str:
        return ":".join(map(str, (self.name, campaign, *self.values)))


class Link(NamedTuple):
    """A button. Labels read best under 38 characters, with one primary button to a screen."""

    label: str
    to: Page | ToCog | str
    """Text is a web address."""
    style: Style = "secondary"
    character: int | None = None
    """Makes it another character's panel."""


class Row(NamedTuple):
    """A line that starts in bold, with small text below it and a button beside it."""

    lead: str
    text: str = ""
    note: str = ""
    link: Link | None = None
    icon: str = ""
    figure: str = ""
    """It ends the line, in bold."""

    def as_option(self) -> "Option | None":
        """Give the choice that stands for its button in a menu."""
        if not (self.link and isinstance(self.link.to, Page)):
            return None
        name, *details = filter(None, [self.lead, self.text, self.figure])
        return Option(name, self.link.to, " · ".join(details), self.link.character)


class Option(NamedTuple):
    """One choice in a `Choose`."""

    label: str
    to: Page
    note: str = ""
    character: int | None = None


class Choose(NamedTuple):
    """A menu of up to 25 options, each of which opens its own page."""

    label: str
    options: Sequence[Option]
    alone: str = ""
    """The label of the button that takes its place when it has only one option."""

    def fitted(self) -> "Choose | Link":
        if self.alone and len(self.options) == 1:
            return Link(self.alone, self.options[0].to)
        return self


class Pick(NamedTuple):
    """A menu whose values are handed to one page, as `View.picked`."""

    label: str
    to: Page | ToCog
    picking: Picking


Widget = Link | Choose | Pick


@dataclass
class Screen:
    """A message holds 40 components: a row with a button takes 3, a menu 2 and a button 1.

    Five more always go to the frame, and one to every five buttons.
    """

    title: str
    subtitle: str = ""
    lines: Sequence[str] = ()
    sections: Sequence[Section] = ()
    rows: Sequence[Row] = ()
    menus: Sequence[Choose | Pick] = ()
    links: Sequence[Link] = ()
    back: Page | None = None
    """Where its Back button leads, if not home, when the page before is not known."""
    tone: Tone = "plain"
    figure: str = ""
    working: Sequence[str] = ()
    status: str = ""
    icon: str = ""
    """These four are laid out as a report's are."""
    row_menu: str = ""
    """The label of one menu that stands in for its rows' buttons, which are tall on a phone."""
    menus_last: bool = False
    """Its menus hold rarer things than its buttons do, and so stand below them."""
    more: Sequence[Option] = ()
    """The places that earn no button, in a menu below those that do."""

    notice: Row | None = None
    """What came of the tap that led here. It stands first, under the title."""

    @classmethod
    def of(cls, report: Report, links: Sequence[Link] = (), back: Page | None = None) -> "Screen":
        """Show what a slash command would have put on a card."""
        return cls(
            report.title,
            lines=report.lines,
            sections=report.sections,
            links=links,
            back=back,
            tone=report.tone,
            figure=report.figure,
            working=report.working,
            status=report.status,
            icon=report.icon,
        )

    @property
    def report(self) -> Report:
        """Give the text that stands above its rows."""
        return Report(
            self.title,
            self.lines,
            self.sections,
            self.tone,
            self.figure,
            self.working,
            status=self.status,
            icon=self.icon,
        )


class Do(NamedTuple):
    """Runs an action, and goes on to a page, by default home, which says what came of it.

    A result with a next step, such as a preview or a find, takes the panel's place first.
    """

    action: Action
    then: Page | None = None
    reason: str = ""
    secret: bool = False
    switches_character: bool = False
    """Afterwards the panel is for the character in use."""
    quiet: bool = False
    """The next page shows the result, so a private card that makes no entry is left unsaid."""
    tries_channels: Sequence[tuple[str, int]] = ()
    """Settings, each with its new channel. The action runs only if the bot can post in them."""


class Answer(NamedTuple):
    """Presses one of a waiting request's or proposal's own buttons."""

    offer: int
    button: int
    """Its place, such as `offers.APPROVE`."""
    then: Page | None = None
    reason: str = ""
    about: str = ""
    """What was asked, for an answer that has no card to say so."""


class ApproveEach(NamedTuple):
    """Presses several requests' own Approve, and posts one digest. A refusal stops no other."""

    requests: Sequence[offers.Open]
    then: Page


Step = Screen | Form | Do | Answer | ApproveEach | Page
"""What opening a page comes to. Another page is opened in its turn."""


def short_id(key: str) -> str:
    """Stand for a record's key in an address, where the key itself might not fit."""
    return blake2s(key.encode(), digest_size=5).hexdigest()


def all_pages(base: type[Page] = Page) -> Iterator[type[Page]]:
    """Yield every page that has been imported. One with no tag is only a base for others."""
    for kind in base.__subclasses__():
        if kind.__struct_config__.tag:
            yield kind
        yield from all_pages(kind)


@cache
def page_tagged(tag: str) -> type[Page]:
    """Find a page by its tag, or raise LookupError."""
    return {kind.tag(): kind for kind in all_pages()}[tag]


def finishing(offer: int) -> Page:
    """Give the page that an offer's `unfinished` button opens."""
    return convert([FINISH, offer], page_tagged(FINISH))
