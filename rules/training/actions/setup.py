"""Setting up, and skills and feats that come from outside training."""

from typing import Annotated

from msgspec.structs import replace

from rules.campaign.admission import allow_setup
from rules.engine import Action, Character, Id, Name, Policy, Refusal, Report, Terms, Turn, Typed
from rules.text.icons import Icon
from rules.text.names import loose_key
from rules.text.refusal import require_range
from rules.text.words import plural
from rules.training import book, cards
from rules.training.bounds import ECL, MOST_FEATS, MOST_SKILLS, STARTING_AGE, RestHours, Score
from rules.training.catalogues import RACES, skill_called
from rules.training.reading import CLASS_NAMES, FEAT_NAMES, RACE_NAME, SkillRanks
from rules.training.sheet import TrainingSheet, require_six_scores
from rules.training.trainee import Trainee
from rules.values.describing import changes_section
from rules.values.settings import DAYS_IN_A_YEAR, Calendar


class TrainingSetUp(Action, frozen=True, tag="training.setup"):
    """Says who a character is. Doing so a second time needs a GM."""

    policy = Policy("player", "setups")
    icon = Icon.TRAINING

    character: Id
    race: Typed
    classes: Typed
    age: Annotated[int, STARTING_AGE.bounds]
    """In years, at level 1."""
    scores: dict[Name, Score]
    ecl: Annotated[int, ECL.bounds] | None = None
    """Effective character level, if it is not their level."""
    rest: RestHours = book.USUAL_REST
    eats: bool = True
    skills: Typed = ""
    feats: Typed = ""

    def validate(self) -> None:
        require_six_scores(self.scores)

    def run(self, turn: Turn) -> Report:
        who = turn.acting(self.character)
        old = TrainingSheet.opened(turn.books, who)
        trainee = _with_learning(self._profile(turn, who, old), self.skills, self.feats)
        changes = [changes_section(turn.books, old, trainee.sheet)] if old.classes else ()
        terms = Terms(cards.set_up_request(trainee, changes), (who.level,))
        if not old.classes:
            _allow_start(turn, trainee, terms, _excess_in_profile(trainee))
        elif trainee.sheet != old:
            turn.ask_gm("this is a second set-up", terms)
        trainee.put()
        for listing in (trainee.race, *trainee.classes()):
            turn.books.rely_on(listing)
        return cards.set_up(who, terms.card, trainee.sheet)

    def _profile(self, turn: Turn, who: Character, old: TrainingSheet) -> Trainee:
        books = turn.books
        race = RACES.get(books, RACE_NAME.read(books, self.race))
        for ability, name in book.ABILITIES.items():
            require_range(self.scores[ability], 1, race.maximum(ability), f"For this race, {name}")
        age = book.starting_age(self.age, who.level)
        is_as_old = old.classes and age == old.age
        sheet = replace(
            old,
            race=race.name,
            classes=CLASS_NAMES.read(books, self.classes),
            age_in_days=old.age_in_days if is_as_old else age * DAYS_IN_A_YEAR,
            scores=self.scores,
            level_adjustment=(self.ecl or who.level) - who.level,
            rest=self.rest,
            eats=self.eats,
            set_up=True,
            set_up_on=old.set_up_on if old.classes else books.get(Calendar).days,
        )
        return Trainee(books, who, sheet)


class Learn(Action, frozen=True, tag="training.learn"):
    """Records starting skills and feats and, later, those that a level or a class gives."""

    policy = Policy("player", "setups")
    icon = Icon.TRAINING

    character: Id
    skills: Typed = ""
    feats: Typed = ""

    def run(self, turn: Turn) -> Report:
        who = turn.acting(self.character)
        old = TrainingSheet.of(turn.books, who)
        trainee = _with_learning(Trainee(turn.books, who, old), self.skills, self.feats)
        new = trainee.sheet
        if new == old:
            raise Refusal("Name new ranks, such as Climb 4, Jump 2, or new feats.")
        changed = [name for name, ranks in new.ranks.items() if old.ranks.get(name) != ranks]
        old_ranks = {name: old.ranks.get(name, 0) for name in changed}
        request = cards.learning_request(who, old_ranks, new.ranks, new.feats[len(old.feats) :])
        terms = Terms(request, (old_ranks,))
        points = _points_gained(trainee, old_ranks)
        feats = len(new.feats) - len(old.feats)
        only_rises = all(new.ranks[name] > ranks for name, ranks in old_ranks.items())
        if only_rises and points <= old.skill_points and feats <= old.bonus_feats:
            turn.ask_gm_if_strict(terms, "levels")
        elif old.set_up_on == turn.books.get(Calendar).days:
            _allow_start(turn, trainee, terms)
        else:
            turn.ask_gm("this does not come from training or a level", terms, kind="levels")
        trainee.put(
            skill_points=max(0, old.skill_points - points),
            bonus_feats=max(0, old.bonus_feats - feats),
        )
        return cards.learnt(who, request, trainee.sheet)


