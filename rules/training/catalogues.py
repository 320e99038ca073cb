"""Skills, classes and races."""

import re

from rules.core import Books, Refusal
from rules.core.catalogue import Catalogue, Listing
from rules.core.fields import choice, names, number, switch
from rules.core.words import match_key, read_name

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
NATURAL_MAXIMUM = 18
WORK = ("Craft", "Profession")
MENTORING = "Profession (Mentor)"

_SPECIALISED = re.compile(r"(?P<skill>[^(:]+?) ?(?:\((?P<bracketed>.+)\)|: ?(?P<after>.+))")


class Skill(Listing, frozen=True, tag="training.skill"):
    ability: str
    trained_only: bool = False


class CharacterClass(Listing, frozen=True, tag="training.class"):
    hit_die: int
    skill_points: int
    class_skills: tuple[str, ...] = ()


class Race(Listing, frozen=True, tag="training.race"):
    strength: int = 0
    dexterity: int = 0
    constitution: int = 0
    intelligence: int = 0
    wisdom: int = 0
    charisma: int = 0

    def maximum(self, ability: str) -> int:
        return NATURAL_MAXIMUM + int(getattr(self, ABILITIES[ability].lower()))


SKILLS = Catalogue(
    "skill",
    "a skill to train",
    Skill,
    (
        choice("ability", "Its key ability, such as dex, or none", *ABILITIES, "none"),
        switch("trained_only", "Yes if it cannot be used untrained"),
    ),
)
CLASSES = Catalogue(
    "class",
    "a character class",
    CharacterClass,
    (
        number("hit_die", "Its hit die's sides", 1, 20),
        number("skill_points", "Its base skill points a level", 1, 20),
        names("class_skills", "Its class skills, with commas", 200),
    ),
)
RACES = Catalogue(
    "race",
    "a race",
    Race,
    tuple(
        number(short, f"{name} bonus", -10, 30, name.lower()) for short, name in ABILITIES.items()
    ),
)


def find_skill(books: Books, text: str) -> tuple[str, Skill] | None:
    """Give a skill's proper name and its row. Each speciality is a skill of its own."""
    if row := SKILLS.find(books, text):
        return row.name, row
    found = _SPECIALISED.fullmatch(" ".join(text.split()))
    if not found:
        return None
    speciality = (found["bracketed"] or found["after"]).strip()
    if row := SKILLS.find(books, f"{found['skill']} ({speciality})"):
        return row.name, row
    if (row := SKILLS.find(books, found["skill"])) and row.name in (
        *WORK,
        "Perform",
        "Speak Language",
    ):
        name = f"{row.name} ({speciality.lower()})"
        return MENTORING if match_key(name) == match_key(MENTORING) else read_name(name), row
    return None


def skill_called(books: Books, text: str) -> tuple[str, Skill]:
    name, row = find_skill(books, text) or (text, SKILLS.get(books, text))
    if name in WORK:
        raise Refusal("Name the speciality, as in Profession (sailor) or Craft (armour).")
    return name, row


def find_ability(text: str) -> str | None:
    return next(
        (short for short, name in ABILITIES.items() if match_key(text) in (short, name.lower())),
        None,
    )
