import pytest

from rules.engine import Refusal
from rules.ledger.undo.action import Undo
from rules.values.settings import Calendar


def test_downtime_passes_for_mentor_and_student_together_and_for_no_one_else(school):
    skills = "Profession (Mentor) 3, Climb 4"
    teague = school.student("Teague", 5, skills=skills, scores={"wis": 12, "str": 12})
    lia = school.student(skills="Climb 2", classes="Wizard", scores={"str": 18})
    away = school.student("Max")
    school.plan(lia, "Climb", mentor=teague)
    school.plan(away, "Climb")
    before = [school.sheet(each) for each in (teague, lia, away)]
    school.dice.load(10, 1, 2)  # The mentor's check, their own work, then the student.
    awarded = school.award(lia, teague, days="5")
    assert school.imp(lia) == [2 + 4 + 12]
    assert school.sheet(away) == before[2]
    assert school.books.get(Calendar) == Calendar()
    school.press(school.gm(Undo(awarded.entry)), "Undo")
    assert [school.sheet(each) for each in (teague, lia, away)] == before


def test_someone_who_does_not_train_is_skipped(school):
    awarded = school.award(school.student(), school.character("Dex"), days="3")
    assert "3 days of downtime" in awarded
    assert "Dex has no Training sheet" in awarded


def test_downtime_is_bounded_as_passing_days_are(school, monkeypatch):
    students = [school.student(name) for name in "AB"]
    with pytest.raises(Refusal, match="3,600"):
        school.award(*students, days="3601")
    monkeypatch.setattr("rules.features.time.MOST_CHARACTER_DAYS", 19)
    with pytest.raises(Refusal, match="too many days"):
        school.award(*students, days="10")
