import re
from pathlib import Path
from types import MappingProxyType

import pytest

from overbear_domain import Refused, Skirmish
from tests.support.hex import caitlyn, dray

OVERBEAR = {"do": "overbear", "actor": "caitlyn", "target": "dray"}


def started(seed=0):
    fight = Skirmish("hex", options={"walls": ["0101"]}, seed=seed)
    fight.command({"do": "add", "combatants": [caitlyn(), dray()]})
    fight.command({"do": "start", "order": ["party", "foes"]})
    return fight


def test_the_manuals_example_prints_what_it_says(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "python-client.md").read_text(encoding="utf-8")
    example = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[-1]
    exec(example)
    assert f"# {capsys.readouterr().out}" in example


def test_a_skirmish_is_played_in_plain_data_and_a_forecast_leaves_it_alone():
    fight = started()
    assert fight.moves("caitlyn")[0] == {
        "command": OVERBEAR,
        "label": "Overbear Dray",
        "preview": {"push": "0618"},
        "chance": "11/20",
    }
    assert fight.command(OVERBEAR, rolls=[15, 2])[1]["text"] == "Caitlyn drives Dray back to 0618."
    assert sum(side["wins"] for side in fight.forecast(5)["sides"].values()) == 5
    assert (fight.view["combatants"]["dray"]["hp"], fight.view["board"]["walls"]) == (18, ["0101"])


def test_a_command_or_house_rules_may_be_any_mapping():
    assert Skirmish("hex", options=MappingProxyType({"rows": 3})).view["board"]["rows"] == 3
    assert started().odds(MappingProxyType(OVERBEAR))["chance"] == "11/20"
    assert started().command(MappingProxyType(OVERBEAR), rolls=[2])[0]["type"] == "OverbearAttempted"


def test_the_dice_follow_from_the_seed():
    rolls = [started(seed).command({"do": "roll", "dice": "9d20"}) for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_without_a_seed_it_draws_one_and_tells_it():
    roll = {"do": "roll", "dice": "20d20"}
    one, other = Skirmish("brawl"), Skirmish("brawl")
    assert Skirmish("brawl", seed=one.seed).command(roll) == one.command(roll) != other.command(roll)
    assert repr(one) == f"Skirmish('brawl', seed={one.seed})"


def test_a_refusal_is_raised_with_its_code():
    with pytest.raises(Refused, match="Roll a d3") as raised:
        started().command(OVERBEAR, rolls=[15])
    assert (raised.value.code, raised.value.sides) == ("needs_roll", 3)
    with pytest.raises(Refused, match="no rule set 'chess'"):
        Skirmish("chess")
