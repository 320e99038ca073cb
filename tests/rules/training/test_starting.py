"""What a starting character may claim, loosely typed names, and what a mentor's card tells."""

import pytest

from rules.campaign.characters import GainLevel
from rules.engine import Character, Refusal
from rules.training.actions.planning import PlanBlock
from rules.training.actions.setup import Learn, TrainingSetUp
from rules.training.actions.teaching import Teach
from rules.training.book import ABILITIES, WORK
from rules.training.catalogues import SKILLS
from rules.training.sheet import TrainingSheet
from rules.values.settings import Calendar

TENS = dict.fromkeys(ABILITIES, 10)
ROGUES_SKILLS = (
    *("Appraise", "Balance", "Bluff", "Climb", "Diplomacy", "Disguise", "Forgery", "Hide"),
    *("Intimidate", "Jump", "Listen", "Search", "Spot", "Swim", "Tumble"),
)


def set_up(school, race="Human", classes="Fighter", scores=TENS, **options):
    lia = school.character("Lia", player=1)
    return lia, school.play(1, TrainingSetUp(lia, race, classes, 20, scores, **options))


@pytest.mark.parametrize(
    "options",
    [
        {"skills": "Climb 4, Jump 4, Hide 2", "feats": "Dodge, Cleave, Power Attack"},
        {"race": "Elf", "rest": 4},
        {"rest": 10, "ecl": 1},
    ],
)
def test_an_ordinary_start_is_free(school, options):
    assert set_up(school, **options)[1].entry


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"classes": "Fighter, Rogue"}, "each class takes a level"),
        ({"ecl": 200}, "ECL is above"),
        ({"rest": 4}, "8 hours"),
        ({"race": "Elf", "rest": 0}, "4 hours"),
        ({"eats": False}, "needs to eat"),
        ({"scores": TENS | {"cha": 2}}, "lower than dice"),
        ({"skills": "Hide 3"}, "cross-class"),
        (
            {"skills": "Climb 4, Jump 4, Hide 2, Swim 1"},
            "13 skill points, and class and level give 12",
        ),
        ({"race": "Elf", "classes": "Rogue", "feats": "Dodge, Run"}, "give 1 feat"),
    ],
)
def test_more_waits_for_a_gm(school, options, why):
    _, asked = set_up(school, **options)
    assert asked.needs_gm
    assert why in asked
    assert school.press(asked, "Approve").entry


def test_skills_learnt_one_by_one_add_up(school):
    lia, _ = set_up(school, classes="Rogue")
    skills = [row.name for row in SKILLS.rows(school.books) if row.name not in WORK]
    assert school.play(1, Learn(lia, "; ".join(f"{name} 4" for name in skills))).needs_gm
    for name in skills:
        school.play(1, Learn(lia, f"{name} 4"))
    assert sum(school.sheet(lia).ranks.values()) == (8 + 1) * 4


@pytest.mark.parametrize("level_first", [True, False])
def test_a_level_on_the_day_of_set_up_gives_its_points_once(school, level_first):
    """A human Rogue with Intelligence 18 has 13 points a level, and four times that at first."""
    lia, _ = set_up(school, classes="Rogue", scores=TENS | {"int": 18})
    if level_first:
        school.gm(GainLevel(lia, 2, {}))
    assert learn_all_that_is_free(school, lia) == (65 if level_first else 52)
    if not level_first:
        school.gm(GainLevel(lia, 2, {}))
    assert learn_all_that_is_free(school, lia) == 65
    school.put(Calendar(days=1, days_this_cycle=1))
    assert learn_all_that_is_free(school, lia) == 65


def test_a_start_at_level_7_has_that_levels_points_for_a_day(school):
    lia = school.character("Lia", 7, 1)
    school.gm(TrainingSetUp(lia, "Human", "Rogue", 20, TENS))
    assert learn_all_that_is_free(school, lia) == (8 + 1) * (7 + 3)


def learn_all_that_is_free(school, student):
    """Raise a Rogue's class skills a rank at a time until a GM is needed, and count the ranks."""
    while True:
        ranks = school.books.find(TrainingSheet, student).ranks
        skill = min(ROGUES_SKILLS, key=lambda name: ranks.get(name, 0))
        if school.play(1, Learn(student, f"{skill} {ranks.get(skill, 0) + 1}")).needs_gm:
            return sum(ranks.values())


def test_feats_and_specialities_keep_one_spelling(school):
    lia = school.student(skills="Craft (bow-making) 2, Profession Mentor 1", feats="Power Attack")
    school.gm(Learn(lia, "craft – bowmaking 3", "PowerAttack"))
    assert school.sheet(lia).ranks == {"Craft (bow-making)": 3, "Profession (Mentor)": 1}
    assert school.sheet(lia).feats == ("Power Attack",)
    school.plan(lia, "Blind-Fight", kind="hard feat")
    assert "Blind-Fight (combat feat)" in school.plan(lia, "blind fight", by_class="Rogue.")
    assert "Practice for XP" in school.plan(lia, "sim exp")


@pytest.mark.parametrize("kind", [None, "skill"])
def test_a_skill_is_planned_under_its_listed_name(school, kind):
    lia = school.student()
    school.plan(lia, "open locks", kind=kind)
    assert school.sheet(lia).plan[0].subject == "Open Lock"
    with pytest.raises(Refusal, match="Name the speciality"):
        school.plan(lia, "crafts", kind=kind)


@pytest.fixture
def pair(school):
    lia = school.student(skills="Climb 3, Jump 7")
    max_ = school.student("Max", skills="Climb 4, Jump 4, Profession (Mentor) 4")
    for person, character in enumerate((lia, max_), start=1):
        school.put(school.books.find(Character, character), player=person)
    return lia, max_


def public_text(played):
    report = played.report
    lines = [line for each in report.sections if not each.private for line in each.lines]
    return "\n".join([report.title, *report.lines, *lines])


def test_an_invitation_keeps_the_others_figures_private(school, pair):
    lia, max_ = pair
    school.plan(lia, "Hide")
    assert "Hide" not in public_text(school.play(2, Teach(max_, "Climb", lia)))
    invited = school.play(2, Teach(max_, "Jump", lia))
    with pytest.raises(Refusal, match=r"^Lia cannot learn Jump from this mentor\.$"):
        school.press(invited, "Accept", by=1)


def test_a_hidden_mentor_is_not_named(school, pair):
    lia, max_ = pair
    school.put(school.books.find(Character, max_), hidden=True, npc=True, player=None)
    enrolled = school.plan(lia, "Climb", mentor=max_)
    assert enrolled.report.title == "Someone teaches Lia"
    assert "Climb with someone" in school.play(1, PlanBlock(lia, "Climb"))
