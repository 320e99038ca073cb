"""The schedule: setting it, previewing its next end, and putting that off."""

from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.pages import DeskForm, DeskPage, Do, Link, Page, Screen, View
from cogs.ui.paging import Paging, page_links
from cogs.ui.parts import in_parts
from rules.calendar import planning
from rules.calendar.preview import forecast
from rules.calendar.schedule import WHAT_A_CYCLE_IS, Instant, Schedule, table_channel
from rules.text.icons import Icon
from rules.text.lists import NONE
from rules.text.words import moment

_LINES_OF_A_PREVIEW = 14


class Scheduling(DeskPage, frozen=True, tag="d.schedule"):
    """The schedule, and its next dates."""

    def open(self, view: View) -> Screen:
        schedule = view.books.get(Schedule)
        links = [Link("Set a schedule", EditSchedule(), "primary")]
        if schedule.due:
            links = [*choices_for(schedule.due), Link("Change", EditSchedule())]
        elif schedule.is_paused:
            links = [Link("Resume", EditSchedule(), "primary")]
        links.append(Link("Time zone", ChooseZone()))
        lines = planning.describe(schedule)
        if schedule.words == NONE:
            lines.append(f"The time zone is {schedule.timezone}.")
        working = ["A schedule ends each cycle for you, and posts a summary."]
        if schedule.due and (table := table_channel(view.books)):
            working = [f"A summary is then posted in {view.place_name(table)}."]
        return Screen(
            "Schedule",
            lines=[*lines, planning.time_there(schedule, view.now)],
            sections=[planning.next_dates(view.books)],
            working=[WHAT_A_CYCLE_IS, *working],
            links=links,
            icon=Icon.TIME,
        )


class EditSchedule(DeskForm, frozen=True, tag="d.reschedule"):
    """Asks for the schedule and its zone."""

    edits = True

    def form(self, view: View) -> Form:
        schedule = view.books.get(Schedule)
        current = "" if schedule.words == NONE else schedule.words
        when = Typing(current, "every Sunday 20:00", required=False, longest=200)
        hint = "Such as “every other Friday 7pm” or “weekdays 9am”. Empty stops the schedule."
        zone = Typing(schedule.timezone, "Berlin", required=False)
        questions = [
            Question("schedule", "When cycles end", when, hint),
            Question(
                "timezone",
                "Time zone",
                zone,
                "Such as Berlin, EST or UTC-5. Leave it empty to pick from a list.",
            ),
        ]
        return Form("Schedule", questions)

    def submit(self, view: View, answers: Answers) -> Do | Page:
        words = answers.edit("schedule", NONE) or None
        zone = None if "timezone" in answers.untouched else answers.text("timezone")
        schedule = view.books.get(Schedule)
        if schedule.is_paused:
            words = words or schedule.words
        if words is None and zone is None:  # Setting it again would start its dates afresh.
            return Scheduling()
        return Do(planning.SetSchedule(view.now, words, zone), Scheduling())


class ChooseZone(DeskPage, frozen=True, tag="d.zone"):
    """Offers the zones by region."""

    def open(self, view: View) -> Do:
        return Do(planning.SetSchedule(view.now, timezone=""), Scheduling())


class DatePage(DeskPage, frozen=True):
    """Names its date, so that an old notice cannot move a later one."""

    due: Instant

    def fallback(self) -> Page:
        return Scheduling()


class Preview(DatePage, frozen=True, tag="d.foresee"):
    """What the cycle's end would do if it came now, NPCs included."""

    bulk = True

    page: int = 0

    def open(self, view: View) -> Screen:
        planning.schedule_due(view.books, self.due)
        whole = forecast(view.books)
        parts = in_parts(whole.sections, _LINES_OF_A_PREVIEW)
        paging = Paging(len(parts), 1, self.page)
        links = [*page_links(paging, lambda page: Preview(self.due, page)), *_delays(self.due)]
        (shown,) = paging.cut(parts)
        lines = [f"It is due on {moment(self.due)}.", *whole.lines]
        return Screen(whole.title, paging.caption, lines, shown, links=links, back=Scheduling())


class PostponeDate(DatePage, frozen=True, tag="d.postpone"):
    """Puts the date off by a day."""

    def open(self, view: View) -> Do:
        return Do(planning.Postpone(self.due), Scheduling())


class SkipDate(DatePage, frozen=True, tag="d.skip"):
    """Lets the date go by."""

    def open(self, view: View) -> Do:
        return Do(planning.Skip(self.due), Scheduling())


def choices_for(due: int) -> list[Link]:
    return [Link("Whole preview of the cycle", Preview(due), "primary"), *_delays(due)]


def _delays(due: int) -> list[Link]:
    return [Link("Postpone a day", PostponeDate(due)), Link("Skip this date", SkipDate(due))]
