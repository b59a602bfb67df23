"""The hex author's own rules, each an option."""

import pytest

from overbear_domain import limits
from tests.support.hex import combatant
from tests.support.whole_fight import CURE, ana, bo, cy, on_map

AT_BO = {"actor": "ana", "target": "bo"}


def test_the_preset_sets_them_all_and_an_option_given_with_it_wins():
    fight = on_map(ana(), preset="Authentic", bleeding=False, critical_margin=4)
    assert on_map(ana(), **fight.view()["house_rules"]).fight.game.options == fight.fight.game.options
    assert fight.view()["house_rules"] == {
        "preset": "authentic",
        "fouling": True,
        "critical_margin": 4,
        "critical_chain": True,
        "stun_by_degrees": True,
        "bleeding": False,
        "leave_melee_cost": 1,
    }


def fouled(*others, **anas):
    """Ana, in 0506, has driven Bo into Cy's hex, 0507, and may overbear again."""
    return on_map(ana(attacks=2, **anas), bo(), cy(), *others, fouling=True).do(
        "overbear", **AT_BO, rolls=[15, 1]
    )


@pytest.mark.rule("H21")
def test_driven_into_an_ally_both_are_fouled_and_an_overbear_meets_both_weights_and_drives_both():
    fight = fouled()
    assert [(fight[id]["at"], fight[id]["conditions"]) for id in ("bo", "cy")] == [("0507", ["fouled"])] * 2
    assert [each["value"] for each in fight.odds("overbear", **AT_BO)["modifiers"]] == [-4, 2]
    fight.do("overbear", **AT_BO, rolls=[12, 1])
    assert [(fight[id]["at"], fight[id]["hp"]) for id in ("bo", "cy")] == [("0508", 98), ("0508", 100)]


@pytest.mark.rule("H21")
def test_a_pair_goes_back_only_into_a_free_hex_and_walking_out_ends_it():
    fight = fouled(combatant("di", "foes", "0508")).do("overbear", **AT_BO, rolls=[12, 1])
    assert (fight.told()[1], fight["bo"]["at"]) == ("Blocked", "0507")
    fight.do("edit", actor="bo", set={"ac": 9}).do("end_turn")
    assert fight.odds("attack", actor="ana", target="cy")["chance"] == "13/20"
    assert {
        move["command"]["target"] for move in fight.moves("ana") if move["command"]["do"] == "attack"
    } == {"bo", "cy"}
    fight.do("end_turn").do("move", actor="cy", to="0607")
    assert [fight[id]["conditions"] for id in ("bo", "cy")] == [[], []]


@pytest.mark.rule("H21")
def test_only_a_single_standing_ally_is_fouled_and_a_stun_fouls_too():
    for blocker in (cy(side="party"), cy(hp=0, max_hp=9)):
        assert (
            on_map(ana(), bo(), blocker, fouling=True).do("overbear", **AT_BO, rolls=[15, 1])["bo"]["at"]
            == "0506"
        )
    fight = on_map(ana(), bo(hp=8), cy(), fouling=True).do("attack", **AT_BO, rolls=[15, 2])
    assert fight["bo"]["conditions"] == ["fouled", "stunned"]


@pytest.mark.rule("H22")
@pytest.mark.parametrize(("ac", "damage"), [(2, 6), (1, 3), (0, 3)])
def test_a_natural_20_is_critical_only_with_the_margin_to_spare(ac, damage):
    fight = on_map(ana(), bo(ac=ac), critical_margin=2).do("attack", **AT_BO, rolls=[20, 3])
    assert fight["bo"]["hp"] == 100 - damage


