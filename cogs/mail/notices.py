"""Letters as cards. Each is worded when it is sent, so that it is never out of date."""

import time
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from cogs.desk.calendar.schedule import choices_for
from cogs.desk.home import Desk
from cogs.desk.requests import deny_with_reason
from cogs.play.home import PLAY
from cogs.render.cards import Card
from cogs.render.controls import for_offer
from cogs.ui.pages import Link
from data.mail import gm_pings
from data.mail.letters import Alarm, Closing, Forewarning, Letter, Ping, Post, Reminder, Summons
from data.store.campaign import Campaign
from data.store.server import Server
from data.tables import ledger, offers
from rules.calendar.preview import forecast
from rules.calendar.schedule import Schedule
from rules.campaign.pings import wants_pings
from rules.engine import Refusal, Report
from rules.engine.audience import report_for_viewer
from rules.engine.offers import APPROVE, DENY
from rules.engine.terms import WAITING_FOR_A_GM
from rules.records.actors import THE_TABLE
from rules.text.icons import Icon
from rules.text.words import moment, plural
from rules.values.settings import Settings

_LISTED_IN_A_REMINDER = 10
_LINES_OF_PREVIEW = 5
_A_SECRET = "A secret request"
_A_REQUEST = "A request has come in for the GMs."
_TO_THE_DESK = Link("Open the GM's desk", Desk(), "primary")


