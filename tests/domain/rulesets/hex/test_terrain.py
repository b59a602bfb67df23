"""Strides, rough ground, fire, drops and doors."""

import pytest

from tests.support.fight import FightDriver
from tests.support.whole_fight import BOW, ana, bo, cy, on_map

AT_BO = {"actor": "ana", "target": "bo"}


def painted(kind, hexes, *sheets, options=None, **fields):
    return on_map(*sheets, **options or {}).do("terrain", hexes=hexes, kind=kind, **fields)


@pytest.mark.rule("H17")
def test_his_own_action_points_are_a_whole_turn():
    fight = on_map(ana(action_points=3), bo(action_points=8))
    assert fight["ana"]["ap"] == 3
    assert fight.do("edit", actor="ana", set={"action_points": 6})["ana"]["ap"] == 6
    assert fight.do("overbear", **AT_BO, rolls=[2])["bo"]["ap"] == 8
    assert (
        fight.do("move", actor="bo", to="0605").refuses("overbear", actor="bo", target="ana").code
        == "illegal"
    )


@pytest.mark.rule("H17")
def test_a_move_costs_its_length_over_the_stride_rounded_up_except_from_beside_a_foe_who_can_act():
    def left(foe):
        return on_map(ana(stride=3), foe).do("move", actor="ana", to="0501")["ana"]["ap"]

    assert [left(bo(at="0909")), left(bo()), left(bo(hidden=True)), left(bo(hp=0, max_hp=1))] == [3, 1, 3, 3]


@pytest.mark.rule("H18")
@pytest.mark.parametrize("kind", ["rough", "water"])
def test_rough_ground_and_water_count_double_and_a_walk_goes_round_where_that_is_shorter(kind):
    fight = painted(kind, ["0504", "0503"], ana(), bo(at="0909"))
    costs = {move["command"]["to"]: move["preview"] for move in fight.moves("ana") if "to" in move["command"]}
    assert (costs["0504"]["cost"], costs["0502"]["cost"]) == (2, 4)
    assert not {"0504", "0503"} & set(costs["0502"]["path"])
    assert fight.do("move", actor="ana", to="0504")["ana"]["ap"] == 3


@pytest.mark.rule("H18")
def test_fire_burns_on_entering_and_as_his_turn_starts_and_never_stuns():
    fight = painted("fire", ["0504"], ana(hp=20), bo(at="0909"))
    assert "0504" not in fight.odds("move", actor="ana", to="0503")["preview"]["path"]
    fight.do("move", actor="ana", to="0504", rolls=[6]).do("end_turn").do("end_turn", rolls=[5])
    assert (fight["ana"]["hp"], fight["ana"]["conditions"]) == (9, [])
    assert "Ana takes 5 damage from the fire." in [line["text"] for line in fight.events(None)]


@pytest.mark.rule("H18")
def test_fire_in_a_corridor_is_crossed_only_by_stopping_in_it_and_burns_at_the_start_too():
    corridor = {"columns": 1, "terrain": [{"hexes": ["0102"], "kind": "fire", "damage": "2"}]}
    fight = on_map(ana(at="0101"), bo(at="0109"), **corridor)
    assert fight.refuses("move", actor="ana", to="0103").message == "Ana has no way through to 0103."
    assert fight.do("move", actor="ana", to="0102").do("move", actor="ana", to="0103")["ana"]["hp"] == 98
    assert FightDriver("hex", ana(at="0102"), options=corridor)["ana"]["hp"] == 98


@pytest.mark.rule("H18")
def test_the_fire_follows_the_blow_for_him_and_for_an_attacker_who_follows_into_it():
    fight = painted("fire", ["0506", "0507"], ana(), bo(hp=20), cy(at="0909", side="party"))
    fight.do("overbear", **AT_BO, rolls=[15, 1, 6, 2])
    assert [(line["who"], line["amount"]) for line in fight.events() if "amount" in line] == [
        ("bo", 1),
        ("bo", 6),
        ("ana", 2),
    ]
    assert fight["bo"]["conditions"] == []


