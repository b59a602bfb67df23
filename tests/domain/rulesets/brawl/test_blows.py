"""Weapons, punches, holds and their damage (B1 to B9)."""

import pytest

from tests.support.brawl import brawl, story, struggling, until


def duel(brute=None, options=None, **ana):
    return brawl(options, ana=ana, brute=brute or {})


def blow(table, verb, *rolls):
    return table.do(verb, actor="ana", target="brute", rolls=list(rolls))


def losses(table, id="brute"):
    """Real, and temporary."""
    return table[id]["max_hp"] - table[id]["hp"] - table[id]["temporary"], table[id]["temporary"]


@pytest.mark.rule("B1", "C11")
def test_a_roll_hits_when_it_and_ov_reach_ten_and_dv():
    assert blow(duel({"ac": 4}, thac0=17), "attack", 12)["brute"]["hp"] == 20
    assert blow(duel({"ac": 4}, thac0=17), "attack", 13, 5)["brute"]["hp"] == 15


@pytest.mark.rule("B1")
def test_a_twenty_always_hits_for_plain_damage_and_a_one_always_misses():
    assert blow(duel({"ac": -10}), "attack", 20, 4)["brute"]["hp"] == 16
    assert blow(duel(thac0=1), "attack", 1)["brute"]["hp"] == 20


@pytest.mark.rule("B2", "C13")
def test_a_weapon_adds_strength_magic_and_effects_and_all_of_it_is_real():
    table = duel(str=18, str_percent=76, magic=1, damage="2d4+1")
    table.do("effect", actor="ana", name="Bless", hit=1, damage=2)
    assert losses(blow(table, "attack", 10 - 2 - 1 - 1, 1, 2)) == (1 + 2 + 1 + 4 + 1 + 2, 0)


@pytest.mark.rule("C12")
@pytest.mark.parametrize(("verb", "rolls"), [("attack", [18, 1]), ("punch", [18, 1, 99]), ("wrestle", [18])])
def test_the_feeblest_hit_does_a_point(verb, rolls):
    assert blow(duel(str=1), verb, *rolls)["brute"]["hp"] == 19


@pytest.mark.rule("B2", "B3")
def test_attacks_are_shared_among_weapon_fist_and_grip_and_bar_anything_else():
    table = brawl(ana={"attacks": 3, "bound_limbs": 1}, bo={}, brute={})
    blow(table, "punch", 2)
    assert table.view()["choices"]["ana"] == ["punch", "wrestle", "attack", "end_turn"]
    assert table.refuses("overbear", actor="bo", with_=["ana"], target="brute").code == "illegal"
    assert table.refuses("untie", actor="ana", target="ana").code == "illegal"
    assert table.refuses("support", actor="ana", target="bo").code == "illegal"
    blow(blow(table, "wrestle", 2), "attack", 2)
    assert "no attack left" in table.refuses("punch", actor="ana", target="brute").message


@pytest.mark.rule("B3")
def test_strength_and_effects_move_the_row_but_ov_and_magic_do_not():
    table = duel(str=17, thac0=15, magic=3).do("effect", actor="ana", name="Bless", hit=2)
    assert "lands a jab" in story(blow(table, "punch", 12, 1, 99))


@pytest.mark.rule("B3")
def test_a_house_rule_counts_ov_towards_the_row():
    table = duel(options={"row_counts_ov": True}, thac0=15)
    assert "lands a kidney punch" in story(blow(table, "punch", 12, 1, 99))


TABLE = """25 haymaker 10 bear_hug*;
20 haymaker 10 bear_hug*; 19 wild_swing 1 arm_twist; 18 rabbit_punch 3 kick;
17 kidney_punch 5 trip; 16 glancing_blow 2 elbow_smash; 15 jab 6 arm_lock*; 14 uppercut 8 leg_twist;
13 hook 9 leg_lock; 12 kidney_punch 5 throw; 11 hook 10 gouge; 10 glancing_blow 3 elbow_smash;
9 combination 10 leg_lock*; 8 uppercut 9 headlock*; 7 combination 10 throw; 6 jab 8 gouge;
5 glancing_blow 3 kick; 4 rabbit_punch 5 arm_lock*; 3 hook 12 gouge; 2 uppercut 15 headlock*;
1 wild_swing 2 leg_twist; 0 haymaker 25 bear_hug*; -4 haymaker 25 bear_hug*"""


@pytest.mark.rule("B4", "B5", "B7")
@pytest.mark.parametrize("row", [row.strip() for row in TABLE.split(";")])
def test_each_row_has_its_punch_its_knock_out_and_its_grip(row):
    roll, punch, knock_out, wrestle = (cell.replace("_", " ") for cell in row.split())

    def landing(verb, *rolls):
        table = duel(thac0=1).do("effect", actor="ana", name="Luck", hit=int(roll) - 10)
        return blow(table, verb, 10, *rolls)

    assert f" {punch} on" in story(landing("punch", 1, int(knock_out) + 1))
    assert landing("punch", 1, int(knock_out), 1)["brute"]["conditions"] == ["knocked_out"]
    grip = landing("wrestle")
    assert f" {wrestle.rstrip('*')}." in story(grip)
    assert grip["brute"]["conditions"] == (["struggling"] if "*" in wrestle else [])


@pytest.mark.rule("B5")
def test_a_fist_is_a_d2_and_knuckles_a_d3():
    assert duel().refuses("punch", actor="ana", target="brute", rolls=[14]).sides == 2
    assert blow(duel(knuckles=True, str=16, magic=2), "punch", 14, 3, 99)["brute"]["hp"] == 16


