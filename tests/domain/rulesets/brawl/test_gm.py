"""House rules, and the GM's hand on a brawl at its most tangled."""

import pytest

from overbear_domain.fight.decide.creation import read_options
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.brawl import BRAWL
from tests.support.brawl import brawl, got_the_bastard, open_to_a_press, rushed, story, struggling

WAYS_OUT = [
    {"verb": "remove"},
    {"verb": "damage", "amount": 20},
    {"verb": "edit", "set": {"conditions": ["knocked_out"]}},
    {"verb": "edit", "set": {"bound_limbs": 4}},
]


@pytest.mark.rule("C5")
@pytest.mark.parametrize("way", [way for way in WAYS_OUT if way["verb"] != "remove"], ids=str)
def test_a_lapsed_swipe_counts_as_declined_so_the_pile_rolls_but_holds_nobody(way):
    table = rushed(imp={})
    assert table.refuses(actor="brute", **way).sides == 20
    assert "OverbearAttempted" in table.do(actor="brute", rolls=[20], **way).told()
    assert "Engaged" not in table.told()
    assert (table.view()["pending"], table["brute"]["pile"]) == (None, None)


@pytest.mark.rule("C5")
@pytest.mark.parametrize("way", [{"verb": "remove"}, {"verb": "edit", "set": {"side": "party"}}], ids=str)
def test_a_rush_at_one_who_is_no_longer_a_foe_rolls_nothing_and_has_spent_the_attackers_turn(way):
    table = rushed(imp={}).do(actor="brute", **way)
    assert (table.view()["pending"], table["ana"]["holding"]) == (None, None)
    assert "ana" not in table.view()["choices"]


@pytest.mark.rule("C5", "B12")
@pytest.mark.parametrize("way", [*WAYS_OUT, {"verb": "edit", "set": {"side": "foes"}}], ids=str)
def test_an_attacker_whom_the_gm_takes_out_is_not_among_those_left(way):
    table = rushed().do(actor="ana", **way)
    assert table.do("swipe", actor="brute", rolls=[10])["brute"]["pile"]["members"] == ["bo"]


@pytest.mark.rule("C5")
def test_a_rush_with_no_attackers_ends():
    table = rushed().do("remove", actor="ana").do("remove", actor="bo")
    assert (table.view()["pending"], table.turn) == (None, (1, "foes"))


@pytest.mark.rule("B11")
def test_taking_away_the_swipes_that_he_had_left_brings_the_roll():
    table = rushed(brute={"attacks": 2}).do("swipe", actor="brute", target="ana", rolls=[2])
    assert table.do("edit", actor="brute", set={"attacks": 1}, rolls=[20])["brute"]["pile"]


@pytest.mark.rule("B17")
@pytest.mark.parametrize(
    "way",
    [*WAYS_OUT, {"verb": "edit", "set": {"side": "party"}}, {"verb": "edit", "set": {"conditions": []}}],
    ids=str,
)
def test_the_pile_ends_when_the_gm_takes_its_victim_out(way):
    table = got_the_bastard(imp={}).do(actor="brute", **way)
    assert table["ana"]["holding"] is table["bo"]["holding"] is None
    assert "wrestle" in table.view()["choices"]["ana"]


@pytest.mark.rule("B18")
@pytest.mark.parametrize("way", [*WAYS_OUT, {"verb": "edit", "set": {"side": "beasts"}}], ids=str)
def test_members_whom_the_gm_takes_out_drop_out(way):
    table = struggling().do(actor="ana", **way)
    assert table["brute"]["pile"]["members"] == ["bo"]
    assert table.do(actor="bo", **way)["brute"]["conditions"] == []


def test_the_gm_moves_a_victim_along_the_ladder_but_cannot_hold_one_with_nobody():
    table = open_to_a_press()
    assert table.refuses("edit", actor="ana", set={"conditions": ["overborne"]}).code == "illegal"
    both = {"conditions": ["overborne", "got_the_bastard"]}
    assert table.refuses("edit", actor="brute", set=both).code == "invalid"
    table.do("edit", actor="brute", set={"conditions": ["struggling", "got_the_bastard"]})
    assert table["brute"]["conditions"] == ["got_the_bastard"]
    assert table.view()["choices"]["ana"] == ["bind", "punch", "release", "end_turn"]


