"""What the 3.5 SRD gives a starting character. A claim to more than this waits for a GM."""

from rules.engine import Books, Character
from rules.text.words import plural
from rules.training.catalogues import ABILITIES, CLASSES, RACES, skill_called
from rules.training.courses import is_class_skill
from rules.training.sheet import TrainingSheet

STARTING_ABOVE_LEVEL = 3
"""The first level counts four times, for ranks and for skill points."""
LOWEST_ROLLED_SCORE = 3
LEVELS_PER_FEAT = 3
CROSS_CLASS_COST = 2
USUAL_REST = 8
SHORTER_REST = {"Elf": 4}

_FIGHTERS_FEATS = (1, *range(2, 21, 2))
# The levels at which a class gives a feat. A GM's own class is allowed as many as a fighter.
_BONUS_FEATS: dict[str, tuple[int, ...]] = {
    "Barbarian": (),
    "Bard": (),
    "Cleric": (1,),
    "Druid": (),
    "Fighter": _FIGHTERS_FEATS,
    "Monk": (1, 1, 2, 6),
    "Paladin": (),
    "Ranger": (1, 2, 3, 6, 11),
    "Rogue": (10, 13, 16, 19),
    "Sorcerer": (),
    "Wizard": (1, 5, 10, 15, 20),
}


def excess_in_profile(books: Books, who: Character, sheet: TrainingSheet) -> str | None:
    """Say what race and level do not give, among classes, ECL and the time budget."""
    race = RACES.get(books, sheet.race)
    rest = SHORTER_REST.get(race.name, USUAL_REST)
    if len(sheet.classes) > who.level:
        return "each class takes a level"
    if sheet.level_adjustment > 0:
        return "the ECL is above the level"
    if sheet.rest < rest:
        return f"this race needs {rest} hours of rest"
    if not sheet.eats:
        return "this race needs to eat"
    # Low scores cost less upkeep, and so buy hours.
    if any(sheet.scores[each] < LOWEST_ROLLED_SCORE + race.bonus(each) for each in ABILITIES):
        return "a score is lower than dice can roll"
    return None


def excess_in_learning(books: Books, who: Character, sheet: TrainingSheet) -> str | None:
    """Say what class and level do not give, among all the skills and feats on a sheet."""
    most_in_one = who.level + STARTING_ABOVE_LEVEL
    if max(sheet.ranks.values(), default=0) > most_in_one:
        return "starting ranks stop at level + 3"
    spent = _points_spent(books, sheet)
    if max(spent, default=0) > most_in_one:
        return "starting ranks in a cross-class skill stop at half of level + 3"
    points = _points_a_level(books, sheet) * most_in_one
    if sum(spent) > points:
        return f"these ranks take {sum(spent):,} skill points, and class and level give {points:,}"
    feats = _most_feats(who, sheet)
    if len(sheet.feats) > feats:
        return f"race, class and level give {plural(feats, 'feat')}"
    return None


def _points_spent(books: Books, sheet: TrainingSheet) -> list[int]:
    classes = [CLASSES.get(books, name) for name in sheet.classes]
    spent = []
    for name, ranks in sheet.ranks.items():
        _, skill = skill_called(books, name)
        cost = 1 if is_class_skill(classes, name, skill) else CROSS_CLASS_COST
        spent.append(cost * ranks)
    return spent


def _points_a_level(books: Books, sheet: TrainingSheet) -> int:
    """The sheet does not say how levels are shared among classes, so take the best for all."""
    best = max(CLASSES.get(books, name).skill_points for name in sheet.classes)
    return max(1, best + sheet.modifier("int")) + _human_bonus(sheet)


def _most_feats(who: Character, sheet: TrainingSheet) -> int:
    most_in_one_class = max(1, who.level - len(sheet.classes) + 1)
    feats = 1 + who.level // LEVELS_PER_FEAT + _human_bonus(sheet)
    for name in sheet.classes:
        levels = _BONUS_FEATS.get(name, _FIGHTERS_FEATS)
        feats += sum(level <= most_in_one_class for level in levels)
    return feats


def _human_bonus(sheet: TrainingSheet) -> int:
    """Humans have one more feat, and one more skill point a level."""
    return int(sheet.race == "Human")
