"""Any mix of play and undo leaves the books as the entries still standing would give."""

from contextlib import suppress
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.campaign.awards import GiveAward
from rules.engine import Refusal
from rules.ledger.undo.action import Undo
from rules.resources.sheet import ResourcesSheet
from tests.support.desk import Desk
from tests.support.gifts import gift


def balances(desk, cast):
    return [desk.books.get(ResourcesSheet, each).balance for each in cast]


def standing(desk, owner):
    """Find an owner's entries that stand: an undo counts unless it was undone itself."""
    cancelled, found = set(), []
    for part in desk.parts_after(0, owner):
        if part.entry not in cancelled:
            cancelled |= set(part.reverses)
            found.append(part.entry)
    return found


@settings(max_examples=200)
@example(Random(10465665))  # Reversals that cancel out, and so change no record.
@given(st.randoms(use_true_random=True))
def test_undo_never_loses_halves_or_repeats_anything(random):
    desk, effects = Desk(), {}
    cast = [desk.character(name) for name in "ABCD"]
    desk.gm(GiveAward(tuple(cast), {"balance": "100"}))
    for _ in range(25):
        one, other = random.sample(cast, 2)
        amount, move = random.choice([5, 10]), random.choice(["award", "give", "undo", "undo"])
        if move == "award":
            entry = desk.gm(GiveAward((one, other), {"balance": str(amount)})).entry
            effects |= {(entry, one): amount, (entry, other): amount}
        elif move == "give":
            entry = desk.gm(gift(one, other, "balance", amount)).entry
            effects |= {(entry, one): -amount, (entry, other): amount}
        else:
            with suppress(Refusal):
                preview = desk.gm(Undo(random.randint(6, len(desk.entries) + 1)))
                assert not desk.press(
                    preview,
                    random.choice(
                        [each for each in preview.labels[:-1] if "what is left" not in each]
                    ),
                ).waits
        live = {(entry, each) for each in cast for entry in standing(desk, each)} & effects.keys()
        expected = [100 + sum(effects[key] for key in live if key[1] == each) for each in cast]
        assert balances(desk, cast) == expected
        for entry in (each for each in desk.entries if each.kind == "resources.give"):
            assert sum(number == entry.number for number, _ in live) in (0, 2)
