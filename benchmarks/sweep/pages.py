"""Finding a way to every page by crawling the small start, and taking it again on any campaign."""

from collections import defaultdict
from functools import partial
from itertools import islice

from benchmarks.sweep.steps import PAGE, Step
from cogs.assets.pages.desk import TitlesPage
from cogs.characters.pages import AskToJoin, LeaveTo
from cogs.desk.home import Desk
from cogs.desk.setup.set_up import Ready, Welcome
from cogs.holdings.trading import TradeReply
from cogs.ledger.entry import RevealEntry
from cogs.ledger.history import Matches
from cogs.play.home import Home
from cogs.render.addresses import CHOOSE, OPEN
from cogs.ui.pages import all_pages
from rules.characters.naming import character_named
from rules.engine import Refusal
from tests.support.crawler import Crawler, page_of, shape_of, taps_on
from tests.support.samples import HERO, with_sample
from tests.support.shortcut import USERS

_DOORS = (
    (USERS.player, Home()),
    (USERS.gm, Desk()),
    (USERS.gm, Welcome()),
    (USERS.gm, Ready()),
    (USERS.player, AskToJoin()),
    (USERS.neighbour, Home()),
    (USERS.newcomer, Home()),
)
_MOST_WAYS = 3


class _Scout(Crawler):
    """Types no nonsense, and notes the way to each page."""

    def __init__(self, driver):
        super().__init__(driver)
        self.trails = defaultdict(list)
        self.came_from = {}

    async def follow(self, user, trail, watch):
        for step in trail[:-1]:
            await self._take(user, step)
        await _time(trail[-1], self._shortcut, watch)

    def _submissions(self, user, form):
        for tap in islice(super()._submissions(user, form), 1):
            yield tap
            yield tap._replace(fields=tuple(map(with_sample, tap.fields)))

    def _steps_from(self, tap, seen):
        for step in super()._steps_from(tap, seen):
            if not isinstance(step, int):
                self.came_from.setdefault(repr(step), tap)
            yield step

    async def _visit(self, user, trail):
        await super()._visit(user, trail)
        if not isinstance(trail[-1], int):
            was_refused = bool(self.visits[-1].seen.refusal)
            self.trails[_name_of(trail[-1])].append((was_refused, len(trail), user, trail))

    def path_to(self, tap):
        """List the taps that first led to this one, which is the last."""
        path = [tap]
        while (before := self.came_from.get(repr(path[0]))) and before not in path:
            path.insert(0, before)
        return path


def _name_of(tap):
    tag, *fields = shape_of(page_of(tap))
    words = [each for each in fields if isinstance(each, str) and each]
    return " ".join([PAGE + tag, *words, *(["(sent)"] if tap.fields else [])])


async def _time(tap, driver, watch):
    with watch:
        answer = await driver.send(tap)
        if answer.changed or answer.refusal:
            await driver.see_through(tap.user, answer)


async def _follow(user, trail, driver, watch):
    await _Scout(driver).follow(user, trail, watch)


async def _retrace(path, driver, watch):
    """Take each control from today's screen, since an address can hold a digest of its list."""
    tap, *rest = path
    for old in rest:
        tap = _like(old, await driver.send(tap))
    await _time(tap, driver, watch)


def _like(old, answer):
    if answer.form:
        return old._replace(custom_id=answer.form["custom_id"])
    for control in answer.controls:
        if control["custom_id"].partition(":")[0] in (OPEN, CHOOSE):
            for tap in taps_on(old.user, control):
                if _name_of(tap) == _name_of(old):
                    return tap
    raise Refusal(f"Nothing on “{answer.title}” leads there.")


def _step(scout, name):
    best = sorted(scout.trails[name], key=lambda each: each[:2])[:_MOST_WAYS]
    ways = [partial(_follow, user, trail) for *_, user, trail in best]
    *_, trail = best[0]
    return Step(name, [*ways, partial(_retrace, scout.path_to(trail[-1]))])


async def _far_from_any_door(campaign, hero):
    """Give the pages that only a search's words, an old entry or a card's button lead to."""
    ((secret,),) = await campaign.database.reader.execute_fetchall("SELECT max(entry) FROM secrets")
    invitation, *_ = await campaign.offers.invitations()
    return [
        (USERS.player, Matches(hero, "Katana")),
        (USERS.gm, RevealEntry(secret)),
        (USERS.neighbour, TradeReply(invitation.id)),
    ]


async def page_steps(driver):
    """Give a step for each page and each form's answer, and one with no way for any not reached."""
    driver.mark()
    scout = _Scout(driver)
    hero = character_named(driver.campaign.books, HERO).id
    await scout.crawl(USERS.gm, TitlesPage(hero))  # No one else has a refund to pay.
    await scout.crawl(USERS.neighbour, LeaveTo(hero))  # The hero cannot retire in a scenario.
    for user, page in (*_DOORS, *await _far_from_any_door(driver.campaign, hero)):
        await scout.crawl(user, page)
    driver.rewind()
    reached = {page_of(each.tap).tag() for each in scout.visits}
    missed = sorted({page.tag() for page in all_pages()} - reached)
    return [
        *(_step(scout, name) for name in scout.trails),
        *(Step(PAGE + tag, []) for tag in missed),
    ]