@pytest.mark.rule("B5", "C8")
def test_a_knock_out_costs_its_turns_and_a_shorter_one_takes_none_back():
    table = blow(duel(), "punch", 14, 1, 8, 3)
    blow(table, "punch", 14, 1, 8, 1).do("end_turn", actor="ana")
    assert (table.turn, table["brute"]["conditions"]) == ((4, "party"), ["knocked_out"])
    table.do("end_turn", actor="ana")
    assert (table.turn, table["brute"]["conditions"]) == ((4, "foes"), [])


@pytest.mark.rule("B5", "C9")
def test_a_punch_that_puts_him_down_still_knocks_him_out_underneath():
    table = blow(duel({"hp": 1}), "punch", 14, 1, 8, 5)
    assert table["brute"]["conditions"] == ["down"]
    assert table.do("end_turn", actor="ana")["brute"]["conditions"] == ["knocked_out"]


@pytest.mark.rule("B6")
@pytest.mark.parametrize(
    ("kinds", "penalty"),
    [
        ("none padded leather hide", 0),
        ("studded", 1),
        ("chain ring scale", 2),
        ("splint banded plate", 5),
        ("field_plate", 8),
        ("full_plate", 10),
    ],
)
def test_his_own_armour_hinders_a_wrestler_and_not_a_boxer(kinds, penalty):
    for armour in kinds.split():
        table = duel({"armour": "plate"}, armour=armour, thac0=19)
        assert table.odds("wrestle", actor="ana", target="brute")["percent"] == 60 - 5 * penalty
        assert table.odds("punch", actor="ana", target="brute")["percent"] == 60


@pytest.mark.rule("B6", "C13")
def test_wrestling_does_one_and_strength_and_effects():
    table = duel(str=18, magic=5).do("effect", actor="ana", name="Rage", damage=1)
    assert losses(blow(table, "wrestle", 17)) == (1, 3)


@pytest.mark.rule("B7")
def test_a_hold_makes_a_pile_of_one_and_ends_the_wrestlers_turn():
    table = blow(duel(attacks=3), "wrestle", 15)
    assert table.told()[-3:] == ["Engaged", "StateChanged", "TurnStarted"]
    assert table["brute"]["pile"] == {"members": ["ana"], "stage": "struggling", "next": "break_free"}
    assert table.turn == (1, "foes")


@pytest.mark.rule("B7")
@pytest.mark.parametrize(
    "edit", [{"side": "party"}, {"conditions": ["knocked_out"]}, {"bound_limbs": 4}, {"hp": 0}, {"hp": 1}]
)
def test_a_hold_on_an_ally_or_on_one_who_cannot_act_only_hurts(edit):
    table = duel(attacks=2).do("edit", actor="brute", set=edit)
    blow(table, "wrestle", 15)
    assert "Wounded" in table.told() and "Engaged" not in table.told()
    assert "wrestle" in table.view()["choices"]["ana"]


@pytest.mark.rule("B7")
def test_a_hold_on_a_member_or_a_victim_only_hurts():
    table = struggling(cy={}, imp={}).do("wrestle", actor="imp", target="ana", rolls=[15])
    assert (table["ana"]["hp"], table["ana"]["pile"]) == (19, None)
    until("party", table).do("wrestle", actor="cy", target="brute", rolls=[15])
    assert (table["brute"]["hp"], table["brute"]["pile"]["members"]) == (19, ["ana", "bo"])


@pytest.mark.rule("B8")
def test_every_fourth_point_is_real_whoever_dealt_it_and_weapons_are_not_counted():
    table = brawl(ana={"attacks": 3}, bo={"str": 19}, brute={})
    assert losses(blow(table, "punch", 14, 2, 99)) == (0, 2)
    assert losses(blow(table, "attack", 14, 3)) == (3, 2)
    assert losses(blow(table, "wrestle", 14)) == (3, 3)
    assert losses(table.do("punch", actor="bo", target="brute", rolls=[14, 2, 99])) == (6, 9)


@pytest.mark.rule("B8", "B9")
def test_the_count_runs_on_after_he_has_recovered():
    table = blow(duel(knuckles=True), "punch", 14, 3, 99)
    for _ in range(7):
        table.do("end_turn")
    assert losses(table) == (0, 0)
    assert losses(blow(table, "wrestle", 14)) == (1, 0)


@pytest.mark.rule("B9")
def test_a_point_comes_back_only_after_a_round_without_damage():
    table = blow(duel(knuckles=True), "punch", 14, 3, 99).do("end_turn")
    assert losses(table) == (0, 3)
    assert losses(blow(table, "attack", 14, 1).do("end_turn")) == (1, 3)
    assert losses(table.do("damage", actor="brute", amount=1).do("end_turn").do("end_turn")) == (2, 3)
    assert losses(blow(table, "punch", 2).do("end_turn")) == (2, 2)


@pytest.mark.rule("B9")
def test_being_dragged_down_is_no_hit():
    table = struggling(brute={"hp": 15, "max_hp": 20, "temporary": 5})
    assert losses(table.do("break_free", actor="brute", rolls=[20])) == (0, 4)


@pytest.mark.rule("B9", "C9")
def test_only_real_damage_kills_and_the_dead_get_nothing_back():
    table = duel({"hp": -12, "max_hp": 20, "temporary": 4}).do("end_turn")
    assert (table["brute"]["hp"], table["brute"]["conditions"]) == (-11, ["down"])
    blow(table, "attack", 14, 2).do("end_turn").do("end_turn")
    assert (table["brute"]["hp"], table["brute"]["conditions"]) == (-13, ["dead"])
    assert table.refuses("punch", actor="ana", target="brute").code == "illegal"
