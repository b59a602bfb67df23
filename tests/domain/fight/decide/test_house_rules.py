"""House rules as people type them."""

import tomllib

import pytest

from overbear_domain.fight.decide.creation import read_options
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.brawl import BRAWL
from overbear_domain.rulesets.hex import HEX


@pytest.mark.parametrize(
    "typed",
    [
        'held_dv = "MINUS_FOUR"\ndead_at = "-5"\nrow_counts_ov = "yes"',
        'held_dv = "minus_four"\rdead_at = -5\rrow_counts_ov = true\r',
        "held_dv = “Minus four”\ndead_at = −5  # A comment.\nrow_counts_ov = True",
        "DV of a held victim: minus four\nDead at: -5\nRow-Counts-OV = on",
        {"held_dv": "Minus Four", "dead_at": " -5", "row_counts_ov": "TRUE"},
    ],
)
def test_they_are_read_as_they_were_meant(typed):
    assert read_options(BRAWL, typed) == BRAWL.options(held_dv="minus_four", dead_at=-5, row_counts_ov=True)


@pytest.mark.parametrize("walls", ['[618, "712"]', "[0618, 0712]", "0618, 0712", '"618 712"'])
def test_walls_need_no_quotes_or_leading_zeros(walls):
    assert read_options(HEX, f"walls = {walls}").walls == ("0618", "0712")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ('held_dv = "lowest"', "DV of a held victim must be Lower, Minus four or Zero, not 'lowest'."),
        (f"dead_at = -{'9' * 5_000}", "Dead at must be a whole number from -1,000,000 to 0, not '-999"),
        (f"blows = [{{roll = {'9' * 5_000}}}]", "one of the numbers is far too long."),
        ('size_limits = [{steps = -3, limit = "many"}]', "Size limits, row 1, Limit must be a whole number"),
        ("dead_at = -5\ndead_at = -6", "line 2, 'dead_at = -6', sets something for the second time."),
        ("dead_at = -5\nDEAD_AT = -6", "Dead at is set twice."),
        ("\n\nno deaths!\n", "line 3, 'no deaths!', cannot be read."),
    ],
    ids=range(7),
)
def test_a_refusal_says_where_and_what_would_do(typed, message):
    with pytest.raises(Refused) as refused:
        read_options(BRAWL, typed)
    assert refused.value.message.startswith(f"House rules: {message}")


@pytest.mark.parametrize(
    "text",
    [
        "a." * 24_000 + "a=1",
        "[" + "'a' . " * 5_000 + "a]",
        'x = ["""#""", {' + '"\\"".' * 5_000 + "a=1}]",
        "#" * 50_001,
    ],
    ids=range(4),
)
def test_what_would_be_slow_to_read_is_refused_unread(text, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(Refused) as refused:
        read_options(HEX, text)
    assert refused.value.code == "limit"


def test_dots_in_a_comment_are_not_a_name():
    assert read_options(HEX, f"# {'a.' * 50}a\nrows = 5").rows == 5
