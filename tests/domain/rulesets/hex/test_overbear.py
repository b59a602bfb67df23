import pytest

from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, combatant, dray, duel

OVERBEAR = {"actor": "caitlyn", "target": "dray"}


def weight_modifier(fight):
    return fight.odds("overbear", **OVERBEAR)["modifiers"][0]["value"]


@pytest.mark.rule("H11", "H13")
def test_two_attacks_drive_dray_out_of_0518_and_then_0618():
    fight = duel(caitlyn(attacks=2))
    fight.do("overbear", **OVERBEAR, rolls=[10, 2])
    assert fight.told() == ["OverbearAttempted", "Pushed", "Moved", "Wounded"]
    assert (fight["caitlyn"]["at"], fight["dray"]["at"], fight.turn) == ("0518", "0618", (1, "party"))
    fight.do("overbear", **OVERBEAR, rolls=[15, 3])
    assert (fight["caitlyn"]["at"], fight["dray"]["at"], fight["dray"]["hp"]) == ("0618", "0717", 15)
    assert fight.turn == (1, "foes")


@pytest.mark.rule("H7", "H11")
def test_a_miss_moves_nobody_and_still_takes_every_action_point():
    fight = duel(caitlyn(), dray(), combatant("hob", "party", "0101"))
    fight.do("overbear", **OVERBEAR, rolls=[9])
    assert (fight["caitlyn"]["at"], fight["caitlyn"]["ap"], fight["dray"]["at"]) == ("0419", 0, "0518")
    assert fight.refuses("move", actor="caitlyn", to="0319").code == "illegal"
    assert "same turn as an overbear" in fight.refuses("attack", **OVERBEAR).message


@pytest.mark.rule("H7")
@pytest.mark.parametrize(
    ("verb", "first"), [("move", {"to": "0418"}), ("attack", {"target": "dray", "rolls": [2]})]
)
def test_one_who_has_moved_or_attacked_cannot_overbear(verb, first):
    fight = duel().do(verb, actor="caitlyn", **first)
    assert "takes the whole turn" in fight.refuses("overbear", **OVERBEAR).message


@pytest.mark.rule("H7")
def test_the_target_must_be_adjacent():
    assert duel(caitlyn(at="0319")).refuses("overbear", **OVERBEAR).message == "Dray is not next to Caitlyn."


@pytest.mark.rule("H8")
@pytest.mark.parametrize(
    ("lowest", "highest", "modifier"),
    [
        (25, 32.9, -12),
        (33, 41.9, -9),
        (42, 58.9, -4),
        (59, 71.9, -2),
        (72, 87.9, -1),
        (88, 116.9, 0),
        (117, 141.9, 1),
        (142, 175.9, 2),
        (176, 250.9, 3),
        (251, 350.9, 7),
        (351, 90_000, 10),
    ],
)
def test_each_band_of_the_weight_table_holds_at_both_ends(lowest, highest, modifier):
    for weight in (lowest, highest):
        assert weight_modifier(duel(caitlyn(weight=weight), dray(weight=100))) == modifier


@pytest.mark.rule("H8")
def test_gear_counts_on_both_sides_and_the_percentage_is_exact():
    assert weight_modifier(duel(caitlyn(weight=100, gear=76), dray(weight=60, gear=40))) == 3
    # In floating point, (0.7 + 0.1) / 3.2 falls just short of a quarter.
    assert weight_modifier(duel(caitlyn(weight=0.7, gear=0.1), dray(weight=3.2))) == -12


@pytest.mark.rule("H8")
def test_an_impossible_attempt_gives_the_weights_only_to_those_who_may_know_them():
    fight = duel(caitlyn(weight=39.9))
    assert fight.refuses("overbear", **OVERBEAR).message == (
        "Caitlyn weighs 39.9 lb and needs at least 40 lb to overbear Dray, who weighs 160 lb."
    )
    assert "overbear" not in fight.view()["choices"]["caitlyn"]
    assert "needs at least 40 lb" in fight.moves("caitlyn")[0]["refused"]
    refusal = fight.refuses("overbear", **OVERBEAR, seat=fight.seat("Ann", "caitlyn"))
    assert refusal.message == "Dray is far too heavy for Caitlyn to overbear."


