"""Opening pages: from a tap, through any action, to the screen that takes the panel's place."""

import time
from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from msgspec import structs

from cogs.dispatch.context import Context, asks_again, show_entries
from cogs.dispatch.dispatcher import dispatcher_of
from cogs.panel.gaps import find_gaps
from cogs.panel.picks import as_pages_read, as_people, users_picked
from cogs.panel.places import place_name, try_channel
from cogs.panel.results import is_for_viewer_alone, notice_of, under_title, whole_result
from cogs.panel.trail import page_before, trail_to
from cogs.render.addresses import IN_USE, SUBMIT, write_page
from cogs.render.cards import Card
from cogs.render.modals import modal_for
from cogs.ui.forms import Answers, Form
from cogs.ui.pages import (
    DESK,
    HOME,
    Answer,
    ApproveEach,
    Do,
    FormPage,
    Link,
    Page,
    Row,
    Screen,
    Step,
    ToCog,
    View,
    page_tagged,
)
from data.store import news
from data.store.finds import finds_of
from data.store.moves import Result
from rules.characters.character import character_in_use, played_by
from rules.engine import Character, Refusal, Report, Section
from rules.engine.audience import entry_for_viewer
from rules.engine.offers import APPROVE
from rules.ledger.history import entry_numbered
from rules.ledger.news import News
from rules.text.icons import Icon
from rules.text.words import plural
from rules.values.settings import require_system

_TERMS_CHANGED = "Its terms have changed since it was asked. Read it again."


