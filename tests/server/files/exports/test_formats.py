"""The recap, the spreadsheet and the page, with names that try to be more than text."""

import csv
import io

import pytest

from tests.support.fight import FightDriver
from tests.support.sample_fight import audited, exported, finished_fight
from tests.support.shove import field


def a_blow_by(name):
    attacker = {"id": "ana", "name": name, "side": "party", "at": "0505", "hp": 20, "weight": 160}
    orc = {"name": "Orc", "side": "foes", "at": "0506", "hp": 30, "weight": 160, "ac": 9}
    table = FightDriver("hex", attacker | {"str": 17, "damage": "2d4"}, orc)
    return table.do("attack", actor="ana", target="orc", rolls=[15, 3, 4])


def rows(table, delimiter=","):
    return list(csv.reader(io.StringIO(exported(table, "csv").decode("utf-8-sig")), delimiter=delimiter))


def test_the_spreadsheet_has_a_row_a_roll():
    table = a_blow_by("Éowyn").do("undo")
    assert exported(table, "csv").startswith(b"\xef\xbb\xbfcommit,")
    heads, *cells = rows(table)
    attack, damage = (dict(zip(heads, each, strict=True)) for each in cells)
    assert attack.items() >= {"who": "Éowyn", "target": "Orc", "faces": "15", "total": "16"}.items()
    assert attack.items() >= {"needed": "11", "hit": "yes", "chance (%)": "55", "round": "1"}.items()
    assert damage.items() >= {"who": "Éowyn", "target": "Orc", "dice": "2d4", "faces": "3 + 4"}.items()
    assert (damage["typed"], damage["undone"]) == ("yes", "yes")


def test_a_row_of_a_pool_or_a_roll_under_can_be_understood_alone():
    shove = field(ana={"melee": 2}, guard={}).do("shove", actor="ana", target="guard", rolls=[6, 2, 5, 5])
    pair = [{"name": name, "side": name, "hp": 9} for name in ("Ana", "Bo")]
    brawl = FightDriver("brawl", *pair).do("punch", actor="ana", target="bo", rolls=[15, 1, 99])
    heads, *cells = rows(shove) + rows(brawl)[-1:]
    shown = ("who", "target", "roll", "faces", "modifiers", "total", "needed", "hit", "read as")

    assert [" / ".join(row[heads.index(head)] for head in shown) for row in cells] == [
        "Ana / Guard / Shove / 6 | 2 | 5 / Melee +2 dice, Vigor +1 die / 2 / 2 / yes"
        " / successes (faces of 5 or more): it takes more than the defender's",
        "Guard / Ana / Defence / 5 / Vigor +1 die / 1 /  / "
        " / successes (faces of 5 or more): each cancels one of the attacker's",
        "Ana / Bo / Knock-out / 99 /  / 99 / 6 / no / roll-under: at or under what is needed",
    ]


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "x;=1+1", 'x;"=1', "\uff1d1"])
def test_no_cell_is_a_formula(name, delimiter):
    cells = [cell.lstrip('" ') for row in rows(a_blow_by(name), delimiter) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\uff1d"))]


def test_the_recap_tells_the_story_and_marks_what_was_not_plain_play():
    recap = exported(finished_fight(), "md", None).decode()
    assert "\n## Round 1\n" in recap
    assert "- GM rolls 1d20: 17. `d20: 17` *(typed dice)*\n" in recap
    assert " takes 1 damage.~~ *(GM, undone)*\n" in recap
    assert recap.endswith(f"`{finished_fight().fight.seq}:{finished_fight().fight.hash}`\n")


def test_the_recap_leaves_out_walking_and_verdicts_on_a_few_rolls():
    table = a_blow_by("Ana").do("move", actor="ana", to="0504")
    recap = exported(table, "md").decode()
    assert "- **Ana** (party): hit 1 of 1, dealt 8, took 0, 20 hp left.\n" in recap
    assert "0504" not in recap


def test_a_recap_with_secrets_in_it_warns_before_it_is_posted():
    assert b"before you post" in exported(finished_fight(), "md")
    assert b"before you post" not in exported(finished_fight(), "md", None)


def test_a_name_is_no_markup_in_the_recap_and_pages_nobody():
    recap = exported(a_blow_by("1. **[x](y)** <b> @everyone"), "md").decode()
    assert "- 1\\. \\*\\*\\[x\\](y)\\*\\* \\<b\\> @\u200beveryone hits Orc." in recap


def test_a_name_cannot_end_the_pages_log():
    page = exported(a_blow_by("</script><!--<script>"), "html")
    assert page.count(b"</script") == 3
    assert audited(page).fault is None


@pytest.mark.parametrize("extension", ["jsonl", "html", "md", "csv"])
def test_a_fight_with_nobody_in_it_exports(extension):
    assert exported(FightDriver("hex"), extension, None).endswith(b"\n")