def pay_level(trainee: Trainee) -> str:
    """Give the skill points and any bonus feat of the level just reached, to learn with later."""
    sheet, level = trainee.sheet, trainee.character.level
    points = book.skill_points_a_level(sheet.race, trainee.class_points(), sheet.scores["int"])
    feats = book.class_feats(level, sheet.classes) - book.class_feats(level - 1, sheet.classes)
    trainee.put(skill_points=sheet.skill_points + points, bonus_feats=sheet.bonus_feats + feats)
    return cards.to_spend(points, feats)


def _with_learning(trainee: Trainee, skills: str, feats: str) -> Trainee:
    books, sheet = trainee.books, trainee.sheet
    typed = SkillRanks(book.most_ranks(trainee.ecl)).read(books, skills)
    require_range(len(typed), 0, MOST_SKILLS, "The number of skills")  # Before each is respelt.
    ranks = sheet.ranks | {sheet.spelling_of(name): rank for name, rank in typed.items()}
    named = FEAT_NAMES.read(books, feats)
    new_feats = {loose_key(name): name for name in named if not sheet.has_feat(name)}
    sheet = replace(sheet, ranks=ranks, feats=(*sheet.feats, *new_feats.values()))
    require_range(len(sheet.ranks), 0, MOST_SKILLS, "The number of skills")
    require_range(len(sheet.feats), 0, MOST_FEATS, "The number of feats")
    return Trainee(books, trainee.character, sheet)


def _allow_start(turn: Turn, trainee: Trainee, terms: Terms, excess: str | None = None) -> None:
    """A claim to more than a starting character gets waits for a GM."""
    if why := excess or _excess_in_learning(trainee):
        turn.ask_gm(why, terms)
    allow_setup(turn, trainee.character, terms)


def _excess_in_profile(trainee: Trainee) -> str | None:
    """Say what race and level do not give, among classes, ECL and the time budget."""
    sheet, race = trainee.sheet, trainee.race
    if len(sheet.classes) > trainee.character.level:
        return "each class takes a level"
    if sheet.level_adjustment > 0:
        return "the ECL is above the level"
    if sheet.rest < (rest := book.rest_needed(race.name)):
        return f"this race needs {rest} hours of rest"
    if not sheet.eats:
        return "this race needs to eat"
    # Low scores cost less upkeep, and so buy hours.
    rolled = [score - race.bonus(ability) for ability, score in sheet.scores.items()]
    if min(rolled) < book.LOWEST_ROLLED_SCORE:
        return "a score is lower than dice can roll"
    return None


def _excess_in_learning(trainee: Trainee) -> str | None:
    """Say what class and level do not give, among all the skills and feats on a sheet."""
    sheet, level = trainee.sheet, trainee.character.level
    spent = [_points_spent(trainee, name, ranks) for name, ranks in sheet.ranks.items()]
    if max(spent, default=0) > book.most_points_in_a_skill(level):
        limit = f"level + {book.STARTING_ABOVE_LEVEL}"
        return f"starting ranks stop at {limit}, or half of that in a cross-class skill"
    class_points = trainee.class_points()
    points = book.starting_skill_points(level, sheet.race, class_points, sheet.scores["int"])
    if sum(spent) > points:
        return f"these ranks take {sum(spent):,} skill points, and class and level give {points:,}"
    if len(sheet.feats) > (feats := book.starting_feats(level, sheet.race, sheet.classes)):
        return f"race, class and level give {plural(feats, 'feat')}"
    return None


def _points_gained(trainee: Trainee, old_ranks: dict[str, int]) -> int:
    """Give what the rise from these ranks costs."""
    rises = {name: trainee.sheet.ranks[name] - ranks for name, ranks in old_ranks.items()}
    return sum(_points_spent(trainee, name, rise) for name, rise in rises.items() if rise > 0)


def _points_spent(trainee: Trainee, name: str, ranks: int) -> int:
    _, skill = skill_called(trainee.books, name)
    return book.skill_points_in(ranks, class_skill=trainee.is_class_skill(name, skill))
