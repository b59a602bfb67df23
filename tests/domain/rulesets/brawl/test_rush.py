"""From the rush to the pile's first roll, and how many can join in (B10 to B12, B19)."""

import pytest

from tests.support.brawl import brawl, rushed, struggling, until

TOGETHER = {"actor": "ana", "with_": ["bo"], "target": "brute"}


@pytest.mark.rule("B10")
def test_one_attacker_is_too_few_and_a_friend_is_no_victim():
    table = brawl(ana={}, bo={}, cy={}, brute={})
    assert "at least two" in table.refuses("overbear", actor="ana", target="brute").message
    assert "same side" in table.refuses("overbear", actor="ana", with_=["bo"], target="cy").message


@pytest.mark.rule("B10")
@pytest.mark.parametrize(
    "edit", [{"bound_limbs": 4}, {"conditions": ["knocked_out"]}, {"hp": 0}, {"hp": -10}]
)
def test_one_who_cannot_act_is_not_overborne(edit):
    table = brawl(ana={}, bo={}, brute={}).do("edit", actor="brute", set=edit)
    assert table.refuses("overbear", **TOGETHER).code == "illegal"


@pytest.mark.rule("B10")
def test_nobody_is_in_two_piles():
    table = struggling(cy={}, di={}, imp={}, wolf={})
    until("beasts", table)
    assert "another side's" in table.refuses("join_pile", actor="wolf", target="brute").message
    table.do("wrestle", actor="wolf", target="imp", rolls=[15])
    for ally, target in (("di", "brute"), ("di", "wolf"), ("di", "imp")):
        assert (
            "already in a pile" in table.refuses("overbear", actor="cy", with_=[ally], target=target).message
        )
    table.do("remove", actor="wolf")
    assert "Ana is already" in table.refuses("overbear", actor="cy", with_=["ana"], target="imp").message


@pytest.mark.rule("C6")
def test_a_player_names_an_ally_only_after_his_support():
    table = brawl(ana={}, bo={}, brute={})
    ann, bob = table.seat("Ann", "ana"), table.seat("Bob", "bo")
    assert table.refuses("overbear", seat=ann, **TOGETHER).code == "forbidden"
    table.do("support", seat=bob, actor="bo", target="ana").do("overbear", seat=ann, **TOGETHER)
    assert table.view()["board"]["rush"] == {"target": "brute", "attackers": ["ana", "bo"], "sitting_out": []}


@pytest.mark.rule("B11", "C5")
def test_everyone_waits_for_the_swipe_but_the_gms_tools_work():
    table = rushed(cy={})
    assert (table.view()["pending"], table.view()["choices"]) == ("brute", {"brute": ["swipe"]})
    assert table.refuses("punch", actor="cy", target="brute").code == "illegal"
    assert table.refuses("end_turn").code == "illegal"
    assert table.refuses("swipe", actor="brute", target="cy").code == "illegal"
    assert table.do("damage", actor="cy", amount=1).view()["pending"] == "brute"


@pytest.mark.rule("B11", "B12")
def test_one_who_is_hit_sits_out_and_the_last_swipe_brings_the_roll():
    table = rushed(brute={"attacks": 2})
    table.do("swipe", actor="brute", target="bo", rolls=[10, 4])
    assert (table["bo"]["hp"], table.view()["board"]["rush"]["sitting_out"]) == (16, ["bo"])
    table.do("swipe", actor="brute", target="ana", rolls=[9, 10])
    assert table.told() == ["Swiped", "OverbearAttempted", "Engaged", "StateChanged", "TurnStarted"]
    assert (table["brute"]["pile"]["members"], table["bo"]["holding"]) == (["ana"], None)
    assert table.view()["choices"] == {"brute": ["break_free", "end_turn"]}


@pytest.mark.rule("B11")
def test_he_may_swipe_twice_at_one_and_decline_the_rest():
    table = rushed(brute={"attacks": 3})
    table.do("swipe", actor="brute", target="bo", rolls=[10, 1])
    table.do("swipe", actor="brute", target="bo", rolls=[10, 1])
    assert table.do("swipe", actor="brute", rolls=[10])["brute"]["pile"]["members"] == ["ana"]


