"""Training, counted in ranks, feats and effective levels."""

from rules.campaign.awards import GiveAward
from rules.training import forecast, planning, teaching
from rules.training import setup as training_setup
from rules.training.catalogues import ABILITIES, SKILLS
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
        training_setup.SetUp(
            me, "Human", classes, 20, scores, pick(None, None, 200), pick(8, 8, 0)
        ),
        *[training_setup.Learn(me, ", ".join(f"{skill} 4" for skill in skills))] * 2,
        training_setup.Learn(me, feats=f"Feat {scene.random.randint(1, 50)}"),
        planning.Plan(me, pick("Climb", "none")),
        planning.Spend(me, "Dodge", "hard feat", 1),
        teaching.Teach(me, "Climb", scene.other),
        forecast.Forecast(me, "Climb"),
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
        training_setup.SetUp(
            me, "Human", "Rogue", 20, SCORES, skills="Climb 8, Profession (Mentor) 2"
        ),
        GiveAward((me,), {"xp": "700"}),
    ],
)