@pytest.mark.rule("C9")
def test_ropes_go_on_underneath_while_he_is_down_until_the_gm_clears_them():
    table = brawl(ana={}, brute={}).do("edit", actor="brute", set={"conditions": ["bound"]})
    table.do("damage", actor="brute", amount=20).do("edit", actor="brute", set={"conditions": ["down"]})
    assert table.do("heal", actor="brute", amount=1)["brute"]["conditions"] == ["bound"]
    assert table.do("edit", actor="brute", set={"conditions": []})["brute"]["bound_limbs"] == 0


@pytest.mark.rule("B8")
def test_temporary_damage_never_exceeds_what_is_lost():
    table = brawl(ana={}, brute={"hp": 10, "max_hp": 20, "temporary": 6})
    assert table.do("heal", actor="brute", amount=4)["brute"]["temporary"] == 6
    assert table.do("heal", actor="brute", amount=1)["brute"]["temporary"] == 5
    assert table.do("edit", actor="brute", set={"hp": 18})["brute"]["temporary"] == 2
    assert (
        "more than the 2 hit points lost"
        in table.refuses("edit", actor="brute", set={"temporary": 3}).message
    )


def test_a_copy_is_made_of_the_sheet_and_not_of_the_scrape_that_he_is_in():
    table = struggling(brute={"bound_limbs": 2, "size": "L"}).do("copy", actor="brute")
    assert [table["brute-2"][field] for field in ("size", "bound_limbs", "pile")] == ["L", 0, None]


def test_undo_brings_back_the_pending_swipe():
    table = rushed()
    before = table.view()
    assert table.do("swipe", actor="brute", target="bo", rolls=[10, 1, 20]).do("undo").view() == before


@pytest.mark.rule("B4", "B19")
def test_house_tables_replace_the_printed_ones():
    options = """
        blows = [{roll = 1, punch = "slap", knock_out = 0, wrestle = "hug", hold = true}]
        size_limits = [{steps = -3, limit = 2}]
        strength = [{score = 1, hit = 0, damage = 3}]
    """
    table = brawl(options, ana={}, bo={}, cy={}, brute={})
    assert table.refuses("overbear", actor="ana", with_=["bo", "cy"], target="brute").code == "illegal"
    assert "a slap on Brute. Brute takes 4" in story(
        table.do("punch", actor="ana", target="brute", rolls=[20, 1, 1])
    )
    assert table.do("wrestle", actor="bo", target="brute", rolls=[13])["brute"]["conditions"] == [
        "struggling"
    ]


@pytest.mark.rule("B6")
def test_the_armour_table_can_be_replaced():
    rows = BRAWL.options().armour
    table = brawl({"armour": [{"armour": row.armour, "modifier": -3} for row in rows]}, ana={}, brute={})
    assert table.odds("wrestle", actor="ana", target="brute")["chance"] == "2/5"


ROW = {"roll": 5, "punch": "jab", "knock_out": 5, "wrestle": "trip"}


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"blows": []}, "Punching and wrestling table"),
        ({"blows": [ROW, ROW]}, "row 2 of the Punching and wrestling table"),
        ({"blows": [ROW | {"knock_out": 101}]}, "Knock out"),
        ({"armour": [{"armour": "none", "modifier": 0}]}, "one row for Padded"),
        ({"size_limits": [{"steps": 0, "limit": 6}]}, "must start at -3"),
        ({"size_limits": [{"steps": -3, "limit": 1}]}, "limit"),
        ({"held_dv": "higher"}, "DV of a held victim"),
    ],
)
def test_house_rules_that_do_not_fit_are_refused_by_name(options, complaint):
    with pytest.raises(Refused, match=complaint):
        read_options(BRAWL, options)
