"""Reading the names that people type: a task, a race, classes, skills and feats."""

import re
from dataclasses import dataclass
from typing import get_args

from rules.engine import Books, Refusal
from rules.features.time import Days
from rules.text.lists import read_parts, show_list
from rules.text.names import loose_key, quoted, read_name, unknown_name
from rules.text.refusal import require_range
from rules.training.book import ABILITIES, WORK
from rules.training.bounds import MOST_CLASSES, MOST_FEATS, MOST_RANKS
from rules.training.catalogues import CLASSES, RACES, SKILLS, find_skill, skill_called
from rules.training.sheet import Task, TaskKind, TrainingSheet
from rules.values.reader import Reader
from rules.values.readers import Names, Whole

_KINDS: dict[str, TaskKind] = {loose_key(kind): kind for kind in get_args(TaskKind)}
_FRACTION = re.compile(r"\d\.\d")
"""A monster's `0.25` is no level."""
_RANKED = re.compile(r"(?P<skill>.+?)[ :=]+(?P<ranks>[^ :=]+)")
_LONGEST_RANKED = 100


def read_task(books: Books, sheet: TrainingSheet, text: str, kind: TaskKind | None = None) -> Task:
    """Read `Climb`, `STR`, `simEXP`, or a kind and a subject, as in `hard feat: Dodge`."""
    prefix, colon, rest = text.partition(":")
    if colon and loose_key(prefix) in _KINDS:
        kind = kind or _KINDS[loose_key(prefix)]
        text = rest.strip()
    kind = kind or _guess_kind(books, sheet, text)
    if kind == "simEXP":
        if loose_key(text) not in ("", "simexp"):
            raise Refusal(f"simEXP has no subject. Write simEXP as the task, not {quoted(text)}.")
        return Task(kind)
    if kind == "ability":
        if ability := _find_ability(text):
            return Task(kind, ability)
        raise unknown_name("ability called", text, ABILITIES.values())
    if kind not in ("skill", "work"):
        return Task(kind, sheet.spelling_of(read_name(text, "A task")))
    name, row = skill_called(books, text)
    if kind == "work" and not row.name.startswith(WORK):
        raise Refusal(f"Only a Craft or a Profession is work, and {name} is neither.")
    return Task(kind, sheet.spelling_of(name))


def write_task(task: Task) -> str:
    return f"{task.kind}: {task.subject}" if task.subject else task.kind


def _guess_kind(books: Books, sheet: TrainingSheet, text: str) -> TaskKind:
    if loose_key(text) == "simexp":
        return "simEXP"
    if _find_ability(text):
        return "ability"
    if find_skill(books, text):
        return "skill"
    for task in sheet.tasks_begun():
        if loose_key(task.subject) == loose_key(text):
            return task.kind
    skills = [row.name for row in SKILLS.near(books, text)]
    advice = "For a feat, work or another duty, say which with the option kind."
    raise unknown_name("skill or ability called", text, skills, for_typists=advice)


def _find_ability(text: str) -> str | None:
    for short, name in ABILITIES.items():
        if loose_key(text) in (short, name.lower()):
            return short
    return None


def read_duty(days: Days) -> str:
    """Name the duty that takes the first block of each of these days, for those chosen."""
    if typed := days.options.get("duty"):
        return read_name(typed, "A duty")
    if days.chosen and not days.options:
        raise Refusal("Say which duty those characters have, such as travel.")
    return ""


class RaceName(Reader[str]):
    """One of the campaign's races."""

    def read(self, books: Books, text: str) -> str:
        return RACES.get(books, text, "A GM can add one with /gm catalogue race.").name


class ClassNames(Reader[tuple[str, ...]]):
    """`Fighter`, or `Fighter 3 / Rogue 2`, whose levels a sheet does not keep."""

    def read(self, books: Books, text: str) -> tuple[str, ...]:
        advice = "A GM can add one with /gm catalogue class."
        rows = [CLASSES.get(books, name, advice) for name, _ in classes_and_levels(books, text)]
        classes = tuple(dict.fromkeys(row.name for row in rows))
        require_range(len(classes), 1, MOST_CLASSES, "The number of classes")
        return classes

    def show(self, books: Books, value: tuple[str, ...]) -> str:
        return show_list(value)


def classes_and_levels(books: Books, text: str) -> list[tuple[str, str]]:
    """Split `Fighter 3 / Rogue 2`. A class whose own name ends in a number has no level."""
    if CLASSES.find(books, text):
        return [(text, "")]
    pairs = []
    for part in read_parts(text.replace("/", ",")):
        is_whole_name = CLASSES.find(books, part) or _FRACTION.search(part)
        name = part if is_whole_name else _without_number(part)
        pairs.append((name, part.removeprefix(name).replace(" ", "")))
    return pairs


@dataclass(frozen=True)
class SkillRanks(Reader[dict[str, int]]):
    """`Climb 4, Craft (armour) 2`."""

    most: int = MOST_RANKS

    def read(self, books: Books, text: str) -> dict[str, int]:
        is_one_skill = SKILLS.find(books, _without_number(text))  # Its name may have a comma.
        parts = [text] if is_one_skill else read_parts(text)
        return dict(self._read_one(books, part) for part in parts)

    def show(self, books: Books, value: dict[str, int]) -> str:
        return show_list(f"{name} {ranks}" for name, ranks in sorted(value.items()))

    def _read_one(self, books: Books, text: str) -> tuple[str, int]:
        found = _RANKED.fullmatch(read_name(text, "A skill", _LONGEST_RANKED))
        if not found:
            raise Refusal(f"{quoted(text)} needs its ranks, as in Climb 4.")
        name, _ = skill_called(books, found["skill"])
        if found["ranks"].startswith("+"):
            advice = "Give the total, with no sign."
            raise Refusal(f"{quoted(text)} could be a gain or a total. {advice}")
        return name, Whole(f"Ranks in {name}", 0, self.most).read(books, found["ranks"])


def _without_number(text: str) -> str:
    return text.rstrip("0123456789 ")


RACE_NAME = RaceName()
CLASS_NAMES = ClassNames()
FEAT_NAMES = Names(MOST_FEATS, "feat")
