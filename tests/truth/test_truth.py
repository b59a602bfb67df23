"""Every figure of the report, the recap and the CSV, against an account made from the stored events."""

import csv
import io
import math
import os
import re
from datetime import UTC, datetime
from fractions import Fraction
from statistics import fmean, pvariance

import pytest

from overbear_domain.analysis.report.totals import report
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.fight import as_json, viewer_of
from tests.support.sample_fight import exported, lines_of
from tests.truth.account import Account, rarity, successes
from tests.truth.meddled_fight import meddled_fight

SEEDS = int(os.environ.get("TRUTH_SEEDS", "3"))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_figure_is_borne_out_by_the_events(rules, seed):
    for table in meddled_fight(rules, seed):
        _, *commits = lines_of(table)
        for seat in ("gm", None):
            account = Account(commits, is_gm=seat == "gm")
            check_report(as_json(report(table.timeline, viewer_of(seat))), account, commits)
            check_recap(exported(table, "md", seat).decode(), account, commits)
            check_sheet(exported(table, "csv", seat).decode("utf-8-sig"), account)


def check_report(made, account, commits):
    table = account.table
    assert (made["victor"], made["round"]) == (table.victor, table.won_in if table.victor else table.round)
    assert (made["seq"], made["undone"], made["rounds"]) == (
        len(commits),
        account.noticed_undos,
        table.rounds,
    )
    figures = ("id", "name", "side", "dealt", "taken", "removed", "hit_points")
    assert [[each[name] for name in figures] for each in made["combatants"]] == [
        [getattr(row, name) for name in figures] for row in table.rows
    ]
    for each, row in zip(made["combatants"], table.rows, strict=True):
        check_luck(each["luck"], row.attempts)
    assert [die["sides"] for die in made["dice"]] == list(account.dice())
    for die, (faces, typed) in zip(made["dice"], account.dice().values(), strict=True):
        assert (die["counts"], die["typed"]) == ([faces[face + 1] for face in range(die["sides"])], typed)
        assert die["mean"] == (mean(faces) if faces else None)
        check_die_words(die["words"], faces, typed)
    check_players(made["players"], account.dice_by_player())


def on_a_d20(sides, face):
    """The middle of the stretch of a d20 that the face stands for."""
    return (20 * (face - 1) / sides + 20 * face / sides + 1) / 2


def average(dice, *fates):
    heights = [on_a_d20(sides, face) for sides, face, fate in dice if fate in fates]
    return fmean(heights) if heights else None


def check_players(rows, dice_by_player):
    assert sorted(row["name"] for row in rows) == sorted(dice_by_player)
    judged = sum(sum(fate != "typed" for *_, fate in dice) >= 20 for dice in dice_by_player.values())
    for row in rows:
        dice, words = dice_by_player[row["name"]], row["words"]
        rolled = [(sides, face) for sides, face, fate in dice if fate != "typed"]
        assert row["dice"] == len(rolled)
        assert row["mean"] == pytest.approx(average(dice, "", "undone"), abs=0.0051)
        for fate in ("undone", "typed"):
            count = sum(each == fate for *_, each in dice)
            assert (row[fate], figure(rf"(\d+) {fate} di", words)) == (count, count or None)
            told = figure(rf"{fate} di\w+, averaging (\d+\.\d)", words)
            assert told == pytest.approx(average(dice, fate), abs=0.051)
        d20s = [face for sides, face in rolled if sides == 20]
        naturals = [figure(pattern, words) for pattern in (r"(\d+) twent", r"(\d+) ones? on", r"(\d+) d20s")]
        assert naturals == ([d20s.count(20), d20s.count(1), len(d20s)] if len(d20s) >= 20 else [None] * 3)
        if len(rolled) < 20:
            assert (row["verdict"], row["usual"]) == ("too few", None)
            continue
        variance = sum(pvariance([on_a_d20(sides, face + 1) for face in range(sides)]) for sides, _ in rolled)
        low, high = row["usual"]
        one_within = math.erf((high - low) / 2 * len(rolled) / math.sqrt(2 * variance))
        assert (low + high, one_within**judged) == (
            pytest.approx(21, abs=0.011),
            pytest.approx(0.95, abs=0.004),
        )
        assert row["verdict"] == (
            "low" if row["mean"] < low else "high" if row["mean"] > high else "ordinary"
        )


