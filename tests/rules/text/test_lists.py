import pytest

from rules.text.lists import read_list, show_list


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("1,000 credits", ["1,000 credits"]),
        ("Rope,1,250,000 credits, Hat", ["Rope", "1,250,000 credits", "Hat"]),
        ("Climb 4,Jump 2", ["Climb 4", "Jump 2"]),
        ("R2, 100 credits", ["R2", "100 credits"]),
        ("Mk 2,10 darts", ["Mk 2", "10 darts"]),
        ("10:2,100:5", ["10:2", "100:5"]),
        ("Kit (rope, hook),Hat", ["Kit (rope, hook)", "Hat"]),
    ],
)
def test_a_comma_within_a_number_separates_nothing(text, parts):
    assert read_list(text) == parts
    assert read_list(show_list(parts)) == parts
