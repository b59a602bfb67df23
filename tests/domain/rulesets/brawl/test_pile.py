"""The ladder from struggling to bound (B13 to B18)."""

import pytest

from tests.support.brawl import brawl, got_the_bastard, open_to_a_press, overborne, story, struggling, until

AT_THE_BRUTE = {"actor": "ana", "target": "brute"}


def breaking(table, *rolls):
    return table.do("break_free", actor="brute", rolls=list(rolls))


def state(table):
    return table["brute"]["conditions"]


@pytest.mark.rule("B13")
def test_a_held_victim_can_only_try_to_break():
    table = struggling(brute={"bound_limbs": 1}, imp={})
    for verb, target in (("attack", "ana"), ("wrestle", "ana"), ("untie", "brute"), ("support", "imp")):
        assert table.refuses(verb, actor="brute", target=target).code == "illegal"
    assert table.refuses("break_free", actor="imp").code == "illegal"


@pytest.mark.rule("B13", "B14")
@pytest.mark.parametrize(
    ("rolls", "free"),
    [
        ([17], False),
        ([16, 20, 20], False),
        ([15, 20, 20], True),
        ([10, 8, 8], False),
        ([10, 9, 8], True),
        ([10, 20, 4], False),
    ],
    ids=["over his STR", "on it", "one under", "a tie", "a point more", "a roll over counts 0"],
)
def test_he_must_be_further_under_his_strength_than_the_whole_pile(rolls, free):
    table = breaking(struggling(ana={"str": 12}, brute={"str": 16}), *rolls)
    assert state(table) == ([] if free else ["struggling"])
    assert (table["ana"]["holding"] is None) == free
    assert table.turn == (2, "party")


@pytest.mark.rule("B13")
def test_members_roll_in_the_order_that_they_joined_and_a_percentile_counts_for_nothing():
    table = brawl(ana={"str": 3}, bo={"str": 18, "str_percent": 100}, cy={"str": 7}, brute={"str": 25})
    table.do("overbear", actor="cy", with_=["ana"], target="brute").do("swipe", actor="brute", rolls=[20])
    table.do("join_pile", actor="bo", target="brute")
    assert "5 under STR against the pile's 4" in story(breaking(table, 20, 5, 4, 16))


@pytest.mark.rule("B13", "C4")
@pytest.mark.parametrize("whose", [{"actor": "brute"}, {}], ids=["his own", "his side's"])
def test_ending_the_turn_without_a_roll_is_one_failure(whose):
    assert struggling().do("end_turn", **whose)["brute"]["pile"]["next"] == "press"
    table = overborne().do("end_turn", **whose)
    assert (state(table), table.told().count("BreakAttempted")) == (["got_the_bastard"], 1)


@pytest.mark.rule("B13", "B15")
def test_ending_the_turn_after_a_roll_is_no_failure():
    table = breaking(overborne(imp={}), 1, 20, 20).do("end_turn", actor="brute").do("end_turn")
    assert table["brute"]["pile"] == {"members": ["ana", "bo"], "stage": "struggling", "next": "break_free"}


@pytest.mark.rule("B14")
def test_a_press_that_hits_dv_0_overbears_him_and_one_that_misses_does_not():
    assert state(open_to_a_press(brute={"ac": 2}).do("press", actor="bo", rolls=[9])) == ["overborne"]
    assert state(open_to_a_press(brute={"ac": 2}).do("press", actor="bo", rolls=[8])) == ["struggling"]


@pytest.mark.rule("B14")
@pytest.mark.parametrize(
    ("held_dv", "ac", "needed"),
    [("lower", 2, 10), ("lower", 6, 10), ("lower", 9, 7), ("zero", 9, 10), ("minus_four", 2, 14)],
)
def test_every_attack_on_a_held_victim_meets_his_lowered_dv(held_dv, ac, needed):
    table = open_to_a_press({"held_dv": held_dv}, cy={}, brute={"ac": ac})
    assert table.odds("press", actor="ana")["needed"] == needed
    for verb in ("attack", "punch", "wrestle"):
        assert table.odds(verb, actor="cy", target="brute")["needed"] == needed


