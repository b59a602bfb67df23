"""What bots make of missiles, powers, hazards, doors and a rout."""

import pytest

from overbear_domain.analysis.bots import bot_command
from overbear_domain.analysis.simulation import play_out
from tests.support.fight import FightDriver
from tests.support.hex import combatant
from tests.support.tactics import armed_crowd, trials, wins_over_the_naive
from tests.support.whole_fight import BOW, CURE, FIREBALL, PIKE, WARD, ana, bo, cy, on_map

AXE = {"name": "axe", "damage": "2d6"}


def choice(fight, actor="ana"):
    """What a bot would do in her place, less her id. The rules must allow it."""
    fight.send({"do": "assign", "actor": actor, "seat": "bot"})
    command = bot_command(fight.fight)
    fight.do(command["do"], seat="bot", **{name: command[name] for name in command.keys() - {"do"}})
    return {name: value for name, value in command.items() if name != "actor"}


def painted(kind, *hexes, **fields):
    return {"kind": kind, "hexes": list(hexes), **fields}


def pit(*hexes):
    return painted("drop", *hexes, depth=20)


def routed(fight):
    return fight.do("edit", actor="ana", set={"conditions": ["routed"]})


def test_an_archer_shoots_from_where_she_is_and_stays_there():
    fight = on_map(ana(weapons=[BOW | {"range": [9, 12, 15]}]), bo(at="0512"))
    assert [choice(fight), choice(fight)] == [
        {"do": "attack", "target": "bo", "weapon": "bow"},
        {"do": "end_turn"},
    ]


def test_one_with_only_a_bow_steps_back_to_shoot():
    fight = on_map(ana(range=[6, 9, 12], weight=40), bo())
    assert [choice(fight)["do"], choice(fight)["do"]] == ["move", "attack"]


def test_a_pike_strikes_over_a_friend_in_a_passage():
    fight = on_map(ana("0101", weapons=[PIKE]), cy("0102", side="party"), bo("0103"), columns=1)
    assert choice(fight) == {"do": "attack", "target": "bo", "weapon": "pike"}


def test_she_draws_the_better_weapon():
    assert choice(on_map(ana(weapons=[BOW, AXE], weight=40), bo()))["weapon"] == "axe"


def test_a_burst_is_aimed_past_the_foes_to_spare_a_friend():
    friend = combatant("di", "party", "0508")
    fight = on_map(ana(powers=[FIREBALL]), friend, bo("0509", hp=9), cy("0510", hp=9))
    assert choice(fight)["do"] == "use"
    assert fight.events()[0]["with"] == ["bo", "cy"]


def test_a_burst_that_would_catch_a_friend_is_held_back():
    friend = combatant("di", "party", "0108")
    fight = on_map(ana("0101", powers=[FIREBALL]), friend, bo("0109", hp=5), columns=1, rows=9)
    assert choice(fight)["do"] != "use"


def test_a_burst_takes_no_account_of_hidden_foes():
    def aimed(*lurkers):
        return choice(on_map(ana(powers=[FIREBALL]), bo("0510", hp=9), *lurkers))

    assert aimed(cy("0512", hp=5, hidden=True)) == aimed() != aimed(cy("0512", hp=5))


def test_a_healer_goes_to_a_friend_who_is_down_and_raises_him():
    fight = on_map(
        ana(powers=[CURE | {"uses": 1}]), cy("0502", side="party", hp=-1, max_hp=9), bo("0515"), rows=20
    )
    assert [choice(fight), choice(fight)] == [{"do": "move", "to": "0503"}, {"do": "end_turn"}]
    fight.do("end_turn")
    assert choice(fight) == {"do": "use", "power": "cure", "target": "cy"}


def test_a_ward_is_cast_once_as_the_foe_draws_near():
    fight = on_map(ana(powers=[WARD | {"uses": 3}]), bo("0511"))
    assert choice(fight) == {"do": "use", "power": "ward", "target": "ana"}
    assert choice(fight.do("end_turn"))["do"] == "move"


def test_she_overbears_the_foe_who_has_a_drop_behind_him():
    sheets = ana(damage="2d6"), bo(), cy("0504", hp=30)
    assert choice(on_map(*sheets)) == {"do": "attack", "target": "cy"}
    assert choice(on_map(*sheets, terrain=[pit("0507")])) == {"do": "overbear", "target": "bo"}


def test_she_moves_off_the_brink_before_she_strikes():
    fight = on_map(ana(weight=40), bo(), terrain=[pit("0504")])
    assert [choice(fight)["do"], choice(fight)["do"]] == ["move", "attack"]


def test_she_goes_round_a_fire_and_through_it_only_where_she_must():
    fire = painted("fire", "0103")
    wide = on_map(ana("0101"), bo("0109"), columns=2, terrain=[fire])
    assert choice(wide)["do"] == "move"
    assert "0103" not in wide.events()[0]["path"]
    narrow = on_map(ana("0102"), bo("0109"), columns=1, terrain=[fire])
    assert [choice(narrow)["to"], choice(narrow)["to"]] == ["0103", "0107"]


