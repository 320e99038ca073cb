"""/gm requests: a queue that can be cleared from a phone."""

from collections.abc import Sequence

import discord

from cogs.gm.group import gm
from cogs.plumbing import Visit
from cogs.plumbing.cards import Card, Component
from cogs.plumbing.controls import Address, button, menu
from cogs.plumbing.presses import picked, route
from data.store.moves import Result
from data.tables import offers
from rules.core import Refusal, Report, Section
from rules.core.words import plural

_APPROVE, _DENY = 0, 1
_IN_A_MENU = 25


@gm.slash()
async def requests(visit: Visit) -> None:
    """Approve or deny what is waiting."""
    await visit.responder.send(await _queue(visit))


@route("requests")
async def answer(visit: Visit, rest: str) -> None:
    """Press each request's own button. Approve all reaches only those that were on the card."""
    visit.require_gm()
    control, newest = map(int, rest.split(":"))
    chosen = set(map(int, picked(visit)))
    answered, stuck = [], []
    for each in await offers.requests(visit.campaign.database.reader, visit.campaign.id):
        if each.id in chosen or each.id <= newest:
            try:
                answered.append(
                    await visit.campaign.press(visit.call()._replace(event=None), each.id, control)
                )
            except Refusal as refusal:
                stuck.append(f"{_asked(each).title}: {refusal}")
    await visit.responder.replace(await _queue(visit, stuck))
    await _announce(visit, answered)


async def _queue(visit: Visit, stuck: Sequence[str] = ()) -> Card:
    waiting = await offers.requests(visit.campaign.database.reader, visit.campaign.id)
    sections = [Section("Could not be approved", stuck)]
    for number, asked in enumerate(map(_asked, waiting), start=1):
        details = [line for each in asked.sections for line in (f"{each.heading}:", *each.lines)]
        sections.append(Section(f"{number} · {asked.title}", [*asked.lines, *details]))
    title = f"{plural(len(waiting), 'request')} waiting" if waiting else "No requests are waiting"
    return Card(
        Report(title, [], sections, "waiting" if waiting else "good"),
        visit.footer(),
        True,
        _controls(visit, waiting),
    )


def _controls(visit: Visit, waiting: list[offers.Open]) -> list[Component]:
    if not waiting:
        return []
    options = [
        discord.SelectOption(label=f"{number} · {_asked(each).title}"[:50], value=str(each.id))
        for number, each in enumerate(waiting[:_IN_A_MENU], start=1)
    ]

    def address(control: int, newest: int = 0) -> Address:
        return Address("requests", visit.campaign.id, (control, newest))

    return [
        menu(address(_APPROVE), "Approve…", options, 1, len(options)),
        menu(address(_DENY), "Deny…", options, 1, len(options)),
        button(address(_APPROVE, waiting[-1].id), "Approve all", "success"),
    ]


async def _announce(visit: Visit, results: list[Result]) -> None:
    """Post one digest, and a card of its own for whatever has buttons."""
    sections = []
    for result in results:
        if result.offer:
            await visit.responder.send(visit.card(result))
        elif result.report:
            sections.append(
                Section(
                    f"{result.entry} · {result.report.title}", result.report.lines or ["Approved"]
                )
            )
        elif result.pressed:
            sections.append(Section(_asked(result.pressed).title, ["Denied"]))
    if sections:
        await visit.responder.send(
            Card(
                Report(f"{plural(len(sections), 'request')} answered", [], sections), visit.footer()
            )
        )
    for result in results:
        await visit.copy_to_log(result)


def _asked(request: offers.Open) -> Report:
    assert request.offer.request is not None
    return request.offer.request
