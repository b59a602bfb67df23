"""Routines, weapons, effects, saving throws and powers: the rules that `hex` and `brawl` share."""

import pytest

from tests.support.brawl import brawl, got_the_bastard, open_to_a_press
from tests.support.fight import FightDriver
from tests.support.shove import field
from tests.support.whole_fight import CURE, FIREBALL, PARALYSIS, SLEEP, ana, bo, cy

AT_BO = {"actor": "ana", "target": "bo"}
AXE = {"name": "axe", "damage": "1d8", "magic": 2}


@pytest.fixture(params=["hex", "brawl"])
def play(request):
    def fight(*sheets):
        lacking = ("at", "weight") if request.param == "brawl" else ()
        return FightDriver(
            request.param, *({k: v for k, v in each.items() if k not in lacking} for each in sheets)
        )

    return fight


def until_party(fight):
    round = fight.turn[0]
    while fight.turn != (round + 1, "party"):
        fight.do("end_turn")
    return fight


@pytest.mark.rule("C17")
def test_a_routine_is_as_many_attacks_as_it_has_parts_each_with_its_own_dice(play):
    fight = play(ana(damage="1d3/1d4/1d6", attacks=5), bo())
    for sides in (3, 4, 6):
        assert fight.refuses("attack", **AT_BO, rolls=[15]).sides == sides
        fight.do("attack", **AT_BO, rolls=[15, sides])
    assert (fight["bo"]["hp"], fight.refuses("attack", **AT_BO).code) == (87, "illegal")


@pytest.mark.rule("C17")
@pytest.mark.parametrize(
    ("attacks", "by_round"), [("5/4", [1, 1, 1, 2, 1]), ("4/3", [1, 1, 2, 1, 1]), ("5/3", [1, 2, 2, 1, 2])]
)
def test_a_fraction_of_attacks_goes_by_the_round(play, attacks, by_round):
    fight = play(ana(attacks=attacks), bo())
    for due in by_round:
        for _ in range(due):
            fight.do("attack", **AT_BO, rolls=[2])
        assert fight.refuses("attack", **AT_BO).code == "illegal"
        until_party(fight)


@pytest.mark.rule("C18")
def test_another_weapon_has_its_own_dice_and_plus_and_serves_for_the_whole_turn(play):
    fight = play(ana(attacks=2, magic=5, weapons=[AXE]), bo())
    assert fight.odds("attack", **AT_BO, weapon="Axe")["chance"] == "13/20"
    fight.do("attack", **AT_BO, weapon="axe", rolls=[8, 8])
    assert (fight.events()[0]["text"], fight["bo"]["hp"]) == ("Ana hits Bo with axe.", 90)
    assert fight.refuses("attack", **AT_BO).message.startswith("All of a turn's attacks use one weapon")
    until_party(fight.do("attack", **AT_BO, weapon="axe", rolls=[2])).do("attack", **AT_BO, rolls=[2])
    assert fight.refuses("attack", **AT_BO, weapon="axe").code == "illegal"
    assert fight.refuses("attack", **AT_BO, weapon="bow").message == "Ana has no weapon called 'bow'."


@pytest.mark.rule("C18", "C20")
def test_a_ghouls_touch_is_saved_against_after_the_damage_and_covers_his_next_turn(play):
    assert play(ana(on_hit=PARALYSIS), bo()).do("attack", **AT_BO, rolls=[15, 1, 17])["bo"]["effects"] == []
    fight = play(ana(on_hit=PARALYSIS), bo(), cy()).do("attack", **AT_BO, rolls=[15, 1, 16])
    assert fight.told()[:4] == ["Attacked", "Wounded", "SavesRolled", "EffectAdded"]
    if fight.turn[1] == "party":
        fight.do("end_turn")
    assert (fight["bo"]["conditions"], list(fight.view()["choices"])) == (["helpless"], ["cy"])
    assert fight.do("end_turn")["bo"]["conditions"] == []


@pytest.mark.rule("C19")
def test_the_gms_modifier_shows_to_the_table_though_both_sheets_are_closed(play):
    fight = play(ana(str=18), bo())
    assert fight.odds("attack", **AT_BO, modifier=-3)["chance"] == "9/20"
    (line, *_) = fight.do("attack", **AT_BO, modifier=-3, rolls=[11]).events(None)
    assert (line["text"], line["gm"]) == ("Ana misses Bo, with -3 from the GM.", True)
    assert line["rolls"][0]["modifiers"] == [
        {"name": "The GM's modifier", "value": -3, "rule": "C19", "gm": True}
    ]
    seat = until_party(fight).seat("Ann", "ana")
    assert fight.refuses("attack", **AT_BO, modifier=1, seat=seat).code == "forbidden"


@pytest.mark.rule("C19")
def test_the_modifier_goes_with_every_blow_and_waits_for_the_roll_of_a_rush():
    for verb in ("punch", "wrestle"):
        assert brawl(ana={}, brute={}).odds(verb, actor="ana", target="brute", modifier=4)["chance"] == "3/4"
    assert open_to_a_press().odds("press", actor="ana", modifier=-20)["chance"] == "1/20"
    fight = brawl(ana={}, bo={}, brute={}).do(
        "overbear", actor="ana", with_=["bo"], target="brute", modifier=5
    )
    assert fight.do("swipe", actor="brute", rolls=[4])["brute"]["conditions"] == ["struggling"]
    assert fight.events(None)[0]["text"] == "Ana and Bo drag down Brute, with +5 from the GM."
    assert (
        FightDriver("hex", ana(), bo()).do("overbear", **AT_BO, modifier=5, rolls=[5, 1])["bo"]["at"]
        == "0507"
    )


