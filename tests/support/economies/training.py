"""Training, counted in ranks, feats and effective levels."""

from rules.campaign.awards import GiveAward
from rules.training.actions.forecast import Forecast
from rules.training.actions.planning import PlanBlock, SpendImp
from rules.training.actions.setup import Learn, TrainingSetUp
from rules.training.actions.teaching import Teach
from rules.training.book import ABILITIES
from rules.training.catalogues import SKILLS
from rules.training.sheet import TrainingSheet
from tests.support.economies.economy import Economy, Measure

SCORES = dict.fromkeys(ABILITIES, 10)


def training_moves(scene):
    me = scene.me.id
    pick = scene.pick
    skills = scene.random.sample([each.name for each in SKILLS.rows(scene.books)], pick(1, 6))
    scores = SCORES | {"int": pick(10, 18, 25)}
    classes = pick("Rogue", "Rogue", "Rogue, Wizard, Fighter")
    return [
        TrainingSetUp(me, "Human", classes, 20, scores, pick(None, None, 200), pick(8, 8, 0)),
        *[Learn(me, ", ".join(f"{skill} 4" for skill in skills))] * 2,
        Learn(me, feats=f"Feat {scene.random.randint(1, 50)}"),
        PlanBlock(me, pick("Climb", "none")),
        SpendImp(me, "Dodge", "hard feat", 1),
        Teach(me, "Climb", scene.other),
        Forecast(me, "Climb"),
    ]


def ranks(books):
    return sum(sum(each.ranks.values()) for each in books.every(TrainingSheet))


def feats(books):
    return sum(len(each.feats) for each in books.every(TrainingSheet))


def effective_levels(books):
    return sum(max(0, each.level_adjustment) for each in books.every(TrainingSheet))


TRAINING = Economy(
    training_moves,
    {
        # A human Rogue with Intelligence 18 has (8 + 4 + 1) × 4 skill points.
        "ranks": Measure(ranks, starting=52, grows_with_time=True),
        "feats": Measure(feats, starting=4, grows_with_time=True),
        "effective levels": Measure(effective_levels),
    },
    lambda me: [
        TrainingSetUp(me, "Human", "Rogue", 20, SCORES, skills="Climb 8, Profession (Mentor) 2"),
        GiveAward((me,), {"xp": "700"}),
    ],
)