@dataclass
class Panel:
    """One interaction with a private panel."""

    ctx: Context
    character: int = IN_USE
    _news: News | None = None
    """What the page that was opened last has to tell."""
    _notice: Row | None = None
    """What came of this tap, until a screen has shown it."""
    _has_played: bool = False
    """An event applies only once, so an action that follows another carries none."""

    async def open(self, page: Page) -> None:
        """Go wherever a page leads. If it is stale or refuses, go back and say why."""
        try:
            await self._take(page, await self._step(page))
        except Refusal as refusal:
            await self._show_refusal(page.fallback() or self._home_of(page), refusal)

    async def submit(self, page: FormPage, answers: Answers) -> None:
        try:
            view = await self._view(page)
            read = await as_pages_read(self.ctx, answers)
            if page.edits:
                read = read.brought_up_to(page.form(view))
            step = page.submit(view, read)
            await self._take(page, step, from_form=True)
        except Refusal as refusal:
            self._typed[self._form_key(page)] = answers
            again = Link("Try again", page, "primary")
            screen = Screen("That did not work", lines=[str(refusal)], links=[again], tone="bad")
            await self._show(page, screen, can_return=False)

    async def press(self, offer: int, control: int, picked: Sequence[str], then: Page) -> None:
        """Answer a question that had taken the panel's place."""
        ctx = self.ctx
        try:
            result = await ctx.campaign.press(ctx.caller(), offer, control, picked)
        except Refusal as refusal:
            await self._show_refusal(then, refusal)
            return
        if self._is_kept_on(then, result):
            await self.open(then)
        else:
            await self._conclude(result, then, result.pressed_reason, await self._closed(result))

    async def _closed(self, result: Result) -> str:
        """Give the title of the entry whose next step a press turned down, such as a find."""
        pressed = result.pressed
        if result.report or not (pressed and pressed.follows) or pressed.offer.terms:
            return ""
        books, number = self.ctx.campaign.books_for(self.ctx.actor), pressed.follows
        entry = await self.ctx.campaign.read_ledger(
            lambda past: entry_for_viewer(books, past, entry_numbered(past, number))
        )
        return entry.report.title if entry else ""

    def _is_kept_on(self, page: Page, result: Result) -> bool:
        """Tell whether all that happened is an offer that this page shows, such as a basket."""
        if result.entry or not (result.slot and result.report):
            return False
        has_news = any(section.lines for section in result.report.sections)
        return not has_news and result.slot == page.slot(self._played())

    async def _take(self, page: Page, step: Step, *, from_form: bool = False) -> None:
        match step:
            case Screen():
                await self._show(page, step, can_return=not from_form)
            case Form():
                await self._ask(page, step)
            case Page():
                await self.open(step)
            case ApproveEach():
                await self._approve_each(step)
            case Do() | Answer():
                then = step.then or self._home_of(page)
                try:
                    await self._run(page, step, then)
                except Refusal as refusal:
                    if from_form:
                        raise
                    await self._show_refusal(then, refusal)

    async def _run(self, page: Page, step: Do | Answer, then: Page) -> None:
        ctx = self.ctx
        if isinstance(step, Answer):
            await self._answer(step, then)
            return
        ctx.secret = step.secret
        caller = ctx.caller(step.reason, users_picked(ctx))
        if page.admits_managers:
            caller = structs.replace(caller, gm=True)
        for setting, channel in step.tries_channels:
            await try_channel(ctx.interaction, setting, channel)
        if self._has_played:
            caller = structs.replace(caller, event=None)
        result = await ctx.campaign.play(caller, step.action)
        self._has_played = True
        if step.switches_character:
            self.character = IN_USE
        if step.quiet and result.private and not result.entry:
            await self.open(then)
        else:
            await self._conclude(result, then, caller.reason)

    async def _answer(self, answer: Answer, then: Page) -> None:
        """A panel edits no public card, so the outbox closes even the one that led here."""
        caller = structs.replace(self.ctx.caller(answer.reason), message=None)
        result = await self.ctx.campaign.press(caller, answer.offer, answer.button)
        if answer.about and result.report is None:
            result = structs.replace(result, done=f"{result.done}: {answer.about}")
        await self._conclude(result, then, caller.reason)

    async def _approve_each(self, step: ApproveEach) -> None:
        """An event applies only once, so these presses carry none. Each offer still runs once."""
        caller = structs.replace(self.ctx.caller(), event=None, message=None)
        results = []
        stuck = []
        for request in step.requests:
            try:
                result = await self.ctx.campaign.press(caller, request.id, APPROVE)
            except Refusal as refusal:
                stuck.append(f"{request.question.title}: {refusal}")
                continue
            results.append(result)
            if result.entry:
                caller = structs.replace(
                    caller, pinged=caller.pinged | {request.person} | result.told_of_lapse
                )
            if asks_again(result):
                stuck.append(f"{request.question.title}: {_TERMS_CHANGED}")
        if stuck:
            await self._show_refusal(step.then, Refusal(" ".join(["Not approved.", *stuck])))
        else:
            await self.open(step.then)
        await _post_digest(self.ctx, results)

    async def _conclude(
        self, result: Result, then: Page, reason: str = "", closed: str = ""
    ) -> None:
        """Show a result where the finger is, and post the table's copy."""
        ctx = self.ctx
        self._forget_trail_beyond(then)
        if card := whole_result(ctx, result, self.character, then, reason):
            await self._put(card)
        else:
            self._notice = notice_of(ctx, result, closed)
            await self.open(then)
        offer = None if result.private else result.offer
        if card and offer and is_for_viewer_alone(ctx, offer):
            result = structs.replace(result, offer=None)
        is_unshown = not card and self._notice is not None  # The next page was a form.
        if result.report and (is_unshown or not result.private):
            await ctx.post(result, reason)

    async def _ask(self, page: Page, form: Form) -> None:
        current = form if isinstance(page, FormPage) and page.edits else None
        if typed := self._typed.pop(self._form_key(page), None):
            form = form.filled_with(typed)
        custom_id = ToCog(SUBMIT, (self.character, write_page(page))).custom_id(
            self.ctx.campaign.id
        )
        if not await self.ctx.responder.open_form(modal_for(custom_id, form, current)):
            opener = Screen(form.title, links=[Link("Open", page, "primary")])
            await self._show(page, opener, can_return=False)

    async def _show(self, page: Page, screen: Screen, *, can_return: bool = True) -> None:
        """Back cannot return to a screen that only a form's answers led to."""
        home = self._home_of(page)
        trail = [page] if page == home else trail_to(page, self._trail)
        if can_return:
            self._trail[:] = trail
        back = page_before(screen, trail) or (None if page == home else home)
        screen = replace(screen, back=back, notice=under_title(self._notice, screen))
        self._notice = None
        await self._put(Card.of(screen, self.ctx.footer()))
        if self._news:
            await news.mark_told(self.ctx.campaign, self.ctx.actor.person, self._news)

    async def _show_refusal(self, page: Page, refusal: Refusal) -> None:
        """Put the reason at the top of a page or, if that refuses too, of the player's own home."""
        self._notice = Row("", str(refusal), icon=Icon.WARNING)
        try:
            screen = await self._step(page)
        except Refusal:
            screen = None
        if not isinstance(screen, Screen):
            self.character = IN_USE
            page = page_tagged(HOME)()
            screen = await self._step(page)
            assert isinstance(screen, Screen)
        await self._show(page, replace(screen, tone="bad"))

    async def _put(self, card: Card) -> None:
        """A button on a public card opens a new panel, which only its presser sees."""
        card.character = self.character
        if self._message_id:
            await self.ctx.responder.replace(card)
        else:
            await self.ctx.responder.send(card)

    async def _step(self, page: Page) -> Step:
        view = await self._view(page)
        if not page.bulk:
            return page.open(view)
        return await self.ctx.campaign.read_ledger(
            lambda past: page.open(replace(view, ledger=past))
        )

    async def _view(self, page: Page) -> View:
        ctx = self.ctx
        if page.admits_managers:
            ctx.require_gm_or_manager()
        elif page.gm_only:
            ctx.require_gm()
        require_system(ctx.books, page.group())
        played = self._played()
        if played and not (page.gm_only or page.only_reads):
            self.character = played.id  # So that a stale panel never acts for someone else.
        self._news = None
        if played and page.tells_news and not self._notice:  # The news can wait for room.
            self._news = await news.waiting_for(ctx.campaign, ctx.actor, played)
        view = View(
            books=ctx.campaign.books_for(ctx.actor),
            played=played,
            now=int(time.time()),
            last_entry=ctx.campaign.last_entry,
            person_name=ctx.campaign.people.name,
            places=ctx.channels,
            picked=as_people(ctx, ctx.selected_values),
            news=self._news.lines if self._news else (),
            notice=self._notice,
            gaps=await find_gaps(ctx) if page.lists_gaps else (),
            member=ctx.member,
            place_name=partial(place_name, ctx.interaction.guild),
        )
        await self._fetch_offers(page, view)
        return view

    async def _fetch_offers(self, page: Page, view: View) -> None:
        """Give the view whichever open offers its page shows."""
        offers = self.ctx.campaign.offers
        person = view.actor.person
        if page.lists_requests and page.gm_only:
            view.requests = await offers.requests()
        elif page.lists_requests:
            asked = [*await offers.requests_by(person), *await offers.proposals_by(person)]
            view.requests = asked
        if view.played and page.lists_finds:
            view.finds = await finds_of(self.ctx.campaign, view.actor, view.played.id)
        if page.gms_stand_in and view.actor.gm:
            view.proposals = await offers.invitations()
        elif page.lists_proposals:
            own = [each.id for each in played_by(view.books, person)]
            view.proposals = await offers.proposals_to(own)
            to_answer = {each.id for each in view.proposals}  # A trade can come back to its maker.
            view.requests = [each for each in view.requests if each.id not in to_answer]
        if slot := page.slot(view.played):
            view.kept = await offers.in_slot(slot)

    def _played(self) -> Character | None:
        ctx = self.ctx
        if self.character == IN_USE:
            return character_in_use(ctx.books, ctx.actor)
        character = ctx.books.find(Character, self.character)
        if character is None or not ctx.actor.may_act_for(character):
            raise Refusal("That panel was for a character who is not yours now.")
        return character

    def _home_of(self, page: Page) -> Page:
        """Manage Server opens some of the desk's pages, but not the desk itself."""
        return page_tagged(DESK if page.gm_only and self.ctx.actor.gm else HOME)()

    def _forget_trail_beyond(self, page: Page) -> None:
        """The pages that led to an action may be about what has now gone, such as a sold item."""
        is_on_trail = type(page) in map(type, self._trail)
        self._trail[:] = trail_to(page, self._trail) if is_on_trail else []

    @property
    def _message_id(self) -> int | None:
        """The panel's own message. It has none yet after a command, or a press on a public card."""
        message = self.ctx.interaction.message
        return message.id if message and message.flags.ephemeral else None

    @cached_property
    def _trail(self) -> list[Page]:
        if self._message_id is None:
            return []
        return dispatcher_of(self.ctx.interaction).trails.setdefault(self._message_id, [])

    def _form_key(self, page: Page) -> tuple[int, int, str]:
        return self.ctx.interaction.user.id, self.ctx.campaign.id, write_page(page)

    @property
    def _typed(self) -> MutableMapping[tuple[int, int, str], Answers]:
        return dispatcher_of(self.ctx.interaction).refused_answers


async def _post_digest(ctx: Context, results: Sequence[Result]) -> None:
    """Post one card for them all, but for any that has buttons, is secret or belongs elsewhere."""
    sections = []
    entries = []
    for result in results:
        assert result.report is not None
        if result.offer or result.secret or result.elsewhere:
            await ctx.post(result)
        else:
            lines = result.report.opening or [result.done]
            sections.append(Section(result.report.title, lines))
            entries.append(result.entry)
    if sections:
        digest = Report(f"{plural(len(sections), 'request')} answered", [], sections)
        await ctx.responder.send(Card(digest, ctx.footer(show_entries(entries))))
