"""The odds, against every way that the dice can fall through the real rules; and the moves on offer."""

from collections import Counter
from fractions import Fraction

import pytest

from overbear_domain.dice.sources import Dice, TypedDice
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.decide.parsing import read_command
from overbear_domain.fight.model.events import TurnsLost, Wounded
from overbear_domain.refusal import Refused
from tests.support.brawl import brawl, got_the_bastard, open_to_a_press, rushed, struggling

AT_THE_BRUTE = {"actor": "ana", "target": "brute"}


def every_fall(table, verb, **fields):
    """The events of each complete run of dice, with its chance."""
    command = read_command(table.fight.rules, {"do": verb, **fields})
    falls, unfinished = [], [((), Fraction(1))]
    while unfinished:
        faces, chance = unfinished.pop()
        try:
            falls.append((decide(table.fight, "gm", command, Dice(TypedDice(faces))).events, chance))
        except Refused as refused:
            sides = refused.refusal.sides
            unfinished += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return falls


def spread(falls, measure):
    found = Counter()
    for events, chance in falls:
        found[measure(events)] += chance
    return dict(found)


def named(events, tag):
    return [event for event in events if type(event).__name__ == tag]


def damage(events):
    return sum(event.amount for event in events if isinstance(event, Wounded))


def turns_lost(events):
    return sum(event.lost_turns - 1 for event in events if isinstance(event, TurnsLost))


def promised(table, verb, **fields):
    odds = table.odds(verb, **fields)
    outcomes = [{value: Fraction(chance) for value, chance in each["chances"]} for each in odds["outcomes"]]
    return Fraction(odds["chance"]), *outcomes


def duel(**ana):
    table = brawl(ana={"str": 17, "thac0": 18, "armour": "chain", "magic": 1} | ana, brute={"ac": 2})
    return table.do("effect", actor="ana", name="Curse", hit=-1, damage=-2)


@pytest.mark.rule("B2", "B16")
@pytest.mark.parametrize(
    "table",
    [lambda: duel(damage="2d4-2"), lambda: duel(thac0=40), lambda: got_the_bastard(ana={"weapon_size": "S"})],
)
def test_the_odds_of_an_attack_are_exact(table):
    dealt = spread(every_fall(table(), "attack", **AT_THE_BRUTE), damage)
    assert promised(table(), "attack", **AT_THE_BRUTE) == (1 - dealt.get(0, 0), dealt)


@pytest.mark.rule("B5", "B16")
@pytest.mark.parametrize("table", [lambda: duel(knuckles=True), got_the_bastard])
def test_the_odds_of_a_punch_and_its_knock_out_are_exact(table):
    falls = every_fall(table(), "punch", **AT_THE_BRUTE)
    dealt = spread(falls, damage)
    assert promised(table(), "punch", **AT_THE_BRUTE) == (
        1 - dealt.get(0, 0),
        dealt,
        spread(falls, turns_lost),
    )


@pytest.mark.rule("B6", "B7")
@pytest.mark.parametrize("hp", [20, 1])
def test_the_odds_of_wrestling_and_its_hold_are_exact(hp):
    table = duel(thac0=8).do("edit", actor="brute", set={"hp": hp})
    falls = every_fall(table, "wrestle", **AT_THE_BRUTE)
    dealt, holds = spread(falls, damage), spread(falls, lambda events: len(named(events, "Engaged")))
    assert promised(table, "wrestle", **AT_THE_BRUTE) == (1 - dealt[0], dealt, holds)


@pytest.mark.rule("B11", "B12")
def test_an_overbear_has_the_piles_chance_if_no_swipe_hits():
    cast = {"ana": {"thac0": 17}, "bo": {"thac0": 15}, "brute": {"size": "L", "ac": 7, "attacks": 2}}
    table = rushed(**cast)
    held = spread(every_fall(table, "swipe", actor="brute"), lambda events: len(named(events, "Engaged")))
    assert promised(brawl(**cast), "overbear", with_=["bo"], **AT_THE_BRUTE) == (held[1],)
    assert promised(table, "swipe", actor="brute") == (held[1],)
    dealt = spread(every_fall(table, "swipe", actor="brute", target="bo"), damage)
    assert promised(table, "swipe", actor="brute", target="bo") == (1 - dealt[0], dealt)


@pytest.mark.rule("B13")
@pytest.mark.parametrize(("victim", "member"), [(9, 14), (23, 22), (1, 1)])
def test_the_odds_of_a_break_are_exact(victim, member):
    def margin(events):
        (attempt,) = named(events, "BreakAttempted")
        own, *grips = [max(roll.needed - roll.faces[0], 0) for roll in attempt.rolls]
        return own - sum(grips) if attempt.broke else 0

    table = struggling(ana={"str": member}, bo={"bound_limbs": 1}, brute={"str": victim})
    margins = spread(every_fall(table, "break_free", actor="brute"), margin)
    assert promised(table, "break_free", actor="brute") == (1 - margins[0], margins)


@pytest.mark.rule("B13", "B19")
def test_the_largest_pile_has_exact_odds():
    ids = [f"a{number}" for number in range(32)]
    table = brawl(**{id: {"size": "S", "str": 2} for id in ids}, brute={"size": "VL", "str": 2})
    table.do("overbear", actor=ids[0], with_=ids[1:16], target="brute").do("swipe", actor="brute", rolls=[20])
    for id in ids[16:]:
        table.do("join_pile", actor=id, target="brute")
    # He needs a 1, and none of them may roll one.
    assert promised(table, "break_free", actor="brute")[0] == Fraction(1, 20) * Fraction(19, 20) ** 32


@pytest.mark.rule("B14", "B16")
@pytest.mark.parametrize("dex", [7, 24])
def test_the_odds_of_a_press_and_of_a_binding_are_exact(dex):
    table = open_to_a_press(brute={"size": "VL"})
    hits = spread(every_fall(table, "press", actor="ana"), lambda events: events[0].roll.hit)
    assert promised(table, "press", actor="ana") == (hits[True],)
    table = got_the_bastard(ana={"dex": dex})
    limbs = spread(every_fall(table, "bind", **AT_THE_BRUTE), lambda events: events[0].bound_limbs)
    assert promised(table, "bind", **AT_THE_BRUTE) == (limbs[1],)


@pytest.mark.rule("C6", "B19")
def test_an_overbear_on_offer_names_as_many_as_fit_with_supporters_first():
    table = brawl(ana={"size": "L"}, bo={"size": "L"}, cy={"size": "L"}, brute={"size": "S"})
    move = table.do("support", actor="cy", target="ana").moves("ana")[0]
    assert move["command"] == {"do": "overbear", "actor": "ana", "with": ["cy"], "target": "brute"}
    assert (move["allies"], move["chance"]) == (["bo", "cy"], "19/20")


def test_moves_that_cannot_be_made_say_why():
    table = brawl(ana={}, bo={}, brute={})
    seat = table.seat("Ann", "ana")
    assert "needs an ally's support" in table.moves("ana", seat)[0]["refused"]
    reasons = {move["command"]["do"]: move.get("refused") for move in open_to_a_press().moves("ana")}
    assert reasons["press"] is None and "must first fail a Break roll while overborne" in reasons["bind"]
