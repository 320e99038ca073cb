"""Version 2 stored an Occupation's choices as their labels, and its skills in two lists."""

import json

import pytest

from data.formats.upgrades import read_action
from rules.wealth.profession.occupation import RollOccupation
from rules.wealth.sheet import Occupation, WealthSheet


@pytest.mark.parametrize(
    "feat", ["Alertness (+2 to two skills)", "A feat that gives +2 to two skills"]
)
def test_a_set_up_that_was_waiting_keeps_its_occupation(desk, feat):
    mara = desk.character("Mara", player=1)
    desk.dice.load(2)
    desk.play(1, RollOccupation(mara))
    choices = {
        "is": "wealth.choose_occupation",
        "character": mara,
        "two_skill_feat": feat,
        "feat": [feat],
        "early_skills": ["Drive"],
        "late_skills": ["Swim"],
        "profession": ["Profession −3"],
        "final": True,
    }
    stored = {"is": "wealth.setup", "character": mara, "ranks": "4", "occupation": choices}
    desk.play(1, read_action(json.dumps(stored), 2))
    chosen = desk.books.get(Occupation, mara)
    assert (chosen.feat, chosen.skills, chosen.profession) == (feat, ("Drive", "Swim"), -3)
    assert desk.books.get(WealthSheet, mara).set_up