def mean(faces):
    return sum(faces.elements()) / faces.total()


def figure(pattern, text):
    found = re.search(pattern, text)
    return float(found[1].replace(",", "")) if found else None


def check_die_words(words, faces, typed):
    assert figure(r"([\d,]+) rolls?\b", words) == (faces.total() or None)
    assert figure(r"(\d+) typed in", words) == (typed or None)


def check_luck(luck, attempts):
    rolls = [each.roll for each in attempts]
    rated = [roll for roll in rolls if "chance" in roll]
    assert (luck["attempts"], luck["hits"]) == (len(rolls), sum(roll["hit"] for roll in rolls))
    assert (luck["rated"], luck["rated_hits"]) == (len(rated), sum(roll["hit"] for roll in rated))
    assert luck["checks"] == sum("under" in roll for roll in rolls)
    assert luck["expected"] == pytest.approx(sum(Fraction(roll["chance"]) for roll in rated), abs=0.0051)
    check_luck_words(luck["words"], attempts)


def check_luck_words(words, attempts):
    rated = [each.roll for each in attempts if "chance" in each.roll]
    if rated:
        assert figure(r"(\d+) \w+ in \d+, where", words) == sum(roll["hit"] for roll in rated)
        assert figure(r" in (\d+), where", words) == len(rated)
        expected = sum(Fraction(roll["chance"]) for roll in rated)
        assert figure(r"predicted (\d+\.\d)", words) == pytest.approx(expected, abs=0.051)
        assert figure(r"odds of (\d+) roll", words) == (len(attempts) - len(rated) or None)
    if (average := figure(r"averaged (\d+\.\d)", words)) is not None:
        faces = [face for each in attempts for face in each.roll["faces"]]
        assert average == pytest.approx(sum(faces) / len(faces), abs=0.051)
    low, high = rarity(attempts)
    if once_in := figure(r"about once in ([\d,]+)", words):
        assert 1 / once_in == pytest.approx(low if "Unlucky" in words else high, rel=0.05, abs=0.002)
    elif "less than once" in words:
        assert (low if "Unlucky" in words else high) < 0.0001
    else:
        assert min(low, high) > 0.048


def check_recap(text, account, commits):
    table = account.table
    top, *parts = re.split(r"\n## ", text.replace("\\", ""))
    if table.victor:
        assert f"Victory for **{table.victor}** in round {table.won_in}." in top
    else:
        assert "Victory" not in top and figure(r"in round (\d+)", top) == table.round
    assert text.endswith(f"`{len(commits)}:{commits[-1]['hash']}`\n")

    sections = [(part.partition("\n")[0], re.findall(r"^- (.*)", part, re.MULTILINE)) for part in parts]
    by_player = sections.pop()[1] if sections[-1][0] == "Dice by player" else []
    check_recap_of_players(by_player, account.dice_by_player())
    (_, tallies), *story, (_, dice) = sections
    for line, row in zip(tallies, table.rows, strict=True):
        check_tally(line, row)
    for line, (sides, (faces, typed)) in zip(dice, account.dice().items(), strict=True):
        assert line.startswith(f"**d{sides}**")
        assert figure(r"Average (\d+\.\d)", line) == (
            pytest.approx(mean(faces), abs=0.051) if faces else None
        )
        check_die_words(line, faces, typed)
    check_story(
        [(int(figure(r"(\d+)", title) or 0), line) for title, lines in story for line in lines], account
    )