@pytest.mark.rule("B15", "B18", "C3")
def test_breaking_from_overborne_goes_back_one_rung_and_the_pile_must_wait():
    table = breaking(overborne(), 1, 20, 20)
    assert (state(table), table.turn) == (["struggling"], (3, "foes"))
    table = breaking(overborne(cy={}), 1, 20, 20)
    assert table.refuses("press", actor="ana").code == "illegal"
    assert table.view()["choices"]["ana"] == ["release", "end_turn"]


@pytest.mark.rule("B15", "B16")
def test_an_opening_that_is_not_used_closes_with_the_piles_turn():
    table = got_the_bastard().do("end_turn", actor="ana")
    assert state(table) == ["got_the_bastard"]
    assert state(table.do("end_turn", actor="bo")) == ["overborne"]
    assert state(got_the_bastard().do("end_turn")) == ["overborne"]


@pytest.mark.rule("B16", "B18")
@pytest.mark.parametrize(("face", "limbs"), [(13, 1), (14, 0)])
def test_binding_takes_a_roll_at_or_under_dex_and_the_whole_piles_action(face, limbs):
    table = got_the_bastard(ana={"dex": 13}, cy={}).do("bind", rolls=[face], **AT_THE_BRUTE)
    assert (table["brute"]["bound_limbs"], state(table)) == (limbs, ["overborne"])
    assert list(table.view()["choices"]) == ["cy"]


@pytest.mark.rule("B16")
def test_a_members_punch_cannot_miss_and_a_plain_d20_picks_the_row():
    table = got_the_bastard(ana={"str": 19, "attacks": 2}).do("punch", rolls=[1, 1, 3], **AT_THE_BRUTE)
    assert "lands a wild swing" in story(table)
    assert (table["brute"]["hp"], table["brute"]["temporary"], table.turn[1]) == (12, 6, "foes")


@pytest.mark.rule("B16")
def test_a_member_needs_a_small_weapon_and_does_its_highest_damage():
    table = got_the_bastard(bo={"weapon_size": "S", "damage": "1d4+1", "str": 16, "magic": 1})
    assert "size S" in table.refuses("attack", **AT_THE_BRUTE).message
    table.do("effect", actor="bo", name="Rage", damage=2).do("attack", actor="bo", target="brute")
    assert (table["brute"]["hp"], table["brute"]["temporary"], state(table)) == (11, 0, ["overborne"])


@pytest.mark.rule("B16", "B18")
def test_an_ally_outside_takes_the_opening_with_any_weapon_and_rolls_for_his_next_attack():
    table = got_the_bastard(cy={"damage": "2d6", "weapon_size": "L", "attacks": 2})
    assert table.refuses("bind", actor="cy", target="brute").code == "illegal"
    table.do("attack", actor="cy", target="brute")
    assert (table["brute"]["hp"], state(table)) == (8, ["overborne"])
    assert table.refuses("bind", **AT_THE_BRUTE).code == "illegal"
    assert table.view()["choices"]["ana"] == ["release", "end_turn"]
    assert table.refuses("attack", actor="cy", target="brute").sides == 20


@pytest.mark.rule("B16")
def test_other_blows_from_outside_are_rolled_and_leave_the_opening():
    table = breaking(overborne(cy={}, wolf={}), 20).do("attack", actor="wolf", target="brute", rolls=[6, 1])
    table.do("punch", actor="cy", target="brute", rolls=[6, 1, 99])
    assert (table["brute"]["hp"], state(table)) == (18, ["got_the_bastard"])


@pytest.mark.rule("B17")
@pytest.mark.parametrize(("strength", "limbs", "left"), [(18, 1, 9), (19, 2, 4), (25, 3, 3), (3, 3, 1)])
def test_each_bound_limb_halves_his_strength(strength, limbs, left):
    table = struggling(brute={"str": strength, "bound_limbs": limbs})
    assert table.refuses("break_free", actor="brute", rolls=[left]).code == "needs_roll"
    assert breaking(table, left + 1)["brute"]["str"] == strength


@pytest.mark.rule("B17")
def test_ropes_weaken_his_blows_and_his_grip_and_take_his_percentile():
    ana = {"str": 18, "str_percent": 100, "bound_limbs": 2, "magic": 1}
    table = brawl(ana=ana, brute={})
    assert table.odds("attack", **AT_THE_BRUTE)["modifiers"] == [
        {"name": "STR 4, with 2 limbs bound", "value": -2, "rule": "B17", "ruling": True},
        {"name": "Magic weapon", "value": 1, "rule": "B2"},
    ]
    assert table.do("attack", rolls=[11, 6], **AT_THE_BRUTE)["brute"]["hp"] == 14
    assert state(breaking(struggling(ana=ana), 6, 1, 20)) == []


