"""Shoves, strikes, and the dice of both."""

import pytest

from tests.support.shove import afflict, field, links, pools, until

SHOVE = {"actor": "ana", "target": "guard"}
SHIELD = {"shield": True, "engaged": ["guard"]}


@pytest.mark.rule("S6", "S8")
def test_impact_is_the_fives_and_sixes_beyond_the_defenders_and_does_no_damage():
    table = field(ana={"vigor": 2, "melee": 3}, guard={"endurance": 1})
    table.do("shove", **SHOVE, rolls=[6, 5, 5, 4, 1, 5, 4])
    assert [roll["faces"] for roll in table.events()[0]["rolls"]] == [[6, 5, 5, 4, 1], [5, 4]]
    assert (table["ana"]["impact"], table["guard"]["hp"], table.view()["pending"]) == (2, 10, "ana")


@pytest.mark.rule("S6", "S8")
def test_a_lost_contest_gives_no_impact_and_still_engages():
    table = field(ana={}, guard={}).do("shove", **SHOVE, rolls=[1, 6])
    assert (table["ana"]["impact"], links(table), table.turn) == (0, {"ana-guard"}, (1, "foes"))


@pytest.mark.rule("S6")
@pytest.mark.parametrize(
    ("ana", "guard", "dice"),
    [
        ({"athletics": 3, "melee": 2, "endurance": 9}, {"melee": 9}, (4, 1)),
        ({"athletics": 1, "melee": 2}, {"athletics": 3, "endurance": 2, "vigor": 2}, (3, 5)),
        ({}, {"endurance": 1, "evasion": 4}, (1, 5)),
        ({"vigor": 0}, {"vigor": 0}, (1, 1)),
        ({"shield": True}, {"shield": True}, (1, 1)),
    ],
)
def test_a_pool_is_the_best_skill_plus_vigor_and_at_least_one_die(ana, guard, dice):
    assert pools(field(ana=ana, guard=guard)) == dice


@pytest.mark.rule("S6", "S14")
@pytest.mark.parametrize("verb", ["shove", "strike"])
def test_evasion_is_closed_to_one_who_was_prone_or_engaged_with_anyone(verb):
    nimble = {"evasion": 6, "endurance": 3}
    assert pools(field(ana={}, guard=nimble), verb) == (1, 7)
    assert pools(field(ana={}, guard=nimble, pike={"engaged": ["guard"]}), verb) == (1, 4)
    assert pools(afflict(field(ana={}, guard=nimble), "guard", "prone"), verb) == (1, 2)


@pytest.mark.rule("S3")
def test_linked_shields_add_three_dice_at_most():
    assert pools(field(ana={}, guard={}, pike=SHIELD, archer=SHIELD)) == (1, 3)
    four_shields = dict.fromkeys(["pike", "archer", "serjeant", "lurker"], SHIELD)
    assert pools(field(ana={}, guard={}, **four_shields)) == (1, 4)


@pytest.mark.rule("S3")
def test_a_shield_counts_only_on_an_ally_linked_to_the_defender_himself():
    table = field(
        ana={}, bo=SHIELD, guard={}, pike={"engaged": ["guard"]}, archer=SHIELD | {"engaged": ["pike"]}
    )
    assert pools(table) == (1, 1)


@pytest.mark.rule("S3", "S11")
@pytest.mark.parametrize(
    ("who", "condition", "dice"),
    [("pike", "prone", 1), ("pike", "displaced", 1), ("guard", "displaced", 1), ("pike", "off_balance", 2)],
)
def test_conditions_take_a_shield_out_of_the_wall(who, condition, dice):
    assert pools(afflict(field(ana={}, guard={}, pike=SHIELD), who, condition)) == (1, dice)


@pytest.mark.rule("S7", "C6")
def test_each_helper_adds_a_die_spends_his_action_and_gains_no_link():
    table = field(ana={}, bo={}, cy={}, guard={}).do("shove", **SHOVE, with_=["bo", "cy"], rolls=[1, 1, 1, 1])
    assert (links(table), table.turn) == ({"ana-guard"}, (1, "foes"))


