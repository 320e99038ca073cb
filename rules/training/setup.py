"""Setting up, and skills and feats that come from outside training."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.engine import (
    Action,
    Books,
    Character,
    Id,
    Name,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
)
from rules.features.corrections import changes_section
from rules.text.amounts import read_whole
from rules.text.lists import read_parts
from rules.text.names import loose_key, quoted, read_name
from rules.text.refusal import require_range
from rules.text.words import join_words, plural, true_phrases
from rules.training.bounds import (
    MOST_CLASSES,
    MOST_FEATS,
    OLDEST_AT_SET_UP,
    RANKS_PER_ECL,
    TOP_ECL,
    RestHours,
    Score,
    require_six_scores,
)
from rules.training.catalogues import ABILITIES, CLASSES, RACES, CharacterClass, skill_called
from rules.training.sheet import TrainingSheet, effective_level, time_budget
from rules.training.starting import excess_in_learning, excess_in_profile
from rules.values.settings import DAYS_IN_A_YEAR, Calendar

MOST_SKILLS = 300

_RANKED = re.compile(r"(?P<skill>.+?)[ :=]+(?P<ranks>[^ :=]+)")


class SetUp(Action, frozen=True, tag="training.setup"):
    """Says who a character is. Doing so a second time needs a GM."""

    policy = Policy("player", "setups")

    character: Id
    race: Typed
    classes: Typed
    age: Annotated[int, Meta(ge=0, le=OLDEST_AT_SET_UP)]
    """In years, at level 1. Each further level adds one."""
    scores: dict[Name, Score]
    ecl: Annotated[int, Meta(ge=1, le=TOP_ECL)] | None = None
    """Effective character level, if it is not their level."""
    rest: RestHours = 8
    eats: bool = True
    skills: Typed = ""
    feats: Typed = ""

    def validate(self) -> None:
        require_six_scores(self.scores)

    def run(self, turn: Turn) -> Report:
        who = turn.acting(self.character)
        old = TrainingSheet.opened(turn.books, who)
        sheet = _with_learning(
            turn.books, who, self._sheet(turn.books, who, old), self.skills, self.feats
        )
        lines = [
            *profile_lines(who, sheet),
            str(time_budget(turn.books, sheet)),
            *skill_and_feat_lines(sheet),
        ]
        card = Report(f"{who.name} asks to set up Training", lines)
        shown = _profile_card(turn.books, card.title, who, sheet)
        if old.classes:
            shown = replace(shown, sections=[changes_section(turn.books, old, sheet)])
        terms = Terms(shown, (who.level,))
        if old.classes:
            turn.ask_gm("this is a second set-up", terms)
        else:
            if why := excess_in_profile(turn.books, who, sheet):
                turn.ask_gm(why, terms)
            _allow_starting(turn, who, sheet, terms)
        turn.books.put(sheet)
        turn.books.rely_on(RACES.get(turn.books, sheet.race))
        for name in sheet.classes:
            turn.books.rely_on(CLASSES.get(turn.books, name))
        steps = "/training learn adds starting skills and feats. Then /training plan."
        title = f"{who.name} is set up for Training"
        return replace(shown, title=title, working=[*shown.working, steps], tone="good")

    def _sheet(self, books: Books, who: Character, old: TrainingSheet) -> TrainingSheet:
        race = RACES.get(books, self.race, "A GM can add one with /gm catalogue race.")
        for ability, name in ABILITIES.items():
            require_range(self.scores[ability], 1, race.maximum(ability), f"For this race, {name}")
        age = self.age + who.level - 1
        return replace(
            old,
            race=race.name,
            classes=read_classes(books, self.classes),
            age_in_days=age * DAYS_IN_A_YEAR,
            scores=self.scores,
            level_adjustment=(self.ecl or who.level) - who.level,
            rest=self.rest,
            eats=self.eats,
            set_up=True,
            set_up_on=old.set_up_on if old.classes else books.get(Calendar).days,
        )


class Learn(Action, frozen=True, tag="training.learn"):
    """Records starting skills and feats and, later, those that a level or a class gives."""

    policy = Policy("player", "setups")

    character: Id
    skills: Typed = ""
    feats: Typed = ""

    def run(self, turn: Turn) -> Report:
        who = turn.acting(self.character)
        old = TrainingSheet.of(turn.books, who)
        sheet = _with_learning(turn.books, who, old, self.skills, self.feats)
        if sheet == old:
            raise Refusal("Name new ranks, such as Climb 4, Jump 2, or new feats.")
        changed = {
            name: ranks for name, ranks in sheet.ranks.items() if old.ranks.get(name) != ranks
        }
        ranks_now = {name: old.ranks.get(name, 0) for name in changed}
        skills = [f"{name} {ranks_now[name]} → {ranks}" for name, ranks in changed.items()]
        feats = sheet.feats[len(old.feats) :]
        card = Report(f"{who.name} asks to learn", [*skills, *(f"Feat: {each}" for each in feats)])
        shown = _learning_card(card.title, skills, feats)
        terms = Terms(shown, (ranks_now,))
        if old.set_up_on != turn.books.get(Calendar).days:
            turn.ask_gm("this does not come from training", terms, kind="levels")
        else:
            _allow_starting(turn, who, sheet, terms)
        turn.books.put(sheet)
        return replace(shown, title=f"{who.name} learns (declared)", tone="good")


def read_classes(books: Books, text: str) -> tuple[str, ...]:
    """Read `Fighter`, or `Fighter 3 / Rogue 2`, whose levels do not matter here."""
    if row := CLASSES.find(books, text):
        return (row.name,)
    rows = [_class_called(books, part) for part in read_parts(text.replace("/", ","))]
    classes = tuple(dict.fromkeys(row.name for row in rows))
    require_range(len(classes), 1, MOST_CLASSES, "The number of classes")
    return classes


def _class_called(books: Books, text: str) -> CharacterClass:
    without_level = text.rstrip("0123456789 ")
    advice = "A GM can add one with /gm catalogue class."
    return CLASSES.find(books, text) or CLASSES.get(books, without_level, advice)


def read_ranks(books: Books, text: str, most: int) -> dict[str, int]:
    ranks = {}
    for part in read_parts(text):
        if not (found := _RANKED.fullmatch(read_name(part, "A skill", 100))):
            raise Refusal(f"{quoted(part)} needs its ranks, as in Climb 4.")
        name, _ = skill_called(books, found["skill"])
        if found["ranks"].startswith("+"):
            raise Refusal(
                f"{quoted(part)} could be a gain or a total. Give the total, with no sign."
            )
        ranks[name] = read_whole(found["ranks"], 0, most, f"Ranks in {name}")
    return ranks


def profile_lines(who: Character, sheet: TrainingSheet) -> list[str]:
    return [f"{_race_and_class(sheet)}, {_age_and_level(who, sheet)}", _scores(sheet)]


def skill_and_feat_lines(sheet: TrainingSheet) -> list[str]:
    skills = [f"{name} {ranks}" for name, ranks in sorted(sheet.ranks.items()) if ranks]
    known: Mapping[str, Sequence[str]] = {"Skills": skills, "Feats": sheet.feats}
    return [f"{what}: {', '.join(names)}" for what, names in known.items() if names]


def _race_and_class(sheet: TrainingSheet) -> str:
    return f"{sheet.race} {'/'.join(sheet.classes)}"


def _age_and_level(who: Character, sheet: TrainingSheet) -> str:
    return f"age {sheet.age}, ECL {effective_level(who, sheet)}"


def _scores(sheet: TrainingSheet) -> str:
    return " · ".join(f"{ability.upper()} {sheet.scores[ability]}" for ability in ABILITIES)


def _profile_card(books: Books, title: str, who: Character, sheet: TrainingSheet) -> Report:
    lines = [_age_and_level(who, sheet), *skill_and_feat_lines(sheet)]
    working = [_scores(sheet), str(time_budget(books, sheet))]
    return Report(title, lines, figure=_race_and_class(sheet), working=working)


def _learning_card(title: str, skills: Sequence[str], feats: Sequence[str]) -> Report:
    """Lead with what is learnt if it is one thing, and otherwise with how much."""
    if len(skills) + len(feats) == 1:
        return Report(title, ["a feat"] if feats else [], figure=[*skills, *feats][0])
    counts = {plural(len(skills), "skill"): skills, plural(len(feats), "feat"): feats}
    sections = [Section("Skills", skills), Section("Feats", feats)]
    return Report(title, [], sections, figure=join_words(true_phrases(counts)))


def _with_learning(
    books: Books, who: Character, sheet: TrainingSheet, skills: str, feats: str
) -> TrainingSheet:
    typed = read_ranks(books, skills, RANKS_PER_ECL * effective_level(who, sheet))
    require_range(len(typed), 0, MOST_SKILLS, "The number of skills")
    ranks = sheet.ranks | {sheet.spelling_of(name): rank for name, rank in typed.items()}
    new = {
        loose_key(name): read_name(name, "A feat")
        for name in read_parts(feats)
        if not sheet.has_feat(name)
    }
    require_range(len(ranks), 0, MOST_SKILLS, "The number of skills")
    require_range(len(sheet.feats) + len(new), 0, MOST_FEATS, "The number of feats")
    return replace(sheet, ranks=ranks, feats=(*sheet.feats, *new.values()))


def _allow_starting(turn: Turn, who: Character, sheet: TrainingSheet, terms: Terms) -> None:
    if why := excess_in_learning(turn.books, who, sheet):
        turn.ask_gm(why, terms)
    turn.allow_setup(who, terms, effective_level(who, sheet))
