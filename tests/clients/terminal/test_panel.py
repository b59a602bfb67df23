"""The terminal's picture, drawn from real fights."""

import io
import json
from random import Random

import msgspec
import pytest
from rich.console import Console

from overbear_clients.terminal.boards.scene import window
from overbear_clients.terminal.menu import build_menu
from overbear_clients.terminal.panel import Panel
from overbear_clients.terminal.story import explain, percent
from overbear_clients.terminal.tokens import Tokens
from overbear_domain.analysis.bots import next_move
from overbear_domain.analysis.simulation import muster
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.choices import moves
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.decide.parsing import read_command
from overbear_domain.fight.projection.view import view
from overbear_domain.rulesets.registry import RULE_SETS, samples
from overbear_domain.seats import Viewer

GM = Viewer("gm", "gm")


def as_sent(value):
    return json.loads(msgspec.json.encode(value))


def after(fight, command, face=lambda sides: sides, seat="gm"):
    command = read_command(fight.rules, command) if isinstance(command, dict) else command
    return decide(fight, seat, command, Dice(lambda sides, secret: face(sides))).state()


def picture(fight, viewer=GM, width=80, height=None):
    seen = as_sent(view(fight, viewer))
    actor = next(iter(seen["choices"]), None)
    legal = as_sent(moves(fight, viewer, actor)) if actor else []
    console = Console(file=io.StringIO(), width=width)
    panel = Panel(seen, viewer.seat, "live", actor, legal, build_menu(legal, seen))
    text = "".join(segment.text for segment in console.render(panel, console.options.update(height=height)))
    return [line.rstrip() for line in text.splitlines()]


def sheet(name, side, **more):
    return {"name": name, "side": side, "hp": 9, **more}


def test_odd_columns_of_the_hex_map_sit_half_a_hex_lower():
    cast = [sheet("Ada", "a", at="0102", weight=99), sheet("Bo", "b", at="0202", weight=99)]
    fight = muster(RULE_SETS["hex"], cast, {"columns": 3, "rows": 2, "walls": ["0301"]})
    assert [line[:14].rstrip() for line in picture(fight)[1:]] == [
        "     0201",
        "0101      ████",
        "     [Bo]",
        "(Ad)      0302",
    ]


def test_a_pile_shows_its_members_its_victims_rung_and_the_next_step():
    fight = muster(RULE_SETS["brawl"], [sheet("Ada", "a"), sheet("Cy", "a"), sheet("Bo", "b")])
    fight = after(fight, {"do": "start", "order": ["a", "b"]})
    assert any("Overbear Bo 60% with Cy" in line for line in picture(fight))
    fight = after(fight, {"do": "overbear", "actor": "ada", "target": "bo", "with": ["cy"]})
    assert picture(fight)[2].startswith("  rush at [Bo] Bo")
    fight = after(fight, {"do": "swipe", "actor": "bo"})
    assert [line[:42].rstrip() for line in picture(fight)[1:5]] == [
        "(Ad) (Cy)",
        "  on top of [Bo] Bo",
        "[Struggling] > Overborne > Got the Bastard",
        "Next: the victim tries to break free",
    ]


def test_a_shove_shows_its_links_and_the_impact_left():
    cast = [sheet("Ada", "a", at="C3"), sheet("Bo", "b", at="C3"), sheet("Di", "b", at="C4", engaged=["ed"])]
    fight = muster(RULE_SETS["shove"], [*cast, sheet("Ed", "b", at="C4")])
    fight = after(fight, {"do": "start", "order": ["a", "b"]})
    shown = "\n".join(picture(after(fight, {"do": "shove", "actor": "ada", "target": "bo", "impact": 2})))
    assert shown.index("[Di]═[Ed]") < shown.index("(Ad)×[Bo]")
    assert "Your turn Ada, with 2 Impact to spend" in shown


@pytest.mark.parametrize("sample", samples().values(), ids=samples())
def test_every_moment_of_a_sample_fight_fits_a_small_terminal(sample):
    rng = Random(3)
    fight = muster(RULE_SETS[sample.rules], sample.combatants, sample.options)
    fight = after(fight, {"do": "edit", "actor": list(fight.game.combatants)[-1], "set": {"hidden": True}})
    for side in fight.game.manned_sides():
        fight = after(fight, {"do": "assign", "side": side, "seat": "bot"})
    command = {"do": "start"}
    for step in range(30):
        fight = after(fight, command, lambda sides: rng.randint(1, sides), "bot" if step else "gm")
        for viewer in (GM, Viewer("spectator", None)):
            assert len(picture(fight, viewer, height=18)) <= 18
        if (command := next_move(fight, fight.game.combatants)) is None:
            break


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_crowd_of_two_hundred_fits_too(rules):
    more = {"weight": 99} if "weight" in rules.sheet else {}
    fight = muster(rules, [sheet(f"Rat {number}", "ab"[number % 2], **more) for number in range(200)])
    shown = picture(after(fight, {"do": "start", "order": ["a", "b"]}), height=18)
    assert len(shown) < 24
    assert any("more: /who" in line for line in shown)


def test_no_two_tokens_are_alike_whatever_the_names():
    names = ["Rat 1", "Rat 2", "Ram 1", "Rat", "Rat", "Rat", "龍", "🐀", "X", *["Rat"] * 490]
    tokens = Tokens({"combatants": {str(id): {"name": name} for id, name in enumerate(names)}})
    marks = [tokens.initials(str(id)) for id in range(len(names))]
    assert marks[:5] == ["R1", "R2", "A1", "Ra", "Rt"]
    assert (len(set(marks)), set(map(len, marks))) == (len(names), {2})


def test_tokens_of_one_kind_share_a_letter_that_no_other_kind_has_and_the_hidden_shift_nobody():
    names = {"x": "Owlbear 1", "a": "Orc 1", "b": "Orc archer 1", "c": "Orc archer 2", "d": "Ol", "e": "Olaf"}
    tokens = Tokens({"combatants": {id: {"name": name, "hidden": id == "x"} for id, name in names.items()}})
    assert [tokens.initials(id) for id in names] == ["W1", "O1", "A1", "A2", "99", "Oa"]


def test_a_board_too_large_to_show_keeps_the_focus_in_sight():
    assert window([5, 7], None, room=9, size=20, margin=2) == range(3, 10)
    assert window([1, 20], 20, room=6, size=20, margin=2) == range(15, 21)


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in ("0/1", "1/999", "998/999", "1/1")] == ["0%", "<1%", ">99%", "100%"]


@pytest.mark.parametrize(("chance", "shown"), [("11/20", "55% (11/20)"), ("42136/177147", "24%")])
def test_the_odds_give_a_fraction_only_if_it_can_be_read(chance, shown):
    assert next(explain({"label": "Shove", "chance": chance}, {})).plain == f"Shove: {shown}"
