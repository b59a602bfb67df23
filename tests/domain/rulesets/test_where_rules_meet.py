"""Cases in which two rules, or a rule and a secret, bear on one action."""

import pytest

from overbear_domain.fight.decide.creation import read_options
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.shove import SHOVE
from tests.support.hex import combatant
from tests.support.sample_fight import audited, exported
from tests.support.shove import afflict, field, pools
from tests.support.whole_fight import FIREBALL, ana, bo, cy, on_map

AT_BO = {"actor": "ana", "target": "bo"}


@pytest.mark.rule("C14", "S3", "S4")
def test_in_shove_one_who_has_surrendered_hinders_nobody():
    def scene(*conditions):
        fight = field(ana={"engaged": ["guard"]}, guard={"shield": True}, pike={"engaged": ["guard"]})
        return afflict(fight, "guard", *conditions)

    assert scene().refuses("flee", actor="ana").message == "Ana must disengage from Guard to flee."
    assert scene("surrendered").do("flee", actor="ana")["ana"]["conditions"] == ["fled"]
    assert [pools(fight, target="pike")[1] for fight in (scene(), scene("surrendered"))] == [2, 1]
    fight = scene("surrendered")
    assert fight.refuses("move", actor="ana", to="C4").message.startswith("Pike bars the way")
    after = afflict(fight, "pike", "surrendered").do("move", actor="ana", to="C4")["ana"]
    assert (after["at"], after["engaged"]) == ("C4", [])


@pytest.mark.rule("H21")
def test_a_hidden_ally_in_his_hex_shows_in_nothing_and_is_driven_back_with_him():
    def driven(spy_at):
        spy = cy(at=spy_at, hidden=True, weight=9000)
        fight = on_map(ana(attacks=3), bo(open=True), spy, fouling=True)
        seat = fight.seat("Ann", "ana")
        fight.do("overbear", **AT_BO, rolls=[15, 1])
        known = [fight.events(seat), fight.view(seat), fight.moves("ana", seat)]
        known.append(fight.odds("overbear", seat, **AT_BO))
        return fight.do("overbear", **AT_BO, rolls=[15, 1]), [*known, fight.events(seat)]

    (fight, known), (_, known_without) = driven("0507"), driven("0101")
    assert known == known_without
    assert (fight["cy"]["at"], fight["bo"]["conditions"]) == ("0508", [])
    assert fight.do("edit", actor="cy", set={"hidden": False})["bo"]["conditions"] == ["fouled"]
    assert fight.do("edit", actor="cy", set={"hidden": True})["bo"]["conditions"] == []


@pytest.mark.rule("H18", "H24")
def test_one_who_bleeds_to_death_in_a_fire_rolls_for_no_burn():
    fight = on_map(ana(), bo(hp=1, dead_at=0), cy()).do("terrain", hexes=["0506"], kind="fire")
    fight.do("edit", actor="bo", set={"conditions": ["bleeding"]}).do("end_turn")
    assert (fight["bo"]["hp"], fight["bo"]["conditions"]) == (0, ["dead"])


@pytest.mark.rule("C20")
def test_an_effects_turns_run_on_for_one_who_is_removed_and_brought_back():
    def back_in_his_turn(removed_in_his_last):
        fight = on_map(ana(), bo(), cy()).do("effect", actor="bo", name="Held", helpless=True, turns=1)
        if removed_in_his_last:
            fight.do("end_turn").do("remove", actor="bo").do("end_turn")
        else:
            fight.do("remove", actor="bo")
        return fight.do("end_turn").do("bring_back", actor="bo")

    assert back_in_his_turn(True)["bo"]["conditions"] == []
    fight = back_in_his_turn(False)
    assert fight["bo"]["conditions"] == ["helpless"]
    assert fight.do("end_turn")["bo"]["conditions"] == []


def test_the_dice_that_the_server_rolled_for_the_hidden_are_not_marked_as_typed():
    fight = on_map(ana(powers=[FIREBALL | {"range": 20}]), bo(at="0909"), cy(hidden=True))
    seat = fight.do("configure", player_dice=True).seat("Ann", "ana")
    fight.do("terrain", hexes=["0507"], kind="fire")
    fight.do("use", seat=seat, actor="ana", power="fireball", at="0508", rolls=[1, 2])
    marks = [(line["type"], "typed" in line) for line in fight.events() if "rolls" in line]
    assert marks == [("PowerUsed", True), ("SavesRolled", False), ("Wounded", False)]
    assert audited(exported(fight, "jsonl")).fault is None


def test_a_hordes_saves_name_a_few_and_count_the_rest():
    horde = [combatant(f"orc{number:02}", "foes", None) for number in range(40)]
    (line,) = on_map(ana(), *horde).do("save", side="foes", rolls=[20] * 38 + [1, 1]).events()
    assert line["text"].endswith("Orc08, Orc09 and 28 others save; Orc38 and Orc39 fail.")
    assert len(line["rolls"]) == 40


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"damage": "1d6/2"}, "Weapon damage: '1d6/2' reads as a division"),
        (
            {"range": [3, 6]},
            "Range must be three distances in hexes: short, medium and long, not a list of 2",
        ),
        ({"powers": [{"name": "p", "damage": "0"}]}, "Powers, row 1, Damage: '0' never comes to 1 or more."),
        ({"powers": [{"name": "p", "heal": "1d4-4"}]}, "Powers, row 1, Healing: '1d4-4' never comes to 1"),
    ],
)
def test_nonsense_on_a_sheet_is_refused_by_the_fields_name(fields, message):
    assert on_map(ana(), bo()).refuses("edit", actor="ana", set=fields).message.startswith(f"Ana: {message}")


@pytest.mark.parametrize("routine", ["1d6/2 points", "1d4/1"])
def test_a_second_attack_may_still_do_fixed_damage(routine):
    fight = on_map(ana(damage=routine), bo()).do("attack", **AT_BO, rolls=[1])
    assert fight.do("attack", **AT_BO, rolls=[19])["bo"]["hp"] == 100 - int(routine[4])


def test_so_is_nonsense_in_terrain_or_in_improvised_dice():
    fight = on_map(ana(), bo())
    assert fight.refuses("terrain", hexes=["0101"], kind="fire", damage="0").message.startswith("Damage: '0'")
    assert fight.refuses("improvise", actor="ana", text="Leaps.", dice="x").message.startswith("Dice: 'x'")
    assert fight.refuses("improvise", actor="ana", text="Leaps.", dice="1d8").sides == 8
    with pytest.raises(Refused, match="House rules: Terrain, row 1, Zones: There is no zone 'Z9'"):
        SHOVE.empty_board(read_options(SHOVE, {"terrain": [{"zones": ["Z9"], "kind": "drop"}]}))
