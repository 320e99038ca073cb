"""Follows the controls of a panel until it meets no new shape of address."""

import re
from collections import Counter
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from discord import ComponentType
from msgspec.structs import asdict

from cogs.render.addresses import (
    CHOOSE,
    LONGEST_ADDRESS,
    OPEN,
    PRESS_AND_RETURN,
    SUBMIT,
    read_page,
    split_route,
    write_page,
)
from cogs.render.modals import question_in
from tests.support.crowded import longest
from tests.support.limits import form_faults, message_faults
from tests.support.shortcut import CHANNEL, ROLE, ROUTES, USERS, Seen, Tap

NONSENSE = (longest("?"), "-1", "9" * 20)

_ONLY_AT_HOME = ("Make a character", "History", "Belongings", "Pay or charge")
_AN_ID = re.compile(r"#?[0-9a-f]{10}|[0-9]+")
_PICKED = {
    ComponentType.user_select.value: USERS.neighbour.id,
    ComponentType.mentionable_select.value: USERS.neighbour.id,
    ComponentType.role_select.value: ROLE,
    ComponentType.channel_select.value: CHANNEL,
}


class Visit(NamedTuple):
    """A tap, and what it was answered with."""

    tap: Tap
    seen: Seen
    from_the_start: bool
    """No earlier tap had changed the books."""


def page_of(tap):
    route, _ = split_route(tap.custom_id)
    if route == CHOOSE:
        return read_page(tap.values[0].partition(":")[2])
    values_before = {OPEN: 4, SUBMIT: 3, PRESS_AND_RETURN: 5}[route]
    return read_page(tap.custom_id.split(":", values_before)[-1])


def character_of(tap):
    route, values = split_route(tap.custom_id)
    _, first, second, *_ = values.split(":")
    if route == CHOOSE:
        return int(tap.values[0].partition(":")[0] or second)
    return int(first if route == SUBMIT else second)


def aimed(tap, user, character, page):
    """Write the same kind of tap for any user, character and page, as a forger could."""
    campaign = tap.custom_id.split(":")[1]
    if tap.fields:
        return Tap(user, f"{SUBMIT}:{campaign}:{character}:{write_page(page)}", (), tap.fields)
    picked = () if tap.custom_id.startswith(CHOOSE) else tap.values
    return Tap(user, f"{OPEN}:{campaign}:0:{character}:{write_page(page)}", picked)


def shape_of(page):
    """Give an address with its ids, numbers and searches left out."""
    return (page.tag(), *(_shape_of_field(*each) for each in asdict(page).items()))


def _shape_of_field(name, value):
    if isinstance(value, str) and name != "search" and not _AN_ID.fullmatch(value):
        return value
    return bool(value)


def faults_in(seen):
    """Name each breach of a limit, and any dead end."""
    if seen.form:
        yield from form_faults(seen.form)
        return
    for message in seen.messages:
        yield from message_faults({"components": message})
    has_back = any(each.get("label") == "Back" for each in seen.controls)
    asks = any(each["custom_id"].startswith(PRESS_AND_RETURN) for each in seen.controls)
    options = [option for each in seen.controls for option in each.get("options", ())]
    is_home = any(each.get("label") in _ONLY_AT_HOME for each in [*seen.controls, *options])
    if not (has_back or asks or is_home):
        yield f"a dead end: {seen.title}"


async def lost_on_trying_again(shortcut, tap, refusal):
    """Open a refused form again, and name each answer that it no longer holds."""
    again = await shortcut.send(Tap(tap.user, refusal.controls[0]["custom_id"]))
    offered = [_left_alone(each) for each in _fields_of(again.form)] if again.form else []
    return [f"{tap.custom_id} lost {each}" for each in tap.fields if _trimmed(each) not in offered]


