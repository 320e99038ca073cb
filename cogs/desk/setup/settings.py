"""Every setting, in plain words. A system's own are listed from its declaration."""

from collections.abc import Sequence

from cogs.desk.calendar.schedule import Scheduling
from cogs.desk.setup.access import Access
from cogs.desk.setup.set_up import INVITE
from cogs.desk.setup.systems import Systems
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.pages import Choose, DeskForm, DeskPage, Do, Link, Option, Row, Screen, View
from rules.campaign.approvals import APPROVAL_SETTINGS, COVERS
from rules.campaign.settings import ChangeSetting, setting_called
from rules.engine import Books, Refusal, Section
from rules.features.system import System, shared_features, systems_on
from rules.text.words import capitalised, join_words
from rules.values.fields import Setting
from rules.values.settings import APPROVALS

_APPROVALS = "approvals"
_PLAY = "play"
_LONGEST_VALUE = 200
_RULES = {"all": "Always", "gains": "Only if it makes someone richer", "none": "Never"}
_WITH_PAGES_OF_THEIR_OWN = (
    "systems",
    "schedule",
    "timezone",
    "gm_roles",
    "gm_channel",
    "log_channel",
)


class AllSettings(DeskPage, frozen=True, tag="d.settings"):
    """The topics."""

    def open(self, view: View) -> Screen:
        systems = systems_on(view.books)
        playing = join_words(each.title for each in systems)
        rows = [
            Row("Game systems", note=playing, link=Link("Systems", Systems())),
            Row("GMs and channels", note="Roles, requests, the log", link=Link("GMs", Access())),
            Row("What waits for a GM", link=Link("Approvals", SettingsOf(_APPROVALS))),
            Row("Starting level and calendar", link=Link("Calendar", SettingsOf(_PLAY))),
            Row("When cycles end by themselves", link=Link("Schedule", Scheduling())),
        ]
        rules = [Option(each.title, SettingsOf(each.name)) for each in systems if each.settings]
        links = [Link("Post a Play button", INVITE)]
        return Screen("Settings", rows=rows, menus=[Choose("House rules for…", rules)], links=links)


class SettingsOf(DeskPage, frozen=True, tag="d.topic"):
    """One topic's settings, each with its value."""

    topic: str

    def open(self, view: View) -> Screen:
        if self.topic == _APPROVALS:
            return _approvals(view.books)
        title, settings = _topic(view.books, self.topic)
        rows = [
            Row(
                f"{each.field.about}:",
                each.in_words(view.books),
                link=Link("Change", ChangeForm(self.topic, each.name)),
            )
            for each in settings
        ]
        return Screen(title, rows=rows, back=AllSettings())


class ChangeForm(DeskForm, frozen=True, tag="d.set"):
    """Asks for one setting's new value: from a menu, if it has only a few."""

    edits = True

    topic: str
    setting: str

    def form(self, view: View) -> Form:
        setting = setting_called(view.books, self.setting)
        field = setting.field
        now = setting.text(view.books)
        takes: Picking | Typing = Picking(field.reader.choices(), [now])
        if not field.reader.choices():
            examples = " or ".join(field.reader.examples(view.books))
            takes = Typing(now, examples, longest=max(len(now), _LONGEST_VALUE))
        return Form("Change a setting", [Question("value", "New value", takes, field.about)])

    def submit(self, view: View, answers: Answers) -> Do:
        if self.setting in _WITH_PAGES_OF_THEIR_OWN:
            raise Refusal("That setting has a page of its own.")
        return Do(ChangeSetting(self.setting, answers.text("value")), SettingsOf(self.topic))


def _approvals(books: Books) -> Screen:
    """Name each kind once, under its rule, since most campaigns have one rule for them all."""
    preset, *settings = APPROVAL_SETTINGS
    kinds_by_rule: dict[str, list[str]] = {}
    options = []
    for kind, setting in zip(APPROVALS, settings, strict=True):
        label = capitalised(COVERS[kind])
        kinds_by_rule.setdefault(_RULES[setting.text(books)], []).append(label)
        options.append(Option(label, ChangeForm(_APPROVALS, setting.name)))
    return Screen(
        "What waits for a GM",
        sections=[Section(rule, kinds) for rule, kinds in kinds_by_rule.items()],
        menus=[Choose("Change one kind…", options)],
        links=[Link("Change all", ChangeForm(_APPROVALS, preset.name), "primary")],
        back=AllSettings(),
    )


def _topic(books: Books, name: str) -> tuple[str, Sequence[Setting]]:
    """Give a topic's title, and the settings that share its page."""
    if system := books.declared(System).get(name):
        return f"House rules for {system.title}", system.settings
    elsewhere = {*_WITH_PAGES_OF_THEIR_OWN, *(each.name for each in APPROVAL_SETTINGS)}
    shared = (setting for each in shared_features(books) for setting in each.settings)
    rest = [each for each in shared if each.name not in elsewhere]
    return "Starting level and calendar", rest
