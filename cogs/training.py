"""/training, and /gm mentor"""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import Range, rename

from cogs.gm import gm
from cogs.plumbing import Acting, Anyone, Group, Visit, suggest
from cogs.plumbing.suggestions import actor_in, listings
from cogs.plumbing.visit import Place
from rules.campaign.sheets import system_sheet
from rules.core.fields import is_none
from rules.training.catalogues import ABILITIES, CLASSES, MENTORING, RACES, SKILLS, WORK
from rules.training.forecast import Forecast
from rules.training.planning import Plan, Spend
from rules.training.setup import AGE, ECL, REST, SCORE, Learn, SetUp
from rules.training.sheet import Kind, TrainingSheet
from rules.training.teaching import MakeMentor, Teach

_OPTIONS = {
    "task": "A skill, an ability, simEXP, or the name of a feat or a duty",
    "kind": "Needed for a feat, work or a duty. A hard feat affects combat",
    "block": "Which block of the day; a free one if left out",
    "mentor": "Who teaches it, or none",
    "skills": "With their ranks, such as Climb 4, Craft (armour) 2",
    "feats": "Such as Dodge, Alertness",
    "take": "Take 10 on mentor checks instead of rolling",
}

training = Group(
    "training", "Training by time budget, for the 3.5 SRD", _OPTIONS, system="training"
)
GROUPS = [training]


def _subjects(place: Place) -> Iterable[str]:
    skills = (row.name for row in SKILLS.rows(place.books) if row.name not in WORK)
    return [*ABILITIES.values(), "simEXP", *skills, MENTORING]


def _tasks(place: Place) -> Iterable[str]:
    sheet = TrainingSheet.opened(place.books, actor_in(place))
    begun = [each.task.subject for each in sheet.progress.values() if each.task.is_feat]
    return [*begun, *sheet.ranks, *_subjects(place), "none"]


TaskName = Annotated[str, suggest(_tasks)]
ClassName = Annotated[str, listings(CLASSES)]
Score = Range[int, SCORE[0], SCORE[1]]


@training.slash(
    race="Such as Elf",
    classes="Such as Rogue, or Fighter, Wizard",
    age="Age at level 1; each further level adds a year",
    ecl="Effective character level, if not your level",
    rest="Hours of rest needed each day; 8 if left out",
    eats="Whether you need to eat",
    **{name.lower(): f"{name} score" for name in ABILITIES.values()},
)
@rename(classes="class", **{name.lower(): short for short, name in ABILITIES.items()})
async def setup(
    visit: Visit,
    race: Annotated[str, listings(RACES)],
    classes: ClassName,
    age: Range[int, AGE[0], AGE[1]],
    strength: Score,
    dexterity: Score,
    constitution: Score,
    intelligence: Score,
    wisdom: Score,
    charisma: Score,
    ecl: Range[int, ECL[0], ECL[1]] | None = None,
    rest: Range[int, REST[0], REST[1]] = 8,
    eats: bool = True,
    skills: str = "",
    feats: str = "",
    character: Acting | None = None,
) -> None:
    """Set race, class, age and ability scores, and see the time budget."""
    scores = dict(
        zip(
            ABILITIES,
            (strength, dexterity, constitution, intelligence, wisdom, charisma),
            strict=True,
        )
    )
    await visit.play(
        SetUp(visit.acting(character), race, classes, age, scores, ecl, rest, eats, skills, feats)
    )


@training.slash()
async def learn(
    visit: Visit, skills: str = "", feats: str = "", character: Acting | None = None
) -> None:
    """Record starting skills and feats, or those from a level or a class."""
    await visit.play(Learn(visit.acting(character), skills, feats))


@training.slash()
async def show(visit: Visit, character: Acting | None = None) -> None:
    """Show the time budget, the plan and its progress."""
    await visit.show(system_sheet(visit.books, visit.own(character), "training"))


@training.slash(
    by_class="Whose die to roll; your best if left out", until="Stop at this rank or score"
)
@rename(by_class="class")
async def plan(
    visit: Visit,
    task: TaskName,
    kind: Kind | None = None,
    block: int | None = None,
    mentor: Anyone | None = None,
    by_class: ClassName | None = None,
    until: Range[int, 1, 2000] | None = None,
    character: Acting | None = None,
) -> None:
    """Give a block of each day to a task, or to none."""
    who, alone = visit.acting(character), is_none(mentor or "")
    teacher = None if alone else visit.anyone_or_none(mentor)
    await visit.play(Plan(who, task, kind, block, teacher, by_class, until, alone))


@training.slash(task="A skill, a feat of yours, an ability or simEXP", student="Someone to invite")
async def teach(
    visit: Visit,
    task: TaskName,
    student: Anyone | None = None,
    kind: Literal["soft feat", "hard feat"] | None = None,
    block: int | None = None,
    take: Literal[10] | None = None,
    character: Acting | None = None,
) -> None:
    """Give a block of each day to teaching one subject."""
    await visit.play(
        Teach(visit.acting(character), task, visit.anyone_or_none(student), block, bool(take), kind)
    )


@training.slash(task="An ability, or a feat's name", imp="As many as it needs if left out")
async def spend(
    visit: Visit,
    task: TaskName,
    kind: Literal["soft feat", "hard feat"] | None = None,
    imp: Range[int, 1] | None = None,
    character: Acting | None = None,
) -> None:
    """Put generic IMP toward a feat or an ability."""
    await visit.play(Spend(visit.acting(character), task, kind, imp))


@training.slash(
    task="Your plan's tasks if left out", xp="For simEXP: the XP to gain; 1,000 if left out"
)
async def forecast(
    visit: Visit,
    task: TaskName | None = None,
    kind: Kind | None = None,
    mentor: Anyone | None = None,
    xp: Range[int, 1] = 1000,
    character: Acting | None = None,
) -> None:
    """See when the next improvement will come, alone and with a mentor."""
    await visit.play(
        Forecast(visit.acting(character), task, kind, visit.anyone_or_none(mentor), xp)
    )


@gm.slash(
    name="The NPC's name",
    ranks=f"Their ranks in {MENTORING}",
    expertise="Their ranks, score or ECL in the subject",
    **_OPTIONS,
)
async def mentor(
    visit: Visit,
    name: str,
    task: Annotated[str, suggest(_subjects)],
    ranks: Range[int, 1, 200],
    expertise: Range[int, 1, 200] | None = None,
    kind: Literal["soft feat", "hard feat"] | None = None,
    take: Literal[10] | None = None,
) -> None:
    """Make an NPC who teaches one subject."""
    await visit.play(MakeMentor(name, task, ranks, kind, expertise, bool(take)))