@pytest.mark.rule("H22")
@pytest.mark.parametrize(
    ("chain", "bare_head", "times"),
    [
        ([18], True, 2),
        ([19], False, 2),
        ([19], True, 3),
        ([20, 5], False, 3),
        ([20, 20, 19], True, 5),
        ([20] * limits.CRITICAL_CHAIN, False, 12),
    ],
)
def test_the_chain_follows_a_critical_before_the_damage_dice(chain, bare_head, times):
    fight = on_map(ana(), bo(bare_head=bare_head), critical_chain=True).do(
        "attack", **AT_BO, rolls=[20, *chain, 2]
    )
    assert (fight["bo"]["hp"], fight.events()[0]["rolls"][1]["faces"]) == (100 - 2 * times, chain)


def lion_hit_for(*blows, damage="1d4/1d10/1d6", **fields):
    fight = on_map(ana(damage="1d100", attacks=2), bo(hp=36, damage=damage, **fields), stun_by_degrees=True)
    for blow in blows:
        fight.do("attack", **AT_BO, rolls=[15, blow])
    return fight


@pytest.mark.rule("H23")
@pytest.mark.parametrize(
    ("blows", "dice"), [([8], [4, 10, 6]), ([9], [4, 6]), ([12], [4]), ([17], [4]), ([9, 7], [4])]
)
def test_each_share_costs_the_biggest_attack_left_for_his_next_turn(blows, dice):
    fight = lion_hit_for(*blows).do("end_turn")
    assert (fight["bo"]["at"], fight["bo"]["conditions"]) == ("0506", ["staggered"] * (len(dice) < 3))
    for sides in dice:
        assert fight.refuses("attack", actor="bo", target="ana", rolls=[15]).sides == sides
        fight.do("attack", actor="bo", target="ana", rolls=[2])
    assert fight.refuses("attack", actor="bo", target="ana").code == "illegal"
    assert fight.do("end_turn")["bo"]["conditions"] == []


@pytest.mark.rule("H23")
def test_with_none_left_he_is_stunned_and_falls_back():
    for fight in (
        lion_hit_for(18),
        lion_hit_for(12, 6),
        lion_hit_for(9, damage="1d6"),
        lion_hit_for(9, damage="1d6", attacks="3/2"),
    ):
        assert (fight["bo"]["at"], fight["bo"]["conditions"]) == ("0507", ["stunned"])
        assert "Bo falls back to 0507." in [line["text"] for line in fight.events()]
    assert lion_hit_for(35, damage="1d6", attacks=9)["bo"]["conditions"] == ["staggered"]


@pytest.mark.rule("H24")
def test_each_full_11_points_open_a_wound_that_bleeds_as_his_turn_begins_until_any_healing():
    fight = on_map(ana(damage="1d100", attacks=3), bo(hp=200), cy(powers=[CURE]), bleeding=True)
    assert fight.do("attack", **AT_BO, rolls=[15, 10])["bo"]["conditions"] == []
    fight.do("attack", **AT_BO, rolls=[15, 22]).do("attack", **AT_BO, rolls=[15, 21])
    assert (fight["bo"]["hp"], fight["bo"]["conditions"]) == (147, ["bleeding"])
    assert fight.do("end_turn")["bo"]["hp"] == 144
    fight.do("use", actor="cy", power="cure", target="bo", rolls=[1]).do("end_turn").do("end_turn")
    assert (fight["bo"]["hp"], fight["bo"]["conditions"]) == (145, [])
    skeleton = on_map(ana(damage="11"), bo(bloodless=True), bleeding=True).do("attack", **AT_BO, rolls=[15])
    assert skeleton["bo"]["conditions"] == []


@pytest.mark.rule("H25")
def test_leaving_a_foe_who_can_act_costs_more():
    def left(foe):
        return on_map(ana(), foe, leave_melee_cost=1).do("move", actor="ana", to="0503")["ana"]["ap"]

    assert [left(bo()), left(bo(at="0507")), left(bo(hidden=True))] == [2, 3, 3]
    fight = on_map(ana(action_points=3), bo(), leave_melee_cost=1).do("attack", **AT_BO, rolls=[2])
    assert fight.view()["choices"] == {"ana": ["end_turn"]}