@pytest.mark.rule("B12")
def test_with_everyone_beaten_back_there_is_no_roll():
    table = rushed(brute={"attacks": 2}).do("swipe", actor="brute", target="bo", rolls=[10, 1])
    table.do("swipe", actor="brute", target="ana", rolls=[10, 1])
    assert "OverbearAttempted" not in table.told()
    assert (table.turn, table["brute"]["conditions"]) == ((1, "foes"), [])


@pytest.mark.rule("B12", "C13")
def test_the_roll_takes_the_worst_ov_the_numbers_and_the_largest_size_and_nothing_else():
    def after(face):
        table = brawl(
            ana={"thac0": 12, "size": "S", "str": 19, "magic": 2},
            bo={"thac0": 18, "size": "L"},
            cy={"thac0": 15, "armour": "plate"},
            brute={"ac": -2},
        )
        table.do("effect", actor="ana", name="Bless", hit=5)
        table.do("overbear", actor="ana", with_=["bo", "cy"], target="brute")
        return table.do("swipe", actor="brute", rolls=[face])["brute"]

    needed = 10 + 12 - 2 - 2 - 4
    assert after(needed)["conditions"] == ["struggling"]
    assert (after(needed - 1)["conditions"], after(needed - 1)["pile"]) == ([], None)


@pytest.mark.rule("B12")
def test_one_who_sits_out_takes_his_size_and_his_poor_ov_with_him():
    table = rushed(ana={"thac0": 15}, bo={"size": "VL"}, brute={"size": "L"})
    table.do("swipe", actor="brute", target="bo", rolls=[10, 1, 9])
    (roll,) = next(event["rolls"] for event in table.events() if event["type"] == "OverbearAttempted")
    assert ([each["value"] for each in roll["modifiers"]], roll["hit"]) == ([5, -4], True)


@pytest.mark.rule("B1", "B12")
def test_a_piles_natural_twenty_hits_and_its_natural_one_misses():
    assert rushed(brute={"ac": -9}).do("swipe", actor="brute", rolls=[20])["brute"]["pile"]
    assert not rushed(ana={"size": "VL"}).do("swipe", actor="brute", rolls=[1])["brute"]["pile"]


@pytest.mark.rule("B19")
@pytest.mark.parametrize(
    ("attackers", "victim", "limit"),
    [
        ("S", "VL", 16),
        ("S", "L", 12),
        ("M", "L", 8),
        ("M", "M", 6),
        ("L", "M", 4),
        ("L", "S", 2),
        ("VL", "S", 2),
    ],
)
def test_each_size_has_its_limit_and_twice_that_once_he_is_held(attackers, victim, limit):
    ids = [f"a{number}" for number in range(2 * limit + 1)]
    table = brawl(**{id: {"size": attackers} for id in ids}, brute={"size": victim})
    refusal = table.refuses("overbear", actor=ids[0], with_=ids[1 : limit + 1], target="brute")
    assert f"the limit is {limit} of size {attackers}" in refusal.message
    table.do("overbear", actor=ids[0], with_=ids[1:limit], target="brute").do(
        "swipe", actor="brute", rolls=[20]
    )
    for id in ids[limit:-1]:
        table.do("join_pile", actor=id, target="brute")
    assert "no room" in table.refuses("join_pile", actor=ids[-1], target="brute").message
    assert "join_pile" not in table.view()["choices"][ids[-1]]


@pytest.mark.rule("B19")
def test_a_mixed_pile_may_fill_the_room_exactly_and_no_more():
    table = brawl(ana={"size": "VL"}, bo={}, cy={}, di={}, ed={"size": "S"}, brute={})
    assert (
        table.refuses("overbear", actor="ana", with_=["bo", "cy", "di", "ed"], target="brute").code
        == "illegal"
    )
    table.do("overbear", actor="ana", with_=["bo", "cy", "di"], target="brute")


@pytest.mark.rule("B11", "B18")
def test_those_who_rushed_have_no_action_left_even_to_let_go():
    table = rushed(cy={}).do("swipe", actor="brute", target="bo", rolls=[10, 1, 20])
    assert list(table.view()["choices"]) == ["cy"]
    assert table.refuses("release", actor="ana").code == "illegal"
    assert table.refuses("join_pile", actor="bo", target="brute").code == "illegal"