@pytest.mark.rule("C20")
def test_an_ac_effect_counts_against_all_but_an_overbear():
    fight = FightDriver("hex", ana(), bo()).do("effect", actor="bo", name="Shield", ac=3)
    assert [fight.odds(verb, **AT_BO)["needed"] for verb in ("attack", "overbear")] == [13, 10]
    fight = brawl(ana={}, bo={}, brute={}).do("effect", actor="brute", name="Shield", ac=3)
    blow = {"actor": "ana", "target": "brute"}
    assert [fight.odds(verb, **blow)["needed"] for verb in ("attack", "punch", "wrestle")] == [13] * 3
    assert fight.odds("overbear", **blow, with_=["bo"])["needed"] == 10


@pytest.mark.rule("C20")
def test_an_attack_on_the_helpless_has_no_d20_and_other_blows_are_rolled_as_usual(play):
    fight = play(ana(attacks=2), bo()).do("effect", actor="bo", name="Asleep", helpless=True, wakes=True)
    other = "overbear" if fight.fight.rules.name == "hex" else "punch"
    assert [fight.odds(verb, **AT_BO)["chance"] for verb in ("attack", other)] == ["1/1", "11/20"]
    assert "dispelled" in fight.refuses("edit", actor="bo", set={"conditions": []}).message
    fight.do("attack", **AT_BO, rolls=[5])
    assert (fight["bo"]["hp"], fight["bo"]["conditions"], fight["bo"]["effects"]) == (95, [], [])


@pytest.mark.rule("C20", "B10")
def test_the_helpless_can_be_rushed_and_make_no_swipe():
    fight = brawl(ana={}, bo={}, cy={}, brute={}).do("effect", actor="brute", name="Held", helpless=True)
    fight.do("overbear", actor="ana", with_=["bo"], target="brute", rolls=[9])
    assert fight["brute"]["conditions"] == ["helpless", "struggling"]


@pytest.mark.rule("C20")
def test_an_effect_of_one_turn_put_on_in_his_own_turn_still_covers_his_next(play):
    fight = play(ana(), bo()).do("effect", actor="ana", name="Haste", hit=1, turns=1)
    assert until_party(fight)["ana"]["effects"][0]["turns"] == 0
    assert fight.do("end_turn")["ana"]["effects"] == []
    assert fight.refuses("effect", actor="ana", name="Both", turns=1, rounds=1).code == "invalid"


def test_shove_refuses_what_its_effects_lack():
    refusal = field(ana={}).refuses("effect", actor="ana", name="Shield", ac=1)
    assert refusal.message == "AC bonus is no part of an effect in Shove and Impact."


@pytest.mark.rule("C21")
def test_the_gm_calls_for_saves_in_one_line_and_no_face_saves_or_fails_by_itself(play):
    fight = play(ana(saves=21), bo(saves={"breath": 3}), cy()).do("effect", actor="bo", name="Bless", save=2)
    fight.do("save", actors=["cy", "bo", "ana"], against="breath", rolls=[20, 1, 17])
    assert [line["text"] for line in fight.events()] == ["Against breath: Bo and Cy save; Ana fails."]
    assert (
        fight.do("save", side="foes", rolls=[14, 16]).events()[0]["text"] == "Against spells: Bo and Cy fail."
    )


@pytest.mark.rule("C22")
def test_a_power_takes_the_whole_turn_and_a_use_and_a_save_halves_it_rounding_down(play):
    fight = play(ana(at="0503", attacks=2, powers=[FIREBALL | {"radius": 0}]), bo(), cy(at="0502"))
    fight.do("use", **AT_BO, power="fireball", rolls=[6, 5, 17])
    assert (fight["bo"]["hp"], fight["ana"]["powers"][0]["uses"], fight.turn) == (95, 1, (1, "foes"))
    fight.do("end_turn").do("attack", actor="ana", target="cy", rolls=[2])
    assert fight.refuses("use", **AT_BO, power="fireball").code == "illegal"
    until_party(fight).do("use", **AT_BO, power="fireball", rolls=[6, 5, 16]).do("end_turn")
    assert (fight["bo"]["hp"], "use" in fight.view()["choices"]["ana"]) == (84, False)
    assert fight.refuses("use", **AT_BO, power="fireball").message == "Ana has no use of fireball left."


@pytest.mark.rule("C22")
def test_he_may_heal_himself_and_one_who_saves_escapes_the_effect(play):
    fight = play(ana(hp=5, max_hp=9, powers=[CURE, SLEEP]), bo())
    assert ["kindly" in fight.odds("use", **AT_BO, power=name)["preview"] for name in ("cure", "sleep")] == [
        True,
        False,
    ]
    assert fight.do("use", actor="ana", power="cure", target="ana", rolls=[8])["ana"]["hp"] == 9
    assert fight.do("end_turn").do("use", **AT_BO, power="sleep", rolls=[17])["bo"]["effects"] == []


@pytest.mark.rule("C22")
def test_only_the_gm_uses_a_power_that_is_not_listed(play):
    fight, bolt = play(ana(), bo()), {"name": "bolt", "damage": "1d4+1"}
    assert fight.refuses("use", **AT_BO, power=bolt, seat=fight.seat("Ann", "ana")).code == "forbidden"
    assert fight.refuses("use", **AT_BO, power=bolt | {"half": True}).message.startswith("Power, Half damage")
    assert fight.do("use", **AT_BO, power=bolt, rolls=[3])["bo"]["hp"] == 96
    assert fight.events(None)[0]["gm"]


@pytest.mark.rule("C18", "B16")
def test_at_the_piles_mercy_another_weapon_does_its_own_most():
    fight = got_the_bastard(cy={"weapons": [AXE]}).do("attack", actor="cy", target="brute", weapon="axe")
    assert fight["brute"]["hp"] == 10