def check_recap_of_players(lines, dice_by_player):
    rolled = {name: sum(fate != "typed" for *_, fate in dice) for name, dice in dice_by_player.items()}
    told = {line.split("**")[1]: line for line in lines}
    assert told.keys() == {name for name, count in rolled.items() if count >= 20}
    for name, line in told.items():
        assert figure(r": (\d+) dice", line) == rolled[name]
        due = average(dice_by_player[name], "", "undone")
        assert figure(r"averaging (\d+\.\d)", line) == pytest.approx(due, abs=0.056)


def check_tally(line, row):
    assert line.startswith(f"**{row.name}** ({row.side}{', removed' if row.removed else ''}): ")
    hits, attempts = sum(each.roll["hit"] for each in row.attempts), len(row.attempts)
    assert re.findall(r": \w+ (\d+) of (\d+)", line) == ([(str(hits), str(attempts))] if attempts else [])
    assert (figure(r"dealt (\d+)", line), figure(r"took (\d+)", line)) == (row.dealt, row.taken)
    assert figure(r"(-?\d+) hp left", line) == (row.hit_points[-1][1] if row.hit_points else None)
    if attempts >= 10:
        check_luck_words(line, row.attempts)


def check_story(entries, account):
    wounds = [
        (round, name.strip(), int(amount))
        for round, entry in entries
        for name, amount in re.findall(r"([^.`]+) takes (\d+) damage", entry)
        if not entry.startswith("~~")
    ]
    assert wounds == account.table.wounds
    rolls = [(round, each, entry[:2] == "~~") for round, entry in entries for each in entry.split("`")[1::2]]
    assert rolls == [
        (each.round, in_brief(each.roll), each.commit["seq"] in account.undone)
        for each in account.throws
        if each.roll["label"] != "Initiative"
    ]


def in_brief(roll):
    text = f"d{roll['sides']}: {' '.join(map(str, roll['faces']))}"
    if "success" in roll:
        return f"{text}, successes: {successes(roll)}"
    if "total" in roll and [roll["total"]] != roll["faces"]:
        text += f" → {roll['total']}"
    return f"{text}, needs {roll['needed']}{' or less' * ('under' in roll)}" if "needed" in roll else text


def check_sheet(text, account):
    for row, throw in zip(csv.DictReader(io.StringIO(text)), account.throws, strict=True):
        roll, commit = throw.roll, throw.commit
        due = {
            "commit": commit["seq"],
            "time (UTC)": str(datetime.fromtimestamp(commit["open"]["time"] // 1000, UTC))[:19],
            "round": throw.round,
            "who": throw.who,
            "target": throw.target,
            "roll": roll["label"],
            "dice": f"{len(roll['faces'])}d{roll['sides']}",
            "on the dice": sum(roll["faces"]),
            "total": roll.get("total", ""),
            "needed": roll.get("needed", ""),
            "hit": {True: "yes", False: "no", None: ""}[roll.get("hit")],
            "typed": "yes" if commit["closed"].get("typed") else "no",
            "undone": "yes" if commit["seq"] in account.undone else "no",
        }
        if "success" in roll:
            needed = successes(throw.against) + 1 if "hit" in roll else ""
            due |= {"on the dice": successes(roll), "total": successes(roll), "needed": needed}
        assert {name: row[name].removeprefix("'") for name in due} == {name: str(due[name]) for name in due}
        assert [int(face) for face in re.findall(r"\d+", row["faces"])] == roll["faces"]
        modifiers = [int(each) for each in re.findall(r" ([-+]\d+)(?: di[ce]+)?(?:,|$)", row["modifiers"])]
        assert modifiers == [each["value"] for each in roll.get("modifiers", ())]
        chance = pytest.approx(100 * Fraction(roll["chance"]), abs=0.5) if "chance" in roll else None
        assert figure(r"(.+)", row["chance (%)"]) == chance
        check_row_reads_alone(row)


def check_row_reads_alone(row):
    """Its own cells, read as it says, lead to its outcome."""
    assert row["who"] != row["target"]
    if row["total"] and row["needed"] and "natural" not in row["note"].lower():
        margin = int(row["total"]) - int(row["needed"])
        assert (row["hit"] == "yes") == (margin <= 0 if "at or under" in row["read as"] else margin >= 0)
