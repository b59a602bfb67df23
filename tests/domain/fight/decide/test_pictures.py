"""Portraits and the map, of which a fight knows only the ids."""

from io import BytesIO

import pytest

from overbear_domain.analysis.audit.auditor import audit
from overbear_domain.analysis.audit.log import log_lines
from overbear_domain.fight.decide.creation import fork_command
from overbear_domain.timeline import Timeline
from tests.support.fight import GM, SPECTATOR, FightDriver

FACE, OTHER, CAVE = "a" * 64, "b" * 64, "c" * 64
ALIGNED = {"x": -0.5, "y": -0.75, "width": 12, "height": 8.25}


def sheet(id, side, at, **more):
    return {"id": id, "name": id.title(), "side": side, "hp": 9, "weight": 150, "at": at, **more}


@pytest.fixture
def fight():
    """Ann (p1) plays Ada."""
    spy = sheet("spy", "foes", "0303", hidden=True)
    fight = FightDriver("hex", sheet("ada", "party", "0909"), sheet("orc", "foes", "0202"), spy)
    fight.seat("Ann", "ada")
    return fight


def remarks(fight, viewer):
    verdict = audit(BytesIO(b"\n".join(log_lines(fight.timeline, viewer))))
    assert verdict.fault is None
    return [each.kind for each in verdict.remarks if each.kind != "typed dice"]


def test_a_portrait_shows_on_a_closed_sheet_and_is_absent_without_one(fight):
    fight.do("edit", actor="orc", set={"image": FACE}).do("copy", actor="orc")
    assert [each.get("image") for each in fight.view(None)["combatants"].values()] == [None, FACE, FACE]
    fight.do("edit", actor="orc", set={"image": None})
    assert "image" not in fight["orc"] and "map" not in fight.view()


def test_a_player_may_change_his_own_portrait_and_nothing_else(fight):
    fight.do("edit", seat="p1", actor="ada", set={"image": FACE})
    assert fight.events(None) == [
        {"type": "PortraitChanged", "text": "Ada has a new portrait.", "who": "ada"}
    ]
    for actor, change, code in [
        ("orc", {"image": FACE}, "forbidden"),
        ("ada", {"image": FACE, "hp": 99}, "forbidden"),
        ("spy", {"image": FACE}, "not_found"),
        ("ada", {"image": "me.jpg"}, "invalid"),
    ]:
        assert fight.refuses("edit", seat="p1", actor=actor, set=change).code == code
    fight.do("finish").do("edit", seat="p1", actor="ada", set={"image": OTHER})


def test_an_undo_passes_over_a_change_of_portrait_and_leaves_it_in_place(fight):
    fight.do("damage", actor="ada", amount=1).do("edit", seat="p1", actor="ada", set={"image": FACE})
    fight.do("damage", actor="ada", amount=2)
    seen = fight.timeline.seq
    fight.do("edit", seat="p1", actor="ada", set={"image": OTHER}).do("undo", seen=seen).do("undo")
    assert (fight["ada"]["hp"], fight["ada"]["image"]) == (9, OTHER)
    reloaded = Timeline()
    for packed in fight.timeline.packed:
        reloaded.read(packed)
    assert reloaded.fight.game == fight.fight.game


def test_a_portrait_does_not_pass_to_an_earlier_holder_of_the_id(fight):
    fight.do("remove", actor="orc").do("add", combatants=[sheet("orc", "foes", "0404", hidden=True)])
    fight.do("edit", actor="orc", set={"image": FACE}).do("undo").do("undo")
    assert "image" not in fight["orc"]


def test_a_map_is_laid_down_aligned_taken_away_and_forked(fight):
    fight.do("map", image=CAVE).do("map", **ALIGNED)
    assert fight.view(None)["map"] == {"image": CAVE, **ALIGNED}
    assert fight.events(None)[0]["text"] == "The GM aligns the map."
    fork = Timeline()
    creation = fork_command(fight.fight, "fork")
    fight.do("map", remove=True)
    assert "map" not in fight.view()
    assert fight.do("undo").do("undo").view()["map"] == {"image": CAVE}
    fight.timeline = fork
    assert fight.send(creation, rolls=None, seat="server").after.game.map.height == 8.25


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (ALIGNED, "no map yet"),
        ({"image": CAVE, "x": 1}, "together"),
        ({"image": CAVE, "remove": True}, "not both"),
        ({"image": CAVE, **ALIGNED, "width": 0}, "Width"),
        ({"image": CAVE, "board": {"columns": 100, "rows": 9}}, "Columns"),
        ({"image": CAVE, "board": {"columns": 9, "rows": 9, "walls": ["1010"]}}, "off the map"),
        (
            {"image": CAVE, "board": {"columns": 9, "rows": 9, "walls": ["0101"], "doors": {"0101": True}}},
            "both",
        ),
        ({"image": CAVE, "board": {"columns": 1, "rows": 2}}, "no free hex"),
    ],
)
def test_a_map_that_makes_no_sense_is_refused(fight, fields, cause):
    assert cause in fight.refuses("map", **fields).message


def test_a_new_board_moves_those_whom_it_leaves_no_footing_as_if_nobody_were_hidden(fight):
    fight.do("terrain", hexes=["0101", "1515"], kind="water")
    fight.do("map", image=CAVE, board={"columns": 3, "rows": 3})
    assert fight.view()["board"]["terrain"].keys() == {"0101"}
    assert [fight[id]["at"] for id in ("ada", "orc", "spy")] == ["0303", "0202", "0302"]
    assert fight.told(None) == ["BoardLaidOut", "Placed", "MapChanged"]
    fight.do("map", board={"columns": 3, "rows": 3, "walls": ["0202"], "doors": {"0301": False}})
    assert fight.view()["board"]["terrain"] == {"0301": {"kind": "door", "open": False}}
    assert fight["orc"]["at"] == "0201"


def test_pictures_are_routine_but_a_new_board_is_an_edit(fight):
    for actor in ("orc", "spy"):
        fight.do("edit", actor=actor, set={"image": FACE})
    fight.do("edit", actor="spy", set={"hidden": False, "image": OTHER})
    fight.do("map", image=CAVE).do("map", **ALIGNED, board={"columns": 20, "rows": 20})
    assert remarks(fight, GM) == ["GM edit"]  # The spy's appearing.
    fight.do("map", board={"columns": 12, "rows": 12}).do("finish")
    assert remarks(fight, GM) == remarks(fight, SPECTATOR) == ["GM edit", "GM edit"]
