"""Skills, classes and races."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from rules.economy.catalogue import Catalogue, Listing
from rules.engine import Books, Name, Refusal
from rules.text.names import loose_key, read_name
from rules.text.words import plural, signed
from rules.training.book import ABILITIES, MENTORING, WORK, racial_maximum
from rules.values.fields import Field, choice, number, switch
from rules.values.readers import Names

LOWEST_RACIAL_BONUS = -10
HIGHEST_RACIAL_BONUS = 30
LARGEST_DIE = 20
MOST_CLASS_SKILLS = 200

Die = Annotated[int, Meta(ge=1, le=LARGEST_DIE)]
RacialBonus = Annotated[int, Meta(ge=LOWEST_RACIAL_BONUS, le=HIGHEST_RACIAL_BONUS)]

WITH_SPECIALITIES = (*WORK, "Perform", "Speak Language")
_SPECIALISED = re.compile(r"(?P<skill>[^(:]+?) ?(?:\((?P<bracketed>.+)\)|: ?(?P<after>.+))")
_UNBRACKETED = re.compile(
    rf"(?P<skill>{'|'.join(WITH_SPECIALITIES)})[ /‐-―-]+(?P<after>\w.*)", re.IGNORECASE
)


class Skill(Listing, frozen=True, tag="training.skill"):
    """A skill that can be trained."""

    ability: Literal["str", "dex", "con", "int", "wis", "cha", "none"]
    """Its key ability, whose modifier is added to learning checks."""
    trained_only: bool = False

    @property
    def in_words(self) -> Mapping[str, str]:
        return {"ability": f"Uses {ABILITIES.get(self.ability, 'no ability score')}"}


class CharacterClass(Listing, frozen=True, tag="training.class"):
    """A class, which gives the dice for learning checks."""

    hit_die: Die
    """Rolled for hard feats."""
    skill_points: Die
    """Its base points a level, which is the die for skills and soft feats."""
    class_skills: Annotated[tuple[Name, ...], Meta(max_length=MOST_CLASS_SKILLS)] = ()
    """Any other skill is cross-class."""

    @property
    def in_words(self) -> Mapping[str, str]:
        skills = ", ".join(self.class_skills)
        return {
            "hit_die": f"d{self.hit_die} for hit points",
            "skill_points": f"{plural(self.skill_points, 'skill point')} a level",
            "class_skills": skills and f"Class skills: {skills}",
        }

    def has_skill(self, name: str, skill: Skill) -> bool:
        """A class can list one speciality by its name, or all of them by the skill's."""
        listed = _loose_keys(self.class_skills)
        return loose_key(name) in listed or loose_key(skill.name) in listed


class Race(Listing, frozen=True, tag="training.race"):
    """A race. Each bonus moves the highest score that training can reach."""

    strength: RacialBonus = 0
    dexterity: RacialBonus = 0
    constitution: RacialBonus = 0
    intelligence: RacialBonus = 0
    wisdom: RacialBonus = 0
    charisma: RacialBonus = 0

    @property
    def in_words(self) -> Mapping[str, str]:
        changed = filter(self.bonus, ABILITIES)
        return {each: f"{signed(self.bonus(each))} {ABILITIES[each]}" for each in changed}

    def bonus(self, ability: str) -> int:
        return int(getattr(self, ABILITIES[ability].lower()))

    def maximum(self, ability: str) -> int:
        return racial_maximum(self.bonus(ability))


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
    "a class, its dice and its skills",
    CharacterClass,
    (
        number("hit_die", "Its hit die's sides", 1, LARGEST_DIE),
        number("skill_points", "Its base skill points a level", 1, LARGEST_DIE),
        Field("class_skills", "Its class skills, with commas", Names(MOST_CLASS_SKILLS)),
    ),
)
RACES = Catalogue(
    "race",
    "a race and its ability bonuses",
    Race,
    tuple(
        number(short, f"{name} bonus", LOWEST_RACIAL_BONUS, HIGHEST_RACIAL_BONUS, name.lower())
        for short, name in ABILITIES.items()
    ),
)


def find_skill(books: Books, text: str) -> tuple[str, Skill] | None:
    """Give a skill's proper name and its row. Each speciality is a skill of its own."""
    if row := SKILLS.find(books, text):
        return row.name, row
    if speciality := _find_speciality(books, text):
        return speciality
    row = SKILLS.meant_by(books, text)  # Last, since no name on a sheet needs it.
    return (row.name, row) if row else None


def _find_speciality(books: Books, text: str) -> tuple[str, Skill] | None:
    if loose_key(text) == loose_key(MENTORING):
        return MENTORING, SKILLS.get(books, "Profession")
    plain = " ".join(unicodedata.normalize("NFKC", text).split())
    found = _SPECIALISED.fullmatch(plain) or _UNBRACKETED.fullmatch(plain)
    if not found:
        return None
    speciality = (found["after"] or found["bracketed"]).strip()
    if row := SKILLS.find(books, f"{found['skill']} ({speciality})"):
        return row.name, row
    row = SKILLS.find(books, found["skill"])
    if row is None or row.name not in WITH_SPECIALITIES:
        return None
    return read_name(f"{row.name} ({speciality.lower()})"), row


def skill_called(books: Books, text: str) -> tuple[str, Skill]:
    name, row = find_skill(books, text) or (text, SKILLS.get(books, text))
    if name in WORK:
        raise Refusal("Name the speciality, as in Profession (sailor) or Craft (armour).")
    return name, row


@lru_cache(maxsize=256)
def _loose_keys(class_skills: tuple[str, ...]) -> frozenset[str]:
    """A menu of every skill asks for the same class's list once for each."""
    return frozenset(map(loose_key, class_skills))
