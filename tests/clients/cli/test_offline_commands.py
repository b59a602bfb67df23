"""The commands that need no server."""

import json
import re
import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest

from overbear_domain.fight.decide.creation import read_options
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.command_line import overbear

ROSTER = """Name;Side;HP;Weight;Motto
Orla;crew;14;70 kg;onward
Imp x2;[bold]imps;2d4;60;"""


@pytest.fixture
def roster(tmp_path):
    file = tmp_path / "roster.csv"
    file.write_text(ROSTER)
    return file


def test_the_version_is_the_distributions():
    assert overbear("--version").stdout == f"overbear {version('overbear')}\n"


def test_the_command_line_starts_without_its_heavy_libraries():
    listing = "import sys, overbear_clients.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True).stdout.split()
    assert "typer" in loaded
    assert not {"chardet", "httpx", "openpyxl", "prompt_toolkit", "python_socks", "redis"} & set(loaded)


def test_a_roster_is_printed_as_json_with_its_notes_kept_apart():
    ran = overbear("roster", "-", "--json", typed=ROSTER)
    assert json.loads(ran.stdout)[0] == {"name": "Orla", "side": "crew", "hp": 14, "weight": 154.3}
    assert "Left out: Motto." in ran.stderr


def test_stat_blocks_are_read_in_part_once_it_is_said_how_their_ac_counts():
    room = "Rat: AC 13; HD 1; SZ S\nWorm: AC 12; HD 3-8"
    asked = overbear("roster", "-", "--partial", typed=room)
    assert (asked.returncode, asked.stdout, asked.stderr.count("--ascending-ac 20")) == (1, "", 1)
    ran = overbear("roster", "-", "--json", "--partial", "--ascending-ac", 19, "--rules", "hex", typed=room)
    (rat,) = json.loads(ran.stdout)
    assert (ran.returncode, rat["ac"], rat["weight"]) == (0, 6, 50)
    assert "weight 50 (estimated from its size)" in ran.stderr
    assert 'Line 2 (Worm), label "HD": "3-8"' in ran.stderr


def test_with_no_file_the_common_foes_are_picked_from():
    rows = overbear("roster", "--rules", "hex", "--pick", "orc x2", "--pick", "Ghoul").stdout.splitlines()[2:]
    assert [row.split("foes")[0].strip() for row in rows] == ["Orc 1", "Orc 2", "Ghoul"]
    assert "Spear: 1d6, reach 1, range 2/4/6" in rows[0]


def test_a_roster_is_shown_as_a_table_with_its_text_as_written(roster):
    assert overbear("roster", roster).stdout.splitlines()[-1].split()[:3] == ["Imp", "2", "[bold]imps"]


@pytest.mark.parametrize(
    ("arguments", "typed", "message"),
    [
        (["roster", "missing.csv"], "", "missing.csv: No such file or directory"),
        (["roster", "-"], "name,side,hp\nOrla,crew,lots", 'Row 2 (Orla), column "hp": "lots"'),
        (["rules", "chess"], "", "There is no rule set 'chess'"),
        (["simulate", "-", "--rules", "hex"], "name,side,hp,wt\nOrla,crew,9,90", "at least two sides"),
        (["play", "http://127.0.0.1/f/abc"], "", "lacks its token"),
    ],
)
def test_what_a_user_can_mend_gets_one_line(arguments, typed, message):
    ran = overbear(*arguments, typed=typed)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1)
    assert message in ran.stderr


def test_the_rule_sets_are_listed():
    assert [line.split()[0] for line in overbear("rules").stdout.splitlines()] == list(RULE_SETS)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_printed_house_rules_load_back_as_the_defaults(rules):
    printed = overbear("rules", rules.name).stdout
    assert read_options(rules, printed) == rules.options()
    uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", printed)
    assert set(tomllib.loads(uncommented)) == set(rules.options.__struct_encode_fields__)


def test_a_preset_in_the_printed_house_rules_is_not_overruled_by_the_rest():
    printed = overbear("rules", "hex").stdout.replace("# preset =", "preset =")
    assert read_options(RULE_SETS["hex"], printed) == read_options(RULE_SETS["hex"], {"preset": "authentic"})


def test_a_sheets_fields_are_listed_with_those_of_its_weapons():
    assert re.search(r"\nweapons .*\n  name .*\n  damage ", overbear("rules", "hex", "--sheet").stdout)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_simulation_repeats_by_its_seed(roster, rules):
    arguments = ["simulate", roster, "--rules", rules, "--fights", 12, "--json", "--seed", 5]
    summary = json.loads(overbear(*arguments).stdout)
    assert summary == json.loads(overbear(*arguments).stdout)
    assert sum(side["wins"] for side in summary["sides"].values()) + summary["undecided"] == 12


def test_a_simulation_gives_the_same_on_any_cores_and_stops_at_its_budget(roster):
    arguments = ["simulate", roster, "--rules", "brawl", "--seed", 5]
    one, three = (overbear(*arguments, "--fights", 40, "--cores", cores).stdout for cores in (1, 3))
    assert one == three and one.startswith("40 fights")
    assert "No fight ended" in overbear(*arguments, "--seconds", 0.001).stdout
    assert "more than 0 seconds" in overbear(*arguments, "--seconds", 0).stderr


def test_a_simulation_rolls_hit_dice_for_each_fight(roster):
    """Orla hardly ever misses, so the imp lasts a round for every 20 hit points that he has."""
    roster.write_text("name,side,hp,damage,thac0,ac\nOrla,crew,900,20,1,-9\nImp,imps,1d100,1,20,10")
    arguments = ["simulate", roster, "--rules", "brawl", "--fights", 30, "--json", "--seed", 2]
    rounds = json.loads(overbear(*arguments).stdout)["rounds"]
    assert rounds["most"] - rounds["least"] >= 4


def test_a_simulation_is_fought_under_the_house_rules_given(roster, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("columns = 1\nrows = 5\nwalls = ['0103']", encoding="utf-16")
    roster.write_text("name,side,hp,weight,hex\nOrla,crew,9,90,0101\nImp,[bold]imps,9,90,0105")
    report = overbear("simulate", roster, "--rules", "hex", "--fights", 2, "--options", house).stdout
    assert "[bold]imps 0 0.0% 0.0% to 65.8%" in " ".join(report.split())
    assert "Undecided after 100 rounds: 2." in report
