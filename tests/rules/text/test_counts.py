import pytest

from rules.engine import Refusal
from rules.text.counts import read_counted, show_counted
from rules.text.names import short_name, words_key

LISTED = ["Torch", "Ruby", "Axe", "Box", "Rope, hempen (50 feet)", "Arrows (20)", "2 x 4 plank"]


def listed(text):
    names = {words_key(name): each for each in LISTED for name in (each, short_name(each))}
    return names.get(words_key(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,000 x Arrow, Bow", [(1000, "Arrow"), (1, "Bow")]),
        ("2 torches; Gem x3; Gem × 4", [(2, "torches"), (3, "Gem"), (4, "Gem")]),
        ("2 rubies, 3 axes, 4 boxes", [(2, "rubies"), (3, "axes"), (4, "boxes")]),
        ("Torch, 2 Rope, hempen, Bow", [(1, "Torch"), (2, "Rope, hempen"), (1, "Bow")]),
        ("10 foot pole; Speeder X3", [(1, "10 foot pole"), (1, "Speeder X3")]),
        ("2 x 4 plank; 3 x 2 x 4 plank", [(1, "2 x 4 plank"), (3, "2 x 4 plank")]),
        ("20 arrows; 2 Arrows (20)", [(1, "20 arrows"), (2, "Arrows (20)")]),
        ("none", []),
    ],
)
def test_a_list_of_counted_things(text, expected):
    assert read_counted(text, listed) == expected


def test_a_count_of_what_comes_in_bundles_is_asked_about():
    with pytest.raises(Refusal, match=r"2 x Arrows \(20\)"):
        read_counted("40 arrows", listed)


@pytest.mark.parametrize("name", ["Torch", "2 torches", "Gem x3", "none", "3 x Gem"])
@pytest.mark.parametrize("quantity", [1, 1200])
def test_what_is_written_reads_back(quantity, name):
    assert read_counted(show_counted(quantity, name), listed) == [(quantity, name)]