@pytest.mark.rule("S7")
def test_a_fourth_helper_is_refused_and_so_is_one_who_has_acted():
    table = field(ana={}, bo={}, cy={}, di={}, ed={}, guard={})
    assert pools(table, with_=["bo", "cy", "di"]) == (4, 1)
    assert table.refuses("shove", **SHOVE, with_=["bo", "cy", "di", "ed"]).code == "illegal"
    table.do("engage", actor="bo", target="cy")
    assert table.refuses("shove", **SHOVE, with_=["bo"]).code == "illegal"


@pytest.mark.rule("S7", "S11")
@pytest.mark.parametrize(
    ("who", "change"),
    [
        ("bo", {"at": "C2"}),
        ("bo", {"conditions": ["prone"]}),
        ("bo", {"conditions": ["displaced"]}),
        ("ana", {"conditions": ["displaced"]}),
    ],
)
def test_a_helper_who_is_away_prone_or_displaced_adds_nothing_and_is_not_offered(who, change):
    table = field(ana={}, bo={}, guard={}).do("edit", actor=who, set=change)
    assert pools(table, with_=["bo"]) == (1, 1)
    assert not any("allies" in move for move in table.moves("ana"))


@pytest.mark.rule("S7", "C6")
def test_another_players_combatant_helps_once_he_offers_support():
    table = field(ana={}, bo={}, guard={})
    ann, bob = table.seat("Ann", "ana"), table.seat("Bob", "bo")
    assert table.refuses("shove", seat=ann, **SHOVE, with_=["bo"]).code == "forbidden"
    table.do("support", seat=bob, actor="bo", target="ana")
    assert table.moves("ana", ann)[0]["command"] == {"do": "shove", **SHOVE, "with": ["bo"]}


@pytest.mark.rule("S8")
def test_the_shover_takes_the_targets_place_in_every_link_and_keeps_his_own():
    table = field(
        ana={"engaged": ["archer", "pike"]},
        bo={},
        guard={"engaged": ["bo", "pike"]},
        pike={"engaged": ["serjeant"]},
        serjeant={},
        archer={},
    )
    table.do("shove", **SHOVE, impact=1)
    assert links(table) == {"ana-archer", "ana-bo", "ana-guard", "ana-pike", "pike-serjeant"}
    assert [event["target"] for event in table.events() if event["type"] == "Engaged"] == ["guard", "bo"]
    assert sorted(table.view()["board"]["involved"]) == ["ana", "bo", "guard", "pike"]


@pytest.mark.rule("S5")
def test_a_shove_from_reach_steps_past_a_foe_and_out_of_old_links_even_when_it_fails():
    table = field(
        ana={"reach_shove": True, "engaged": ["pike"]},
        bo={},
        pike={},
        guard={"at": "C4"},
        archer={"at": "C4"},
    )
    table.do("shove", **SHOVE, with_=["bo"], rolls=[1, 1, 6])
    assert (table["ana"]["at"], table["bo"]["at"], links(table)) == ("C4", "C3", {"ana-guard"})


@pytest.mark.rule("S5")
def test_reach_takes_an_ability_or_leave_and_nothing_reaches_further():
    assert field(ana={}, guard={"at": "D3"}).refuses("shove", **SHOVE).code == "illegal"
    assert (
        field(ana={}, guard={"at": "D3"}).do("shove", **SHOVE, allow=True, rolls=[1, 1])["ana"]["at"] == "D3"
    )
    far = field(ana={"reach_shove": True}, guard={"at": "D4"})
    assert far.refuses("shove", **SHOVE, allow=True).code == "illegal"


@pytest.mark.rule("S5", "S11")
def test_the_prone_shove_only_with_leave_shield_or_no_and_two_dice_short():
    table = afflict(field(ana={"shield": True, "vigor": 5}, guard={}), "ana", "prone")
    assert table.refuses("shove", **SHOVE).code == "illegal"
    assert pools(table, allow=True) == (3, 1)