def test_she_opens_a_door_that_is_in_her_way():
    fight = on_map(ana("0101"), bo("0104"), columns=1, terrain=[painted("door", "0103")])
    assert [choice(fight)["do"] for _ in range(4)] == ["move", "door", "move", "attack"]


def test_a_foe_who_has_surrendered_is_left_alone():
    fight = on_map(ana(), bo(hp=1), cy("0501")).do("edit", actor="bo", set={"conditions": ["surrendered"]})
    assert choice(fight) == {"do": "move", "to": "0502"}


def test_one_who_is_routed_gets_clear_and_flees_or_if_cornered_surrenders():
    fight = routed(on_map(ana(), bo()))
    assert [choice(fight)["do"], choice(fight)["do"]] == ["move", "flee"]
    assert choice(routed(on_map(ana("0101"), bo("0102"), columns=1))) == {"do": "surrender"}


def tough(id, side, **fields):
    return {"id": id, "name": id.title(), "side": side, "hp": 12, **fields}


def test_a_brawler_picks_his_weapon_heals_a_friend_and_flees_when_routed():
    foe = tough("bo", "foes")
    assert choice(FightDriver("brawl", tough("ana", "party", weapons=[AXE]), foe))["weapon"] == "axe"
    healer, hurt = tough("ana", "party", powers=[CURE]), tough("cy", "party", hp=2, max_hp=12)
    assert choice(FightDriver("brawl", healer, hurt, foe)) == {"do": "use", "power": "cure", "target": "cy"}
    assert choice(routed(FightDriver("brawl", healer, foe))) == {"do": "flee"}


def on_a_cliff(*sheets):
    return FightDriver("shove", *sheets, options={"terrain": [{"kind": "drop", "zones": ["A3"]}]})


def test_impact_goes_on_driving_a_foe_over_the_edge():
    fight = on_a_cliff(tough("ana", "party", at="B3"), tough("bo", "foes", at="B3"))
    fight.do("shove", actor="ana", target="bo", impact=1)
    assert choice(fight)["to"] == "A3"
    assert fight["bo"]["conditions"] == ["fallen"]


def test_fire_is_entered_only_for_the_last_foe_and_after_a_wait():
    def beside_a_fire(*others):
        cast = tough("ana", "party", at="B3"), tough("bo", "foes", at="A3"), *others
        return FightDriver("shove", *cast, options={"terrain": [{"kind": "fire", "zones": ["A3"]}]})

    assert choice(beside_a_fire(tough("cy", "foes", at="E7")))["to"] != "A3"
    fight = beside_a_fire()
    for _ in range(3):
        assert choice(fight) == {"do": "end_turn"}
        fight.do("end_turn")
    assert choice(fight) == {"do": "move", "to": "A3"}


def test_a_captive_in_the_only_lane_is_walked_past():
    cast = tough("ana", "party", at="A2"), tough("bo", "foes", at="A2"), tough("cy", "foes", at="A4")
    fight = FightDriver("shove", *cast, options={"lanes": 1})
    fight.do("edit", actor="bo", set={"conditions": ["surrendered"]})
    assert choice(fight) == {"do": "move", "to": "A3"}


def test_a_pile_lets_go_of_one_who_has_surrendered():
    cast = tough("ana", "party"), tough("di", "party"), tough("bo", "foes"), tough("cy", "foes")
    fight = FightDriver("brawl", *cast).do("overbear", actor="ana", target="bo", with_=["di"])
    fight.do("swipe", actor="bo", rolls=[20]).do("surrender", actor="bo").do("end_turn")
    assert choice(fight) == {"do": "release"}


def test_one_who_is_routed_from_a_shove_disengages_and_flees():
    fight = routed(on_a_cliff(tough("ana", "party", at="C3", engaged=["bo"]), tough("bo", "foes", at="C3")))
    assert choice(fight) == {"do": "move"}
    assert choice(fight.do("end_turn")) == {"do": "flee"}


@pytest.mark.parametrize(
    ("rules", "size", "options"),
    [
        ("hex", 9, {"preset": "authentic"}),
        ("hex", 8, {"action_points": 2}),
        ("shove", 6, {}),
        ("brawl", 0, {}),
    ],
)
def test_bots_finish_fights_on_any_painted_map(rules, size, options):
    for seed in range(20):
        fight = armed_crowd(rules, 2 + seed % 7, size, seed, options)
        assert next(play_out(fight, range(1), seed)).victor, seed


@pytest.mark.parametrize("name", trials())
def test_a_bot_that_knows_all_this_beats_one_that_does_not(name):
    assert wins_over_the_naive(trials()[name], fights=15) >= 2 / 3