@dataclass
class Notices:
    """Words one campaign's letters to one channel."""

    server: Server
    campaign: Campaign
    channel: int

    async def card(self, letter: Letter) -> Card | None:
        """Give None if there is no longer anything to say."""
        match letter:
            case Post():
                return await self._post(letter)
            case Ping():
                return await self._ping(letter)
            case Summons():
                return await self._summons(letter)
            case Reminder():
                return await self._reminder()
            case Forewarning():
                return await self._forewarning(letter)
            case Alarm():
                return await self._alarm(letter)
            case Closing():
                return await self._closing(letter)

    async def _post(self, letter: Post) -> Card | None:
        pending = await self._open(letter.offer)
        if letter.offer and not (pending or letter.entry):
            return None
        footer = await self._footer(letter.entry, "Sent late" if letter.late else "")
        report = letter.report or await self._public_report(letter.entry)
        card = Card(report, footer, users=self._users(letter.people), entry=letter.entry)
        if pending:
            card.show_offer(pending.id, pending.offer)
        elif report.icon == Icon.TIME:  # It bears on everyone, and each has their own figures.
            card.controls = [PLAY]
        return card

    async def _public_report(self, entry: int | None) -> Report:
        assert entry is not None
        report = await ledger.report_of(self.campaign.database.reader, self.campaign.id, entry)
        return report_for_viewer(self.campaign.books, report)

    async def _ping(self, letter: Ping) -> Card | None:
        pending = await self._open(letter.offer)
        if letter.offer and not pending:
            return None
        users = self._users(letter.people, pending)
        if not users:
            return None
        link = [PLAY]
        if pending and not pending.offer.secret:
            link = await self._link("See it", pending.id, self.channel)
        return Card(Report("", [letter.text]), await self._footer(), controls=link, users=users)

    async def _summons(self, letter: Summons) -> Card | None:
        request = await self._open(letter.offer)
        if request is None:
            return None
        may_ping = await self._may_ping_gms()
        if not self._is_gm_channel:
            return await self._nudge(Report("", [_A_REQUEST])) if may_ping else None
        card = await self._request_card(request)
        card.footer = await self._footer()
        card.closes_with = request.id
        return await self._pinging_gms(card) if may_ping else card

    async def _alarm(self, letter: Alarm) -> Card:
        card = Card(letter.report, await self._footer(letter.entry))
        may_ping = letter.urgent or await self._may_ping_gms()
        return await self._pinging_gms(card) if may_ping else card

    async def _may_ping_gms(self) -> bool:
        now = int(time.time())
        return await gm_pings.may_ping(self.campaign.database.reader, self.campaign.id, now)

    async def _nudge(self, report: Report) -> Card | None:
        """Call the GMs from a channel of the players', so it must tell nothing of any request."""
        card = Card(report, await self._footer(), controls=[_TO_THE_DESK])
        await self._pinging_gms(card)
        return card if card.roles or card.users else None

    async def _request_card(self, request: offers.Open) -> Card:
        """Others may be able to read the GMs' channel, so it gets only what the table sees."""
        offer = request.offer
        if offer.secret:
            report = Report(_A_SECRET, tone="waiting", status=f"{WAITING_FOR_A_GM}.")
            return Card(report, controls=[_TO_THE_DESK])
        buttons = list(for_offer(request.id, offer.controls))
        link = await self._link("Go to where it was asked", request.id, request.channel)
        report = report_for_viewer(self.campaign.books, request.question)
        if not offer.request:  # It is put to a character whom no one plays.
            return Card(report, controls=[*buttons, *link])
        with_reason = deny_with_reason(request.id)
        return Card(report, controls=[buttons[APPROVE], buttons[DENY], with_reason, *link])

    async def _reminder(self) -> Card | None:
        waiting = await self.campaign.offers.requests()
        if not waiting:
            return None
        title = f"{plural(len(waiting), 'request')} still waiting"
        if not self._is_gm_channel:
            return await self._nudge(Report(title, tone="waiting"))
        lines = [_reminder_line(each) for each in waiting[:_LISTED_IN_A_REMINDER]]
        report = Report(title, lines, tone="waiting")
        card = Card(report, await self._footer(), controls=[_TO_THE_DESK])
        return await self._pinging_gms(card)

    async def _forewarning(self, letter: Forewarning) -> Card | None:
        if self.campaign.books.get(Schedule).due != letter.due:
            return None
        report = letter.report
        if self._is_gm_channel:
            with suppress(Refusal):  # Its button then says why there is no preview.
                report = await self._with_preview(report)
        buttons = choices_for(letter.due)
        return await self._pinging_gms(Card(report, await self._footer(), controls=buttons))

    async def _with_preview(self, notice: Report) -> Report:
        """Others may be able to read the GMs' channel, so it gets only what the table sees."""
        whole = await self.campaign.read_books(THE_TABLE, forecast)
        preview = _abridged(report_for_viewer(self.campaign.books, whole))
        lines = [notice.lines[0], *preview.lines]
        if waiting := await self.campaign.offers.requests():
            lines.append(f"GMs have {plural(len(waiting), 'request')} to answer.")
        return replace(preview, title=notice.title, lines=lines, tone=notice.tone)

    async def _closing(self, letter: Closing) -> Card:
        report = replace(letter.report, tone="plain")
        if letter.ended:
            return Card(replace(report, status=letter.ended))
        outcome = await self.campaign.offers.outcome(letter.offer)
        return Card(replace(report, status=outcome), await self._footer(letter.entry))

    async def _open(self, offer: int | None) -> offers.Open | None:
        with suppress(Refusal):
            if offer:
                return await self.campaign.offers.find(offer)
        return None

    async def _footer(self, entry: int | None = None, note: str = "") -> str:
        if entry is None:
            return self.server.footer(self.campaign, note)
        reason = await ledger.reason_for(self.campaign.database.reader, self.campaign.id, entry)
        return self.server.footer(self.campaign, f"Entry {entry}", reason, note)

    async def _link(self, label: str, offer: int, channel: int | None) -> list[Link]:
        if channel is None:
            return []
        message = await self.campaign.database.outbox.card_of(self.campaign.id, offer, channel)
        path = "/".join(map(str, filter(None, [self.server.id, channel, message])))
        return [Link(label, f"https://discord.com/channels/{path}")]

    @property
    def _is_gm_channel(self) -> bool:
        return self.channel == self.campaign.books.get(Settings).gm_channel

    async def _pinging_gms(self, card: Card) -> Card:
        campaign = self.campaign
        card.roles = campaign.books.get(Settings).gm_roles
        if not card.roles:
            gm = await gm_pings.last_gm(
                self.campaign.database.reader, campaign.id, campaign.last_entry
            )
            card.users = self._users((gm,) if gm else ())
        return card

    def _users(self, people: tuple[int, ...], asked: offers.Open | None = None) -> list[int]:
        """Give those who may be pinged. `asked` is another player's question to them."""
        willing = [each for each in people if wants_pings(self.campaign.books, each)]
        if asked:
            pings = self.campaign.pings
            asker = self.campaign.people.alias(asked.person)
            willing = [each for each in willing if pings.claim(asked, asker, each)]
        return list(filter(None, map(self.campaign.people.user, willing)))


def _reminder_line(request: offers.Open) -> str:
    title = _A_SECRET if request.offer.secret else request.question.title
    return f"{title} · {moment(request.time, 'R')}"


def _abridged(preview: Report) -> Report:
    """Keep a preview's first effects, and count the others."""
    kept = []
    room = _LINES_OF_PREVIEW
    for section in preview.sections:
        if room > 0:
            kept.append(replace(section, lines=section.lines[:room]))
        room -= len(section.lines)
    rest = [f"And {-room:,} more, in the whole preview."] if room < 0 else []
    return replace(preview, sections=kept, working=rest)
