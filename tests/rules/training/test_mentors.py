import pytest

from rules.campaign.characters import SetStatus
from rules.engine import Refusal
from rules.training.actions.teaching import Teach


@pytest.fixture
def teague(school):
    skills = "Profession (Mentor) 3, Climb 4"
    return school.student("Teague", 5, skills=skills, feats="Dodge", scores={"wis": 12, "str": 12})


@pytest.mark.parametrize(("face", "share"), [(10, 12), (20, 32), (19, 21), (1, -8)])
def test_the_margin_is_added_with_twenty_as_thirty_and_one_as_minus_ten(
    school, teague, face, share
):
    lia = school.student(skills="Climb 2", classes="Wizard", scores={"str": 18})
    school.plan(lia, "Climb", mentor=teague)
    digest = school.advance(5, face, 1, 2)  # The mentor's check, their own work, then the student.
    assert school.imp(lia) == [max(0, 2 + 4 + share)]
    assert "Profession (Mentor) work: +2 training points" in digest


def test_one_roll_is_shared_and_a_failure_by_one_among_four_costs_each_one(school, teague):
    students = [school.student(name) for name in "ABCD"]
    for student in students:
        school.plan(student, "hard feat: Dodge", mentor=teague)
    school.advance(5, 5, 1, 3, 3, 3, 3)  # 5 + 3 ranks + 1 Wisdom against DC 10.
    assert [school.imp(each) for each in students] == [[2]] * 4


def test_the_dc_is_the_best_students_ranks_or_desired_score(school, teague):
    lia, max_ = school.student(skills="Climb 2"), school.student("Max")
    school.gm(Teach(teague, "Climb", lia, takes_ten=True))
    school.plan(max_, "Climb", mentor=teague)
    school.advance(5, 1, 1, 1)
    assert school.imp(lia) == school.imp(max_) == [1 + (14 - 2) // 2]
    school.gm(Teach(teague, "STR", lia, block=1, takes_ten=True))
    assert "Teague was not teaching it" in school.advance(5, 1, 5, 1)
    assert school.imp(lia)[-1] == 5 + 14 - 11


@pytest.mark.parametrize(
    ("student", "task", "why"),
    [
        ({"skills": "Climb 3"}, "Climb", "4 ranks in both Climb and Profession"),
        ({}, "Jump", "1 rank in both Jump"),
        ({}, "soft feat: Alertness", "does not have Alertness"),
        ({"scores": {"str": 12}}, "STR", "Strength 13 or more"),
        ({"level": 5}, "simEXP", "ECL above 5"),
        ({}, "work: Craft (bows)", "no mentor"),
    ],
)
def test_an_unqualified_mentor_is_refused(school, teague, student, task, why):
    with pytest.raises(Refusal, match=why):
        school.plan(school.student(**student), task, mentor=teague)


def test_a_mentor_needs_a_rank_in_mentoring(school):
    with pytest.raises(Refusal, match="no rank in Profession"):
        school.plan(
            school.student(), "hard feat: Dodge", mentor=school.student("Max", feats="Dodge")
        )


def test_qualification_is_checked_again_as_the_student_improves(school, teague):
    lia = school.student(skills="Climb 2")
    school.plan(lia, "Climb", mentor=teague)
    digest = school.advance(10, 20, 1, 1, 2)
    assert "went on alone: Teague needs 4 ranks" in digest
    assert (school.sheet(lia).ranks["Climb"], school.imp(lia)) == (3, [33 - 30 + 2])


def test_a_mentor_who_is_away_teaches_no_one(school, teague):
    lia = school.student()
    school.plan(lia, "Climb", mentor=teague)
    school.advance(5, 3, duty="travel", on_duty=frozenset({teague}))
    school.gm(SetStatus(teague, "paused"))
    school.advance(5, 3)
    assert school.imp(lia) == [6]


def test_a_roll_between_two_checks_goes_to_the_later_one(school, teague):
    lia = school.student(classes="Wizard")
    school.plan(lia, "Climb")
    school.advance(3)
    school.plan(lia, "Climb", mentor=teague)
    school.advance(2, 1)
    school.advance(5, 4, 1, 2)
    assert school.imp(lia) == [1 + 2 + 8]