class Crawler:
    """Tries each tap on the books as they were when its control was shown.

    A trail is the taps that changed the books, and then the one to try. A number in it stands
    for that control of the question before, whose id is new each time.
    """

    most_alike = 6
    """How many addresses of one shape are opened, if they change nothing. Everyone gets one."""

    def __init__(self, shortcut):
        self.visits = []
        self.faults = []
        self.other_routes = set()
        self._shortcut = shortcut
        self._queue = []
        self._order = count()
        self._spent = Counter()
        self._met = set()
        self._applied = ()
        self._question = None

    async def crawl(self, user, page):
        start = Tap(user, f"{OPEN}:{self._shortcut.campaign.id}:0:0:{write_page(page)}")
        self._add((start,))
        while self._queue:
            *_, trail = heappop(self._queue)
            if self._is_worth_trying(trail):
                await self._visit(user, trail)

    def _add(self, trail):
        heappush(self._queue, (len(trail), next(self._order), trail))

    def _is_worth_trying(self, trail):
        """Once the books have changed, only a new shape is."""
        tap = trail[-1]
        if isinstance(tap, int) or tap.fields:
            return True
        page = page_of(tap)
        is_first = self._is_new((tap.user, shape_of(page)))
        has_room = len(trail) == 1 and self._spent[shape_of(page)] < self.most_alike
        is_new = self._is_new(aimed(tap, tap.user, character_of(tap), page))
        return is_first or (has_room and is_new)

    def _is_new(self, thing):
        is_new = thing not in self._met
        self._met.add(thing)
        return is_new

    async def _visit(self, user, trail):
        before = trail[:-1]
        if self._applied != before:
            self._shortcut.rewind()
            for step in before:
                await self._take(user, step)
        tap, seen = await self._take(user, trail[-1])
        self._applied = trail if seen.changed else before
        self.faults += [f"{tap.custom_id} {tap.values}: {each}" for each in faults_in(seen)]
        if not isinstance(trail[-1], int):
            self.visits.append(Visit(tap, seen, not before))
            self._spent[shape_of(page_of(tap))] += self.most_alike if seen.changed else 1
        if tap.fields and seen.title == "That did not work":
            self.faults += await lost_on_trying_again(self._shortcut, tap, seen)
        for step in self._steps_from(tap, seen):
            self._add((*self._applied, step))

    async def _take(self, user, step):
        if isinstance(step, int):
            step = next(taps_on(user, self._question.controls[step]))
        try:
            seen = await self._shortcut.send(step)
        except Exception as error:
            error.add_note(f"after {step}")
            raise
        if seen.changed:
            self._question = seen
        return step, seen

    def _steps_from(self, tap, seen):
        shape = shape_of(page_of(tap))
        if seen.form:
            yield from self._submissions(tap.user, seen.form)
        for index, control in enumerate(seen.controls):
            route = control["custom_id"].partition(":")[0]
            if route not in ROUTES:
                self.other_routes.add(control["custom_id"])
            elif route != PRESS_AND_RETURN:
                yield from self._checked(taps_on(tap.user, control))
            elif seen.changed and self._is_new((shape, index)):  # Home shows old questions again.
                yield index

    def _checked(self, taps):
        for tap in taps:
            address = write_page(page_of(tap))
            if len(address) > LONGEST_ADDRESS:
                self.faults.append(f"a long address: {address}")
            yield tap

    def _submissions(self, user, form):
        """Send it as it opens, then filled in, and then with nonsense in each box in turn."""
        fields = _fields_of(form)
        tap = Tap(user, form["custom_id"])
        page = page_of(tap)
        names = tuple(question_in(each["custom_id"]) for each in fields)
        filled = tuple(map(_filled_in, fields))
        if self._is_new((user, shape_of(page), names)):
            yield tap._replace(fields=filled)
        if not self._is_new((page.tag(), names)):
            return
        yield tap._replace(fields=tuple(map(_left_alone, fields)))
        for index, field in enumerate(fields):
            for wrong in _nonsense_for(field):
                yield tap._replace(fields=(*filled[:index], wrong, *filled[index + 1 :]))


def taps_on(user, control):
    """Take a menu's options from both ends, since those that turn its page are there."""
    custom_id = control["custom_id"]
    values = [each["value"] for each in control.get("options", ())]
    if custom_id.startswith(CHOOSE):
        yield from (Tap(user, custom_id, (each,)) for each in [values[-1], *values[:-1]])
    elif values:
        yield Tap(user, custom_id, tuple(values[: control["max_values"]]))
    elif control["type"] in _PICKED:
        yield Tap(user, custom_id, (str(_PICKED[control["type"]]),))
    else:
        yield Tap(user, custom_id)


def _fields_of(form):
    return [each["component"] for each in form["components"]]


def _entered(field, **entry):
    return {"type": field["type"], "custom_id": field["custom_id"], **entry}


def _left_alone(field):
    if field["type"] == ComponentType.text_input.value:
        return _entered(field, value=field.get("value", ""))
    if field["type"] == ComponentType.checkbox.value:
        return _entered(field, value=field["default"])
    chosen = [each["value"] for each in field.get("options", ()) if each["default"]]
    chosen += [str(each["id"]) for each in field.get("default_values", ())]
    return _entered(field, values=chosen)


def _trimmed(entered):
    if isinstance(entered.get("value"), str):
        return entered | {"value": entered["value"].strip()}
    return entered


def _filled_in(field):
    """Keep the default or, where an answer is needed, follow the example."""
    default = _left_alone(field)
    if default.get("value") == "" and field["required"]:
        return _entered(field, value=field.get("placeholder", "5").removeprefix("Such as "))
    if default.get("values") == [] and "options" in field:
        return _entered(field, values=[field["options"][0]["value"]])
    if default.get("values") == [] and field["required"]:
        return _entered(field, values=[str(_PICKED[field["type"]])])
    return default


def _nonsense_for(field):
    """Give what Discord would let through. A menu gets its last options, and a box is flipped."""
    if field["type"] == ComponentType.text_input.value:
        return [_entered(field, value=text[: field["max_length"]]) for text in NONSENSE]
    if field["type"] == ComponentType.checkbox.value:
        return [_entered(field, value=not field["default"])]
    if "options" in field:
        last = field["options"][-field["max_values"] :]
        return [_entered(field, values=[each["value"] for each in last])]
    return [_entered(field, values=[str(_PICKED[field["type"]])])]
