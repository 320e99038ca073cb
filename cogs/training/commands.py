"""/training, and /gm mentor"""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import rename

from cogs.dispatch import Context, GmCog, GroupCog, slash
from cogs.dispatch.scope import Scope
from cogs.options.reading import read_by
from cogs.options.suggestions import (
    AnyCharacter,
    character_in_options,
    character_slash,
    rows_found,
    suggest_catalogue_rows,
    suggest_found,
)
from cogs.panel.reading import show_sheet
from cogs.training.pages.tasks import ABILITY_TASKS
from rules.text.lists import is_none
from rules.training import bounds
from rules.training.actions.forecast import USUAL_XP, Forecast
from rules.training.actions.planning import PlanBlock, SpendImp
from rules.training.actions.setup import Learn, TrainingSetUp
from rules.training.actions.teaching import MakeMentor, Teach
from rules.training.book import ABILITIES, MENTORING, USUAL_REST, WORK
from rules.training.catalogues import CLASSES, RACES, SKILLS
from rules.training.sheet import FeatKind, TaskKind, TrainingSheet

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


def _subjects(scope: Scope, typed: str) -> Iterable[str]:
    abilities = [task.as_typed for task in ABILITY_TASKS]
    skills = [name for name in rows_found(scope, SKILLS, typed) if name not in WORK]
    return [*abilities, *sorted({*skills, MENTORING}), *_WORK_EXAMPLES]


def _tasks(scope: Scope, typed: str) -> Iterable[str]:
    sheet = TrainingSheet.opened(scope.books, character_in_options(scope))
    begun = [each.task.subject for each in sheet.progress.values() if each.task.is_feat]
    return [*begun, *sheet.ranks, *_subjects(scope, typed), "none"]


TaskName = Annotated[str, suggest_found(_tasks)]
ClassName = Annotated[str, suggest_catalogue_rows(CLASSES)]
Block = Annotated[int, read_by(bounds.BLOCK)]


class TrainingCog(
    GroupCog, group_name="training", group_description="Training by time budget, for the 3.5 SRD"
):
    """A player's time budget, plan and teaching."""

    system = "training"
    shared_options = _OPTIONS

    @character_slash(
        race="Such as Elf",
        classes="Such as Rogue, or Fighter, Wizard",
        age="Age at level 1; each further level adds a year",
        ecl="Effective character level, if not your level",
        rest=f"Hours of rest needed each day; {USUAL_REST} if left out",
        eats="Whether you need to eat",
        **{name.lower(): f"{name} score" for name in ABILITIES.values()},
    )
    @rename(classes="class", **{name.lower(): short for short, name in ABILITIES.items()})
    async def setup(
        self,
        ctx: Context,
        race: Annotated[str, suggest_catalogue_rows(RACES)],
        classes: ClassName,
        age: Annotated[int, read_by(bounds.STARTING_AGE)],
        strength: Annotated[int, read_by(bounds.SCORES["str"])],
        dexterity: Annotated[int, read_by(bounds.SCORES["dex"])],
        constitution: Annotated[int, read_by(bounds.SCORES["con"])],
        intelligence: Annotated[int, read_by(bounds.SCORES["int"])],
        wisdom: Annotated[int, read_by(bounds.SCORES["wis"])],
        charisma: Annotated[int, read_by(bounds.SCORES["cha"])],
        ecl: Annotated[int, read_by(bounds.ECL)] | None = None,
        rest: Annotated[int, read_by(bounds.REST)] = USUAL_REST,
        eats: bool = True,
        skills: str = "",
        feats: str = "",
    ) -> None:
        """Set race, class, age and ability scores, and see the time budget."""
        figures = (strength, dexterity, constitution, intelligence, wisdom, charisma)
        scores = dict(zip(ABILITIES, figures, strict=True))
        set_up = TrainingSetUp(
            ctx.character.id, race, classes, age, scores, ecl, rest, eats, skills, feats
        )
        await ctx.play(set_up)

    @character_slash()
    async def learn(self, ctx: Context, skills: str = "", feats: str = "") -> None:
        """Record starting skills and feats, or those from a level or a class."""
        await ctx.play(Learn(ctx.character.id, skills, feats))

    @character_slash()
    async def show(self, ctx: Context) -> None:
        """Show the time budget, the plan and its progress."""
        await show_sheet(ctx, "training")

    @character_slash(
        by_class="Whose die to roll; your best if left out", until="Stop at this rank or score"
    )
    @rename(by_class="class")
    async def plan(
        self,
        ctx: Context,
        task: TaskName,
        kind: TaskKind | None = None,
        block: Block | None = None,
        mentor: AnyCharacter | None = None,
        by_class: ClassName | None = None,
        until: Annotated[int, read_by(bounds.GOAL)] | None = None,
    ) -> None:
        """Give a block of each day to a task, or to none."""
        alone = is_none(mentor or "")
        teacher = None if alone else ctx.optional_character_id(mentor)
        await ctx.play(
            PlanBlock(ctx.character.id, task, kind, block, teacher, by_class, until, alone)
        )

    @character_slash(
        task="A skill, a feat of yours, an ability or simEXP", student="Someone to invite"
    )
    async def teach(
        self,
        ctx: Context,
        task: TaskName,
        student: AnyCharacter | None = None,
        kind: FeatKind | None = None,
        block: Block | None = None,
        take: Literal[10] | None = None,
    ) -> None:
        """Give a block of each day to teaching one subject."""
        invited = ctx.optional_character_id(student)
        await ctx.play(Teach(ctx.character.id, task, invited, block, bool(take), kind))

    @character_slash(task="An ability, or a feat's name", imp="As many as it needs if left out")
    async def spend(
        self,
        ctx: Context,
        task: TaskName,
        kind: FeatKind | None = None,
        imp: Annotated[int, read_by(bounds.IMP_TO_SPEND)] | None = None,
    ) -> None:
        """Put generic IMP toward a feat or an ability."""
        await ctx.play(SpendImp(ctx.character.id, task, kind, imp))

    @character_slash(
        task="Your plan's tasks if left out", xp="For simEXP: the XP to gain; 1,000 if left out"
    )
    async def forecast(
        self,
        ctx: Context,
        task: TaskName | None = None,
        kind: TaskKind | None = None,
        mentor: AnyCharacter | None = None,
        xp: Annotated[int, read_by(bounds.XP_FORECAST)] = USUAL_XP,
    ) -> None:
        """See when the next improvement will come, alone and with a mentor."""
        teacher = ctx.optional_character_id(mentor)
        await ctx.play(Forecast(ctx.character.id, task, kind, teacher, xp))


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
        task: Annotated[str, suggest_found(_subjects)],
        ranks: Annotated[int, read_by(bounds.NPC_RANKS)],
        expertise: Annotated[int, read_by(bounds.NPC_EXPERTISE)] | None = None,
        kind: FeatKind | None = None,
        take: Literal[10] | None = None,
    ) -> None:
        """Make an NPC who teaches one subject."""
        await ctx.play(MakeMentor(name, task, ranks, kind, expertise, bool(take)))
