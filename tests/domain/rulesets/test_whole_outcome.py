"""The odds of an action's whole outcome, held against every way in which its dice can fall."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from overbear_domain import limits
from overbear_domain.dice.sources import Dice, OutOfDice, TypedDice
from overbear_domain.fight.decide.actions import attempt
from overbear_domain.fight.decide.dispatch import no_history
from overbear_domain.fight.decide.execution import Execution
from overbear_domain.fight.decide.parsing import read_command
from overbear_domain.fight.model.events import EffectAdded, Wounded
from overbear_domain.rulesets.adnd.events import SavesRolled
from overbear_domain.rulesets.hex.events import Pushed
from tests.support.brawl import brawl
from tests.support.hex import combatant
from tests.support.whole_fight import BOW, PARALYSIS, ana, bo, cy, on_map

AT_BO = {"actor": "ana", "target": "bo"}


def every_fall(fight, command, faces=(), chance=Fraction(1)):
    """The action carried out with each run of dice, before the turn passes, and the chance of that run."""
    execution = Execution(fight, no_history, Dice(TypedDice(faces)))
    try:
        execution.run(list(attempt(execution, "gm", command)))
    except OutOfDice as wanted:
        for face in range(1, wanted.sides + 1):
            yield from every_fall(fight, command, (*faces, face), chance / wanted.sides)
    else:
        yield execution, chance


def what_came_of(execution):
    """Read off the events and the state, with none of the code that reckons odds."""
    before, events = execution.before.game.combatants, execution.events
    for id, now in execution.game.combatants.items():
        was, own = before[id], [event for event in events if getattr(event, "who", None) == id]
        burned = any(isinstance(event, Wounded) and event.cause == "fire" for event in own)
        landing = next((event.to for event in own if isinstance(event, Pushed)), None)
        into_an_ally = landing and any(getattr(each, "at", None) == landing for each in before.values())
        saves = [roll for event in events if isinstance(event, SavesRolled) for roll in event.rolls]
        facts = {
            "fallen": now.gone == "fallen",
            "burned": burned,
            "fouled": into_an_ally and not burned,
            "pushed": landing and not (now.gone or burned or into_an_ally),
            "stunned": now.lost_turns > was.lost_turns and not now.gone,
            "staggered": getattr(now, "attacks_to_lose", 0) > getattr(was, "attacks_to_lose", 0)
            and not now.gone,
            "bleeding": getattr(now, "wounds", 0) > getattr(was, "wounds", 0) and not now.gone,
            "affected": any(isinstance(event, EffectAdded) for event in own),
            "saved": hasattr(events[1:2] and events[1], "caught")
            and any(r.hit for r in saves if r.of[0] == id),
            "down": now.down and not was.down,
            "dead": "dead" in now.conditions,
        }
        yield from ((kind, id) for kind, holds in facts.items() if holds)


def check_against_enumeration(fight, verb, **fields):
    counted = Counter()
    for execution, chance in every_fall(fight.fight, read_command(fight.fight.rules, {"do": verb, **fields})):
        for fact in what_came_of(execution):
            counted[fact] += chance
    results = fight.odds(verb, **fields).get("results", [])
    assert {(each["kind"], each["who"]): Fraction(each["chance"]) for each in results} == dict(counted)
    return {kind for kind, _ in counted}


def random_scene(random):
    """Ana faces Bo, with anything or nothing behind him. The dice are small, so that all can be tried."""
    options = {"dead_at": -2, "critical_margin": random.choice([0, 2, 12])}
    options |= {
        name: random.random() < 0.6 for name in ("fouling", "critical_chain", "stun_by_degrees", "bleeding")
    }
    attacker = ana(str=random.choice([10, 18]), damage=random.choice(["1d4", "1d3+4/1d2"]), hp=3, weight=300)
    target = bo(
        hp=random.choice([2, 7, 13, 30]),
        attacks=random.choice([1, 2, 3]),
        ac=random.randint(0, 9),
        bare_head=random.random() < 0.5,
    )
    behind = random.choice(["ally", "pair", "drop", "fire", "wall", "clear"])
    others = [cy(hp=3)] if behind in ("ally", "pair") else [cy(at="0909")]
    fight = on_map(attacker, target, *others, **options | {"fouling": behind == "pair" or options["fouling"]})
    if behind == "pair":
        fight.do("edit", actor="bo", set={"hp": 99}).do("overbear", **AT_BO, rolls=[19, 1])
        while fight.turn != (2, "party"):
            fight.do("end_turn")
        fight.do("edit", actor="bo", set={"hp": target["hp"]})
        return fight.do("terrain", hexes=["0508"], kind="drop", depth=4)
    if behind != "ally":
        fields = {"drop": {"depth": 4}, "fire": {"damage": "2d2"}}.get(behind, {})
        fight.do("terrain", hexes=["0507"], kind=behind, **fields)
    return fight.do("terrain", hexes=["0506"], kind="fire", damage="1d3") if random.random() < 0.3 else fight


@pytest.mark.parametrize("seed", range(4))
def test_a_blows_results_are_those_of_every_fall_of_the_dice(seed, monkeypatch):
    monkeypatch.setattr(limits, "CRITICAL_CHAIN", 2)
    random, met = Random(seed), set()
    for _ in range(12):
        fight = random_scene(random)
        for verb in ("attack", "overbear"):
            met |= check_against_enumeration(fight, verb, **AT_BO)
    assert met >= {"stunned", "down", "dead"} and len(met) >= 7


def test_so_are_those_of_a_shot_a_touch_a_sure_hit_and_a_walk_into_fire():
    fight = on_map(ana(hp=4, weapons=[BOW | {"on_hit": PARALYSIS}]), bo(at="0509", hp=9), cy())
    assert check_against_enumeration(fight, "attack", **AT_BO, weapon="bow") == {
        "affected",
        "stunned",
        "down",
    }
    fight.do("effect", actor="bo", name="Asleep", helpless=True, wakes=True, save=-4)
    assert check_against_enumeration(fight, "attack", **AT_BO, weapon="bow") == {"affected", "stunned"}
    fight.do("terrain", hexes=["0504"], kind="fire")
    assert check_against_enumeration(fight, "move", actor="ana", to="0504") == {"burned", "down"}
    fight = brawl({"dead_at": -1}, ana={"on_hit": PARALYSIS}, brute={"hp": 4})
    assert check_against_enumeration(fight, "attack", actor="ana", target="brute") == {
        "affected",
        "down",
        "dead",
    }


@pytest.mark.parametrize("half", [False, True])
def test_so_are_those_of_a_burst(half):
    power = {
        "name": "blast",
        "range": 9,
        "radius": 1,
        "damage": "1d4+4",
        "save": "breath",
        "half": half,
        "effect": {"name": "Deaf"},
    }
    fight = on_map(
        ana(at="0501", powers=[power]),
        bo(hp=4, dead_at=-3),
        cy(hp=14, attacks=3, saves=9),
        stun_by_degrees=True,
    )
    assert len(check_against_enumeration(fight, "use", actor="ana", power="blast", at="0507")) == 6
    assert fight.odds("use", actor="ana", power="blast", at="0507")["chance"] == "22/25"


def at_the_pit(target):
    fight = on_map(ana(), target).do("terrain", hexes=["0507"], kind="drop", depth=10)
    return fight, fight.seat("Ann", "ana")


def test_an_overbear_at_a_pit_reads_as_a_sentence():
    fight, _ = at_the_pit(bo(hp=6))
    said = [f"{each['percent']:.0f}% {each['text']}" for each in fight.odds("overbear", **AT_BO)["results"]]
    assert said == ["55% to drive Bo into the drop", "29% that Bo is down"]


def test_against_a_closed_sheet_a_player_sees_where_he_would_end_and_no_chance():
    (fight, seat), (other, _) = at_the_pit(bo(hp=6)), at_the_pit(bo(hp=90, weight=300, attacks=3, saves=2))
    for verb in ("overbear", "attack"):
        odds = fight.odds(verb, seat, **AT_BO)
        assert odds == other.odds(verb, seat, **AT_BO)
        assert (odds["chance"], "results" in odds) == (None, False)
        assert odds["preview"]["hazard"]["text"] == "a drop of 10 ft: 1d6"


def test_someone_hidden_behind_him_changes_neither_the_odds_nor_the_preview():
    answers = []
    for others in ([], [combatant("spy", "foes", "0507", hidden=True)]):
        fight = on_map(ana(), bo(hp=6, open=True), *others, fouling=True)
        seat = fight.seat("Ann", "ana")
        answers.append([fight.odds(verb, seat, **AT_BO) for verb in ("overbear", "attack")])
    assert answers[0] == answers[1] and answers[0][0]["results"]
