import pytest

from rules.engine import Refusal
from rules.text.amounts import read_cents, read_whole


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("+17", 17),
        ("−3", -3),
        ("- 3", -3),
        ("71k", 71_000),
        ("71 000", 71_000),
        ("71\u00a0000", 71_000),
        ("1,200", 1200),
        ("1.5M", 1_500_000),
        ("5.0", 5),
        ("１２", 12),
        ("1.200k", 1200),
    ],
)
def test_amounts_are_read_as_people_type_them(text, number):
    assert read_whole(text, -10, 10**9, "It") == number


@pytest.mark.parametrize(
    "text",
    [
        "",
        "nan",
        "inf",
        "1e3",
        "1.200",
        "1,20",
        "1,5k",
        "1.200,50",
        "12 34",
        "1,000 000",
        "1.5",
        "--3",
        "0x10",
        "9" * 5000,
        "1_000",
        "0,500",
    ],
)
def test_an_unreadable_or_ambiguous_amount_is_refused(text):
    with pytest.raises(Refusal) as refusal:
        read_whole(text, -10, 10**9, "It")
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    ("text", "cents"), [("$1,200.50", 120_050), ("12$", 1200), (".5", 50), ("$71k", 7_100_000)]
)
def test_dollars(text, cents):
    assert read_cents(text) == cents


@pytest.mark.parametrize("text", ["$0", "-$5", "$0.0001", "$$5"])
def test_dollars_are_whole_cents_above_nothing(text):
    with pytest.raises(Refusal):
        read_cents(text)