@pytest.mark.rule("S5", "S6")
@pytest.mark.parametrize(
    ("verb", "ruling", "rolls"),
    [("shove", {"allow": True}, [1, 1]), ("shove", {"impact": 0}, []), ("strike", {"impact": 2}, [])],
)
def test_leave_and_named_impact_are_the_gms_alone_and_are_marked_as_his(verb, ruling, rolls):
    table = field(ana={}, guard={})
    assert table.refuses(verb, seat=table.seat("Ann", "ana"), **SHOVE, **ruling).code == "forbidden"
    told = field(ana={}, guard={}).do(verb, **SHOVE, **ruling, rolls=rolls).events(None)
    assert [event["type"] for event in told if event.get("gm")] in (["Shoved"], ["Struck"])


@pytest.mark.rule("S6")
def test_named_impact_takes_no_dice():
    assert field(ana={}, guard={}).refuses("shove", **SHOVE, impact=1, rolls=[6]).code == "invalid"


@pytest.mark.rule("C7")
@pytest.mark.parametrize("verb", ["shove", "strike"])
def test_allies_can_be_aimed_at_but_not_oneself_or_the_down(verb):
    table = field(ana={}, bo={}, guard={"hp": 0})
    assert (
        table.refuses(verb, **SHOVE).code == table.refuses(verb, actor="ana", target="ana").code == "illegal"
    )
    assert links(table.do(verb, actor="ana", target="bo", rolls=[1, 1])) == {"ana-bo"}


@pytest.mark.rule("S11")
def test_off_balance_costs_a_die_on_the_next_roll_only_attacking_or_defending():
    table = field(ana={"vigor": 3}, bo={}, cy={}, guard={"vigor": 2})
    for id in ("ana", "bo", "guard"):
        afflict(table, id, "off_balance")
    table.do("shove", actor="cy", target="guard", impact=0)
    table.do("shove", **SHOVE, with_=["bo"], rolls=[1, 1, 1, 1])
    assert [table[id]["conditions"] for id in ("ana", "bo", "guard")] == [[], ["off_balance"], []]


@pytest.mark.rule("S14")
def test_a_strike_links_rolls_melee_against_the_wall_and_wounds_without_breaking_it():
    table = field(ana={"melee": 3, "athletics": 9}, guard={}, pike=SHIELD)
    table.do("strike", **SHOVE, rolls=[5, 6, 6, 2, 1, 5])
    assert (table["guard"]["hp"], table["ana"]["impact"]) == (8, 0)
    assert links(table) == {"ana-guard", "guard-pike"}


@pytest.mark.rule("S14", "C10")
def test_a_strike_with_no_impact_does_nothing_and_one_that_fells_the_last_foe_decides_the_fight():
    table = field(ana={}, guard={"hp": 1}).do("strike", **SHOVE, rolls=[5, 5])
    assert "Wounded" not in table.told()
    until(table, 2, "party").do("strike", **SHOVE, rolls=[5, 4])
    assert (table.view()["victor"], links(table)) == ("party", set())


@pytest.mark.rule("S14")
def test_nothing_lets_a_strike_reach_the_next_zone():
    assert field(ana={"reach_shove": True}, guard={"at": "C4"}).refuses("strike", **SHOVE).code == "illegal"


@pytest.mark.rule("S15")
@pytest.mark.parametrize(("hit", "dice"), [(3, 4), (-5, 1), (1000, 11)])
def test_an_effect_adds_a_die_for_each_point_to_hit_and_none_to_the_defence(hit, dice):
    table = field(ana={}, guard={})
    for actor in ("ana", "guard"):
        table.do("effect", actor=actor, name="Bless", hit=hit)
    assert pools(table) == pools(table, "strike") == (dice, 1)


@pytest.mark.rule("S15")
def test_an_effects_damage_is_added_to_a_strike_that_has_impact():
    table = field(ana={}, guard={}).do("effect", actor="ana", name="Flame", damage=2)
    assert table.odds("strike", **SHOVE)["outcomes"][0]["chances"] == [[0, "7/9"], [3, "2/9"]]
    assert table.do("strike", **SHOVE, rolls=[6, 1])["guard"]["hp"] == 7
