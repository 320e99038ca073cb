"""Finding every page and command, and keeping what each shows. It needs no browser."""

from itertools import islice

from cogs.dispatch import Bot
from cogs.dispatch.commands import commands_under
from cogs.loading import load_cogs
from cogs.render.addresses import split_route
from cogs.ui.pages import all_pages
from rules.engine import Refusal
from tests.gallery.campaigns import ANA, BEN, CHLOE, ELI, GM, NEWCOMER, STORIES
from tests.gallery.doors import doors_of
from tests.gallery.mail import MAIL, see_mail
from tests.gallery.pictures import Album, Subject
from tests.gallery.stage import named, open_stage
from tests.support.crawler import Crawler, page_of, shape_of, taps_on
from tests.support.limits import nodes
from tests.support.samples import FIRST, FOR_GOOD, options_for, with_sample
from tests.support.shortcut import ROUTES

_VIEWERS = {
    ANA: "player",
    BEN: "second player",
    CHLOE: "debtor",
    ELI: "beginner",
    NEWCOMER: "newcomer",
    GM: "GM",
}
_HUBS = ("home", "desk", "character", "outlook", "steps")
"""Everyone opens these, since where they lead depends on who looks."""
_MOST_PRESSES = 2
_ON_A_QUESTION = 3
"""A card with more controls, such as a vehicle's, is the same whichever command sends it."""


async def collect(only=(), games=()):
    """Give an album of the subjects that start with one of `only`, in the campaigns of `games`."""
    album = Album(only)
    everything = await _all_subjects()
    subjects = [each for each in everything if each.is_among(only)]
    if not subjects:
        raise SystemExit(f"No page, command or module starts with {' or '.join(only)}")
    refusals = {}
    for story in _stories_for(subjects, games, is_whole=not only):
        here = [each for each in subjects if each.game in (None, *story.games)]
        async with open_stage(story, album.problems) as stage:
            pages = {each for each in here if not each.name.startswith("/")} - {MAIL}
            if pages:
                await _Tour(stage, story, album, pages).see_all()
            if only and pages - album.reached:  # Another page's action may lead to them.
                await _Tour(stage, story, album, set(everything)).see_all()
            if MAIL in here:
                await see_mail(stage, story, album)
            commands = [each for each in here if each.name.startswith("/")]
            for subject in sorted(commands, key=_turn):
                refusals[subject] = await _Typist(stage, story, album, subject).see_all()
    for each in subjects:
        if each not in album.reached:
            album.problems.append(f"Not reached: {each.name} {refusals.get(each, '')}".strip())
    album.pictures.sort(key=lambda each: (each.subject.module, each.subject.name))
    return album


async def _all_subjects():
    async with Bot() as bot:
        await load_cogs(bot)
        commands = [each for top in bot.tree.get_commands() for each in commands_under(top)]
    typed = [Subject(f"/{each.qualified_name}", each.module) for each in commands]
    return list(dict.fromkeys([*map(_subject_of, all_pages()), *typed, MAIL]))


def _subject_of(page):
    return Subject(page.tag(), page.__module__)


def _stories_for(subjects, games, *, is_whole):
    """In a part, what belongs to no game is seen in the first campaign alone."""
    if "all" in games or (is_whole and not games):
        return STORIES
    wanted = set(games) or {each.game for each in subjects} - {None} or {STORIES[0].name}
    return [story for story in STORIES if wanted.intersection(story.games)]


def _turn(subject):
    name = subject.name.removeprefix("/")
    return FOR_GOOD.index(name) if name in FOR_GOOD else -1