@pytest.mark.rule("B17", "C10")
def test_the_fourth_limb_binds_him_and_ends_the_pile():
    table = got_the_bastard(brute={"bound_limbs": 3}).do("bind", rolls=[1], **AT_THE_BRUTE)
    assert (state(table), table["ana"]["holding"], table.view()["victor"]) == (["bound"], None, "party")
    assert table.turn == (4, "party")


@pytest.mark.rule("B17")
def test_a_knock_out_or_a_fall_ends_the_pile_and_frees_those_who_have_not_acted():
    assert state(got_the_bastard().do("punch", rolls=[20, 1, 1, 1], **AT_THE_BRUTE)) == ["knocked_out"]
    table = got_the_bastard(cy={"damage": "20"}).do("attack", actor="cy", target="brute")
    assert (state(table), table["brute"]["pile"]) == (["down"], None)
    assert "wrestle" in table.view()["choices"]["ana"]


@pytest.mark.rule("B17")
def test_untying_frees_one_limb_of_a_friend_or_of_oneself():
    table = brawl(ana={"bound_limbs": 4}, bo={}, brute={})
    assert "is bound" in table.refuses("untie", actor="ana", target="ana").message
    assert "no limb bound" in table.refuses("untie", actor="bo", target="bo").message
    assert table.do("untie", actor="bo", target="ana")["ana"]["conditions"] == []
    assert table.do("untie", actor="ana", target="ana")["ana"]["bound_limbs"] == 2
    assert table.turn == (1, "foes")


@pytest.mark.rule("B17")
def test_a_held_victim_cannot_be_untied():
    table = struggling(brute={"bound_limbs": 1}, imp={})
    assert "while held" in table.refuses("untie", actor="imp", target="brute").message


@pytest.mark.rule("B18")
def test_a_press_counts_one_who_has_just_joined_or_ended_his_turn_and_needs_no_support():
    table = open_to_a_press(cy={}, di={})
    seat = table.seat("Ann", "ana")
    table.do("join_pile", actor="cy", target="brute").do("end_turn", actor="bo")
    assert table.refuses("press", actor="cy").code == "illegal"
    assert [each["value"] for each in table.odds("press", actor="ana")["modifiers"]] == [2]
    assert "OverbearAttempted" in table.do("press", actor="ana", seat=seat).told()


@pytest.mark.rule("B18")
def test_a_failed_break_opens_one_press():
    table = open_to_a_press(cy={}).do("press", actor="ana", rolls=[1])
    assert table.refuses("press", actor="bo").code == "illegal"
    assert table["brute"]["pile"]["next"] == "break_free"


@pytest.mark.rule("B18")
def test_a_member_can_do_nothing_else():
    table = open_to_a_press(ana={"weapon_size": "S", "bound_limbs": 1}, cy={}, imp={})
    for verb in ("attack", "punch", "wrestle", "bind", "join_pile"):
        for target in ("brute", "imp"):
            assert table.refuses(verb, actor="ana", target=target).code == "illegal"
    assert table.refuses("untie", actor="ana", target="ana").code == "illegal"
    assert table.refuses("support", actor="ana", target="cy").code == "illegal"


@pytest.mark.rule("B18")
def test_letting_go_is_an_action_and_the_last_to_do_so_frees_him():
    table = open_to_a_press().do("release", actor="ana")
    assert (state(table), table.view()["choices"]) == (
        ["struggling"],
        {"bo": ["press", "release", "end_turn"]},
    )
    assert state(table.do("release", actor="bo")) == []


@pytest.mark.rule("B18")
def test_members_who_fall_drop_out_and_a_victim_so_freed_still_has_his_action():
    table = struggling(imp={"attacks": 2, "damage": "20"})
    assert table.do("attack", actor="imp", target="ana", rolls=[10])["brute"]["pile"]["members"] == ["bo"]
    assert state(table.do("punch", actor="imp", target="bo", rolls=[20, 1, 1, 1])) == []
    assert until("foes", table).do("attack", actor="brute", target="bo", rolls=[10, 1]).turn[0] > 1