@pytest.mark.rule("H9")
@pytest.mark.parametrize(
    ("sheet", "needed"),
    [({"ac": -5}, 10), ({"shield": True}, 11), ({"dex": 18}, 14), ({"dex": 3}, 6), ({"dex": 25}, 16)],
)
def test_dexterity_and_shield_defend_but_armour_does_not(sheet, needed):
    assert duel(caitlyn(), dray(**sheet)).odds("overbear", **OVERBEAR)["needed"] == needed


@pytest.mark.rule("H9", "H10", "C13")
def test_the_rolls_record_their_dice_and_each_named_modifier():
    fight = duel(caitlyn(str=18, str_percent=76, magic=1, damage="2d8+5", weight=240), dray(hp=80))
    fight.do("effect", actor="caitlyn", name="Prayer", hit=1, damage=1)
    fight.do("overbear", **OVERBEAR, rolls=[4, 3])
    to_hit, damage = (event["rolls"][0] for event in fight.events() if "rolls" in event)
    assert [(each["name"], each["value"]) for each in to_hit["modifiers"]] == [
        ("150% of the target's weight", 2),
        ("STR 18/76", 2),
        ("Magic weapon", 1),
        ("Prayer", 1),
    ]
    assert (to_hit["faces"], to_hit["total"], to_hit["needed"], to_hit["hit"]) == ([4], 10, 10, True)
    assert (damage["sides"], damage["faces"], damage["total"]) == (3, [3], 3 + 4 + 1 + 1)


@pytest.mark.rule("H1", "H11")
@pytest.mark.parametrize(
    ("start", "middle", "end"),
    [
        *[("0505", "0504", "0503"), ("0505", "0605", "0704"), ("0505", "0606", "0706")],
        *[("0505", "0506", "0507"), ("0505", "0406", "0306"), ("0505", "0405", "0304")],
        *[("0605", "0604", "0603"), ("0605", "0704", "0804"), ("0605", "0705", "0806")],
        *[("0605", "0606", "0607"), ("0605", "0505", "0406"), ("0605", "0504", "0404")],
    ],
)
def test_a_push_goes_straight_on_in_all_six_directions_from_odd_and_even_columns(start, middle, end):
    fight = duel(caitlyn(at=start), dray(at=middle)).do("overbear", **OVERBEAR, rolls=[15, 1])
    assert (fight["caitlyn"]["at"], fight["dray"]["at"]) == (middle, end)


@pytest.mark.rule("H2", "H11")
@pytest.mark.parametrize(
    ("others", "options"),
    [([], {"walls": ["0618"]}), ([], {"columns": 5}), ([combatant("marl", "foes", "0618", hp=0)], {})],
    ids=["a wall", "the edge", "someone down"],
)
def test_a_blocked_push_does_its_damage_and_moves_nobody(others, options):
    fight = duel(caitlyn(), dray(), *others, **options).do("overbear", **OVERBEAR, rolls=[18, 3])
    assert (fight["caitlyn"]["at"], fight["dray"]["at"], fight["dray"]["hp"]) == ("0419", "0518", 17)
    assert "Pushed" not in fight.told()


@pytest.mark.rule("H11", "H13")
def test_one_who_is_put_down_is_still_driven_back_and_the_movement_ends():
    fight = duel(caitlyn(attacks=3), dray(hp=2), combatant("marl", "foes", "0101"))
    fight.do("overbear", **OVERBEAR, rolls=[15, 3])
    assert (fight["dray"]["at"], fight["dray"]["conditions"], fight.turn) == ("0618", ["down"], (1, "foes"))


@pytest.mark.rule("H2", "H11")
def test_one_who_is_killed_is_driven_back_and_then_leaves_the_map():
    fight = duel(caitlyn(str=25), dray(hp=1)).do("overbear", **OVERBEAR, rolls=[15, 3])
    assert "Pushed" in fight.told()
    assert (fight["caitlyn"]["at"], fight["dray"]["at"], fight["dray"]["conditions"]) == (
        "0518",
        None,
        ["dead"],
    )