@pytest.mark.rule("H18")
def test_painting_replaces_what_was_there_and_clear_erases_walls_too():
    fight = painted("wall", ["0101", "0102"], ana()).do("terrain", hexes=["0102", "0103"], kind="water")
    assert fight.do("walls", add=["0103"]).view(None)["board"]["terrain"] == {"0102": {"kind": "water"}}
    fight.do("terrain", hexes=["0101", "0102", "0103"], kind="clear")
    assert fight.view()["board"] == {"columns": 20, "rows": 20, "walls": []}


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ({"kind": "drop"}, "Depth (ft) must be filled in for a drop."),
        ({"kind": "drop", "depth": 0}, "Depth (ft) must be a whole number from 1 to 10,000, not 0."),
        ({"kind": "water", "depth": 5}, "Depth goes only with the kind Drop."),
        ({"kind": "fire", "damage": "hot"}, "Damage: 'hot' is not dice"),
        ({"kind": "fire", "damage": "9d100"}, "Damage: Its least and its most may be 500 apart at most."),
        ({"kind": "lava"}, "Kind must be Clear, Door, Drop, Fire, Rough, Wall or Water, not 'lava'."),
        ({"kind": "rough", "hexes": []}, "Hexes must be filled in."),
        ({"kind": "rough", "hexes": ["2101"]}, "2101 is off the map"),
        ({"kind": "door", "hexes": ["0505"]}, "Ana is standing in 0505."),
    ],
)
def test_terrain_that_makes_no_sense_is_refused_by_its_field(patch, message):
    assert on_map(ana()).refuses("terrain", **{"hexes": ["0101"]} | patch).message.startswith(message)


@pytest.mark.rule("H19")
@pytest.mark.parametrize(
    ("depth", "dice"),
    [(3, None), (4, "1d4"), (6, "1d4"), (7, "1d6"), (13, "3d6"), (21, "6d6"), (31, "10d6"), (41, "15d6")],
)
def test_a_fall_does_damage_by_its_depth(depth, dice):
    fight = painted("drop", ["0507"], ana(), bo(), depth=depth)
    assert fight.odds("overbear", **AT_BO)["preview"]["hazard"].get("damage") == dice
    count = int(dice.split("d")[0]) if dice else 0
    fight.do("overbear", **AT_BO, rolls=[15, 1, *[2] * count])
    assert [fight["bo"][name] for name in ("hp", "at", "conditions")] == [99 - 2 * count, None, ["fallen"]]
    assert (fight["ana"]["at"], fight.view()["victor"]) == ("0506", "party")


@pytest.mark.rule("H19")
def test_a_stun_drives_him_in_too_and_he_is_out_until_the_gm_places_him():
    fight = painted("drop", ["0507"], ana(), bo(hp=12), depth=10)
    assert fight.refuses("edit", actor="bo", set={"at": "0507"}).message.endswith("which is a drop.")
    fight.do("attack", **AT_BO, rolls=[15, 6, 6])
    assert (fight["bo"]["conditions"], fight["ana"]["at"]) == (["down"], "0505")
    assert [fight.do("heal", actor="bo", amount=5)["bo"][name] for name in ("conditions", "at")] == [
        ["fallen"],
        None,
    ]
    assert fight.refuses("move", actor="ana", to="0507").message == "0507 is a drop."
    assert fight.do("edit", actor="bo", set={"at": "0909"})["bo"]["conditions"] == ["stunned"]


@pytest.mark.rule("H19")
def test_the_falling_table_is_a_house_rule():
    fight = painted(
        "drop", ["0507"], ana(), bo(), depth=1, options={"falling": [{"feet": 1, "damage": "50"}]}
    )
    assert fight.do("overbear", **AT_BO, rolls=[15, 1])["bo"]["hp"] == 49


def test_nobody_is_put_unasked_in_a_drop_a_door_or_fire():
    terrain = [
        {"hexes": [f"010{n}"], **kind}
        for n, kind in enumerate(({"kind": "drop", "depth": 9}, {"kind": "door"}, {"kind": "fire"}), 1)
    ]
    assert on_map(ana(at=None), columns=1, rows=4, terrain=terrain)["ana"]["at"] == "0104"


@pytest.mark.rule("H20")
def test_a_door_is_a_wall_until_it_is_opened_for_a_point():
    fight = painted("door", ["0506"], ana(weapons=[BOW]), bo(at="0508"))
    shot, door = AT_BO | {"weapon": "bow"}, {"actor": "ana", "at": "0506"}
    assert fight.refuses("attack", **shot).message == "Ana has no line of sight to Bo."
    assert fight.refuses("move", actor="ana", to="0506").message == "0506 is a closed door."
    assert fight.refuses("door", **door, open=False).message == "The door in 0506 is already closed."
    fight.do("door", **door, open=True).do("attack", **shot, rolls=[2]).do("move", actor="ana", to="0504")
    assert (fight["ana"]["ap"], fight.view(None)["board"]["terrain"]["0506"]["open"]) == (1, True)
    assert "not next to" in fight.refuses("door", **door, open=False).message


@pytest.mark.rule("H20")
def test_a_door_does_not_close_on_anyone_and_no_refusal_shows_the_hidden():
    closing = {"actor": "ana", "at": "0506", "open": False}
    assert painted("door", ["0506"], ana(), bo(), open=True).refuses("door", **closing).code == "illegal"
    fight = painted("door", ["0506"], ana(), bo(hidden=True), open=True)
    fight.do("door", **closing, seat=fight.seat("Ann", "ana"))
    assert (fight.events(None)[0]["text"], fight["ana"]["ap"]) == ("Ana cannot close the door in 0506.", 4)
