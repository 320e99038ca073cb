"""Every setting, in plain words. A system's own are listed from its declaration."""

from collections.abc import Sequence

from cogs.desk.calendar.schedule import Scheduling
from cogs.desk.setup.access import Access, describe_table
from cogs.desk.setup.set_up import INVITE
from cogs.desk.setup.systems import Systems
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.pages import Choose, DeskForm, DeskPage, Do, Link, Option, Row, Screen, View
from cogs.ui.paging import MOST_OPTIONS
from rules.calendar.schedule import WHAT_A_CYCLE_IS, Schedule, table_channel
from rules.campaign.approvals import APPROVAL_SETTINGS, PRESET, ApprovalSetting, approvals_in_play
from rules.campaign.settings import ChangeSetting, games_in_play, setting_called
from rules.engine import Books, Refusal, Section
from rules.features.system import System, shared_features, systems_on
from rules.values.fields import Setting
from rules.values.settings import CHANNEL_SETTINGS

_APPROVALS = "approvals"
_PLAY = "play"
_LONGEST_VALUE = 200
_OPTIONAL_RULES = "This game's optional rules"
_WITH_PAGES_OF_THEIR_OWN = ("systems", "schedule", "timezone", "gm_roles", *CHANNEL_SETTINGS)
_WHAT_WAITS = {
    "income": "Whatever makes a character richer waits for a GM's approval.",
    "everything": "Everything waits for a GM.",
    "nothing": "Nothing waits for a GM.",
}


class AllSettings(DeskPage, frozen=True, tag="d.settings"):
    """How the campaign is run, with a button for each topic."""

    def open(self, view: View) -> Screen:
        books = view.books
        systems = systems_on(books)
        schedule = books.get(Schedule)
        lines = [
            games_in_play(books),
            describe_table(view, table_channel(books)),
            _WHAT_WAITS.get(PRESET.text(books), "Some things wait for a GM."),
        ]
        if schedule.due:
            lines.append(f"Cycles end {schedule.words}, when wages and rent fall due.")
        links = [
            Link("Games", Systems()),
            Link("GMs and channels", Access()),
            Link("Approvals", SettingsOf(_APPROVALS)),
            Link("Calendar and levels", SettingsOf(_PLAY)),
            Link("Schedule", Scheduling()),
            Link("Post a Play button", INVITE),
        ]
        rules = [
            Option(each.title, SettingsOf(each.name), _OPTIONAL_RULES)
            for each in systems
            if each.settings
        ]
        menus = [Choose("House rules for…", rules)]
        working = ["Each game's optional rules are in the menu at the bottom."]
        return Screen(
            "Settings", lines=lines, working=working, links=links, menus=menus, menus_last=True
        )


class SettingsOf(DeskPage, frozen=True, tag="d.topic"):
    """One topic's settings, each with its value."""

    topic: str

    def open(self, view: View) -> Screen:
        if self.topic == _APPROVALS:
            return _approvals(view.books)
        title, settings = _topic(view.books, self.topic)
        rows = [
            Row(
                "",
                each.title,
                "" if self.topic == _PLAY else each.field.about,
                figure=each.in_words(each.text(view.books)),
            )
            for each in settings
        ]
        menus = [_change_menu(self.topic, settings)]
        working = [WHAT_A_CYCLE_IS] if self.topic == _PLAY else []
        return Screen(title, rows=rows, working=working, menus=menus, back=AllSettings())


class ChangeForm(DeskForm, frozen=True, tag="d.set"):
    """Asks for one setting's new value: from a menu, if it has only a few."""

    edits = True

    topic: str
    setting: str

    def form(self, view: View) -> Form:
        setting = setting_called(view.books, self.setting)
        field = setting.field
        now = setting.text(view.books)
        choices = field.reader.choices_in(view.books)[:MOST_OPTIONS]
        takes: Picking | Typing = Picking(choices, [now])
        if not choices:
            examples = " or ".join(field.reader.examples(view.books))
            takes = Typing(now, examples, longest=max(len(now), _LONGEST_VALUE))
        is_hold = isinstance(setting, ApprovalSetting)
        title = "Wait for a GM?" if is_hold else "Change a setting"
        return Form(title, [Question("value", setting.title, takes, field.about)])

    def submit(self, view: View, answers: Answers) -> Do:
        if self.setting in _WITH_PAGES_OF_THEIR_OWN:
            raise Refusal("That setting has a page of its own.")
        return Do(ChangeSetting(self.setting, answers.text("value")), SettingsOf(self.topic))


def _approvals(books: Books) -> Screen:
    """Name each kind once, under its rule, since most campaigns have one rule for them all."""
    settings = approvals_in_play(books)
    kinds_by_rule: dict[str, list[str]] = {}
    for each in settings:
        kinds_by_rule.setdefault(each.in_words(each.text(books)), []).append(each.title)
    return Screen(
        "What waits for a GM",
        lines=["Players' actions can be made to wait until you approve them."],
        sections=[Section(rule, [" · ".join(kinds)]) for rule, kinds in kinds_by_rule.items()],
        menus=[_change_menu(_APPROVALS, settings)],
        links=[Link("Change all", ChangeForm(_APPROVALS, PRESET.name), "primary")],
        back=AllSettings(),
    )


def _change_menu(topic: str, settings: Sequence[Setting]) -> Choose:
    options = [
        Option(each.title, ChangeForm(topic, each.name), each.field.about) for each in settings
    ]
    return Choose("Change one…", options)


def _topic(books: Books, name: str) -> tuple[str, Sequence[Setting]]:
    """Give a topic's title, and the settings that share its page."""
    if system := books.declared(System).get(name):
        return f"Optional rules for {system.title}", system.settings
    elsewhere = {*_WITH_PAGES_OF_THEIR_OWN, PRESET.name, *(each.name for each in APPROVAL_SETTINGS)}
    shared = (setting for each in shared_features(books) for setting in each.settings)
    rest = [each for each in shared if each.name not in elsewhere]
    return "Calendar and levels", rest
