"""/training, and /gm mentor"""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import Range, rename

from cogs.dispatch import Context, GmCog, GroupCog, slash
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import (
    AnyCharacter,
    OwnCharacter,
    character_in_options,
    suggest,
    suggest_catalogue_rows,
)
from rules.campaign.sheets import system_sheet
from rules.text.lists import is_none
from rules.training.bounds import (
    HOURS_IN_A_DAY,
    MOST_BLOCKS,
    MOST_IMP,
    MOST_NPC_RANKS,
    OLDEST_AT_SET_UP,
    TOP_ECL,
    TOP_SCORE,
)
from rules.training.catalogues import ABILITIES, CLASSES, MENTORING, RACES, SKILLS, WORK
from rules.training.forecast import Forecast
from rules.training.planning import Plan, Spend
from rules.training.setup import Learn, SetUp
from rules.training.sheet import Kind, TrainingSheet
from rules.training.teaching import MakeMentor, Teach

_OPTIONS = {
    "task": "A skill, such as Climb or Craft (armour); an ability; simEXP; a feat; or a duty",
    "kind": "Needed for a feat, work or a duty. A hard feat affects combat",
    "block": "Which block of the day; a free one if left out",
    "mentor": "Who teaches it, or none",
    "skills": "With their ranks, such as Climb 4, Craft (armour) 2",
    "feats": "Such as Dodge, Alertness",
    "take": "Take 10 on mentor checks instead of rolling",
}

# A Craft or a Profession needs a speciality. These show how to write one.
_WORK_EXAMPLES = ("Craft (armour)", "Craft (weapons)", "Profession (sailor)")


def _subjects(scope: Scope) -> Iterable[str]:
    skills = (row.name for row in SKILLS.rows(scope.books) if row.name not in WORK)
    return [*ABILITIES.values(), "simEXP", *skills, *_WORK_EXAMPLES, MENTORING]


def _tasks(scope: Scope) -> Iterable[str]:
    sheet = TrainingSheet.opened(scope.books, character_in_options(scope))
    begun = [each.task.subject for each in sheet.progress.values() if each.task.is_feat]
    return [*begun, *sheet.ranks, *_subjects(scope), "none"]


TaskName = Annotated[str, suggest(_tasks)]
ClassName = Annotated[str, suggest_catalogue_rows(CLASSES)]
Score = Range[int, 1, TOP_SCORE]


class TrainingCog(
    GroupCog, group_name="training", group_description="Training by time budget, for the 3.5 SRD"
):
    """A player's time budget, plan and teaching."""

    system = "training"
    shared_options = _OPTIONS

    @slash(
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
        self,
        ctx: Context,
        race: Annotated[str, suggest_catalogue_rows(RACES)],
        classes: ClassName,
        age: Range[int, 0, OLDEST_AT_SET_UP],
        strength: Score,
        dexterity: Score,
        constitution: Score,
        intelligence: Score,
        wisdom: Score,
        charisma: Score,
        ecl: Range[int, 1, TOP_ECL] | None = None,
        rest: Range[int, 0, HOURS_IN_A_DAY] = 8,
        eats: bool = True,
        skills: str = "",
        feats: str = "",
        character: OwnCharacter | None = None,
    ) -> None:
        """Set race, class, age and ability scores, and see the time budget."""
        figures = (strength, dexterity, constitution, intelligence, wisdom, charisma)
        scores = dict(zip(ABILITIES, figures, strict=True))
        who = ctx.own_character_id(character)
        await ctx.play(SetUp(who, race, classes, age, scores, ecl, rest, eats, skills, feats))

    @slash()
    async def learn(
        self, ctx: Context, skills: str = "", feats: str = "", character: OwnCharacter | None = None
    ) -> None:
        """Record starting skills and feats, or those from a level or a class."""
        await ctx.play(Learn(ctx.own_character_id(character), skills, feats))

    @slash()
    async def show(self, ctx: Context, character: OwnCharacter | None = None) -> None:
        """Show the time budget, the plan and its progress."""
        await ctx.show(system_sheet(ctx.books, ctx.own_character(character), "training"))

    @slash(by_class="Whose die to roll; your best if left out", until="Stop at this rank or score")
    @rename(by_class="class")
    async def plan(
        self,
        ctx: Context,
        task: TaskName,
        kind: Kind | None = None,
        block: Range[int, 1, MOST_BLOCKS] | None = None,
        mentor: AnyCharacter | None = None,
        by_class: ClassName | None = None,
        until: Range[int, 1, 2000] | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Give a block of each day to a task, or to none."""
        who = ctx.own_character_id(character)
        alone = is_none(mentor or "")
        teacher = None if alone else ctx.optional_character_id(mentor)
        await ctx.play(Plan(who, task, kind, block, teacher, by_class, until, alone))

    @slash(task="A skill, a feat of yours, an ability or simEXP", student="Someone to invite")
    async def teach(
        self,
        ctx: Context,
        task: TaskName,
        student: AnyCharacter | None = None,
        kind: Literal["soft feat", "hard feat"] | None = None,
        block: Range[int, 1, MOST_BLOCKS] | None = None,
        take: Literal[10] | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Give a block of each day to teaching one subject."""
        teacher = ctx.own_character_id(character)
        invited = ctx.optional_character_id(student)
        await ctx.play(Teach(teacher, task, invited, block, bool(take), kind))

    @slash(task="An ability, or a feat's name", imp="As many as it needs if left out")
    async def spend(
        self,
        ctx: Context,
        task: TaskName,
        kind: Literal["soft feat", "hard feat"] | None = None,
        imp: Range[int, 1, MOST_IMP] | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Put generic IMP toward a feat or an ability."""
        await ctx.play(Spend(ctx.own_character_id(character), task, kind, imp))

    @slash(task="Your plan's tasks if left out", xp="For simEXP: the XP to gain; 1,000 if left out")
    async def forecast(
        self,
        ctx: Context,
        task: TaskName | None = None,
        kind: Kind | None = None,
        mentor: AnyCharacter | None = None,
        xp: Range[int, 1] = 1000,
        character: OwnCharacter | None = None,
    ) -> None:
        """See when the next improvement will come, alone and with a mentor."""
        who = ctx.own_character_id(character)
        teacher = ctx.optional_character_id(mentor)
        await ctx.play(Forecast(who, task, kind, teacher, xp))


class MentorCog(GmCog):
    """The GM's NPC teachers."""

    @slash(
        name="The NPC's name",
        ranks=f"Their ranks in {MENTORING}",
        expertise="Their ranks, score or ECL in the subject",
        **_OPTIONS,
    )
    async def mentor(
        self,
        ctx: Context,
        name: str,
        task: Annotated[str, suggest(_subjects)],
        ranks: Range[int, 1, MOST_NPC_RANKS],
        expertise: Range[int, 1, MOST_NPC_RANKS] | None = None,
        kind: Literal["soft feat", "hard feat"] | None = None,
        take: Literal[10] | None = None,
    ) -> None:
        """Make an NPC who teaches one subject."""
        await ctx.play(MakeMentor(name, task, ranks, kind, expertise, bool(take)))