class _Tour(Crawler):
    """Follows controls, and types no nonsense. Only on a `wanted` page does it go past a change."""

    most_alike = 2

    def __init__(self, stage, story, album, wanted):
        super().__init__(stage)
        self._wanted = wanted
        self._story = story
        self._album = album

    async def see_all(self):
        for user, page in doors_of(self._shortcut):
            await self.crawl(user, page)
        self._shortcut.rewind()

    def _is_worth_trying(self, trail):
        """The first player and the GM look twice at what is wanted. Others open what is new."""
        tap = trail[-1]
        if isinstance(tap, int) or tap.fields:
            return True
        page = page_of(tap)
        is_first = self._is_new((tap.user == GM, shape_of(page)))
        if tap.user in (ANA, GM) and _subject_of(type(page)) in self._wanted:
            return super()._is_worth_trying(trail)
        is_hub = page.tag() in _HUBS
        return is_first or (is_hub and self._is_new((tap.user, page.tag())))

    async def _visit(self, user, trail):
        await super()._visit(user, trail)
        tap, answer = self._latest
        cause = next(each for each in reversed(trail) if not isinstance(each, int))
        page = page_of(cause)
        _, *fields = shape_of(page)
        words = [each for each in fields if isinstance(each, str) and each]
        if cause.fields:
            words.append("> sent")
        if tap is not cause:
            words.append(f"> answer {trail[-1] + 1}")
        subject = _subject_of(type(page))
        self._album.reached.add(subject)
        self._album.add(subject, " ".join(words), self._story, _VIEWERS[user], answer)

    async def _take(self, user, step):
        self._latest = await super()._take(user, step)
        return self._latest

    def _steps_from(self, tap, seen):
        if _subject_of(type(page_of(tap))) in self._wanted or not (seen.form or seen.changed):
            yield from super()._steps_from(tap, seen)

    def _submissions(self, user, form):
        for tap in islice(super()._submissions(user, form), 1):
            sampled = tuple(self._recast(with_sample(each)) for each in tap.fields)
            yield tap._replace(fields=sampled)
            if sampled != tap.fields:
                yield tap

    def _recast(self, field):
        return {name: self._story.recast(value) for name, value in field.items()}


class _Typist:
    """Types one command, and presses each button that its card has of its own."""

    def __init__(self, stage, story, album, subject):
        self._stage = stage
        self._story = story
        self._album = album
        self._subject = subject
        self._name = subject.name.removeprefix("/")

    async def see_all(self):
        """Try it as a player and then as the GM, and give the refusal if neither may."""
        refused = ""
        for user in (GM,) if self._name.startswith(("gm ", "campaign ")) else (ANA, GM):
            try:
                answer = await self._type(user)
            except Refusal as refusal:
                refused = str(refusal)
                continue
            self._album.reached.add(self._subject)
            await self._follow(user, answer, (), "")
            self._rewind()
            return ""
        self._rewind()
        return f"(refused: {refused})"

    def _rewind(self):
        if self._name not in FOR_GOOD:
            self._stage.rewind()

    async def _type(self, user):
        self._rewind()
        for first, options in FIRST.get(self._name, ()):
            if self._is_played(first):
                await self._stage.type(GM, first, self._recast(options))
        command = self._stage.commands[self._name]
        options = await options_for(self._stage, user, command)
        return await self._stage.slash(
            user, command, self._recast(options | self._story.instead(self._name))
        )

    def _is_played(self, command):
        module = self._stage.commands[command].module
        return Subject(command, module).game in (None, *self._story.games)

    def _recast(self, options):
        options = {name: self._story.recast(value) for name, value in options.items()}
        if options.pop("coins", None):
            options |= self._story.award
        if "player" in options:
            options["player"] = named(options["player"])
        return options

    async def _follow(self, user, answer, pressed, step):
        self._album.add(self._subject, step, self._story, _VIEWERS[user], answer)
        if len(pressed) == _MOST_PRESSES or self._name in FOR_GOOD:
            return
        labels = tuple(each.get("label", "menu") for each in _own_controls(answer))
        if len(labels) > _ON_A_QUESTION and labels in self._stage.followed:
            return
        self._stage.followed.add(labels)
        for index, label in enumerate(labels):
            after = await self._type(user)
            for each in (*pressed, index):
                after = after and await self._press(user, _own_controls(after)[each])
            if after:
                await self._follow(user, after, (*pressed, index), f"{step} > {label}".strip())

    async def _press(self, user, control):
        """Press it as whoever may."""
        for presser in dict.fromkeys([user, GM, BEN]):
            try:
                return await self._stage.send(next(taps_on(presser, control)))
            except Refusal:
                continue
        return None


def _own_controls(answer):
    """Leave out those that open a page, which the tour reaches."""
    controls = [each for each in nodes(answer.messages) if "custom_id" in each]
    return [each for each in controls if split_route(each["custom_id"])[0] not in ROUTES]