@pytest.mark.rule("H12")
def test_a_stunning_overbear_drives_back_one_hex_only():
    fight = duel(caitlyn(), dray(hp=8)).do("overbear", **OVERBEAR, rolls=[15, 2])
    assert (fight["dray"]["at"], fight["dray"]["conditions"]) == ("0618", ["stunned"])
    assert [kind for kind in fight.told() if kind in ("Pushed", "StateChanged")] == ["Pushed", "StateChanged"]


@pytest.mark.rule("H13")
@pytest.mark.parametrize("rolls", [[[9]], [[15, 1], [9]]])
def test_any_miss_forfeits_the_remaining_attacks(rolls):
    fight = duel(caitlyn(attacks=4))
    for each in rolls:
        fight.do("overbear", **OVERBEAR, rolls=each)
    assert fight.turn == (1, "foes")


@pytest.mark.rule("H13")
def test_a_house_rule_forgives_a_first_miss_and_no_other():
    fight = duel(caitlyn(attacks=4), retry_first_miss=True).do("overbear", **OVERBEAR, rolls=[9])
    assert fight.turn == (1, "party")
    assert fight.do("overbear", **OVERBEAR, rolls=[9]).turn == (1, "foes")


@pytest.mark.rule("H13")
def test_a_blocked_hit_counts_the_target_stays_the_same_and_she_may_stop():
    fight = duel(caitlyn(attacks=3), dray(), combatant("marl", "foes", "0418"), walls=["0618"])
    fight.do("overbear", **OVERBEAR, rolls=[15, 1])
    assert "same target" in fight.refuses("overbear", actor="caitlyn", target="marl").message
    fight.do("overbear", **OVERBEAR, rolls=[15, 1])
    assert fight.do("end_turn", actor="caitlyn").turn == (1, "foes")


def test_three_attacks_in_two_rounds_gives_the_second_in_even_rounds():
    fight = duel(caitlyn(attacks="3/2")).do("overbear", **OVERBEAR, rolls=[15, 1])
    assert fight.turn == (1, "foes")
    fight.do("end_turn").do("overbear", **OVERBEAR, rolls=[15, 1])
    assert fight.turn == (2, "party")


def test_removing_the_target_in_mid_movement_passes_the_turn():
    fight = duel(caitlyn(attacks=2), dray(), combatant("marl", "foes", "0101"))
    fight.do("overbear", **OVERBEAR, rolls=[15, 1]).do("remove", actor="dray")
    assert fight.turn == (1, "foes")


def test_a_replaced_weight_table_is_used_and_shown_as_a_house_rule():
    table = "weight = [{percent = 0, modifier = -1}, {percent = 100, modifier = 5}]"
    fight = FightDriver("hex", caitlyn(), dray(), options=table)
    assert weight_modifier(fight) == 5
    assert list(fight.view(None)["house_rules"]) == ["weight"]


@pytest.mark.rule("H13")
def test_a_player_learns_nothing_of_a_target_who_is_hidden_between_his_overbears():
    seen = []
    for amount in (1, 100):
        fight = duel(
            caitlyn(attacks=2),
            dray(hp=50),
            combatant("edda", "foes", "0519"),
            combatant("finn", "party", "0101"),
        )
        seat = fight.seat("Ana", "caitlyn")
        fight.do("overbear", actor="caitlyn", target="dray", rolls=[15, 1])
        assert "overbear" in fight.view(seat)["choices"]["caitlyn"]
        fight.do("edit", actor="dray", set={"hidden": True}).do("damage", actor="dray", amount=amount)
        refusal = fight.refuses("overbear", seat=seat, actor="caitlyn", target="edda")
        seen.append((fight.view(seat)["choices"], fight.beside_moves("caitlyn", seat), str(refusal)))
    assert seen[0] == seen[1]
