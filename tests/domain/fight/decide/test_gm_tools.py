import pytest

from overbear_domain import limits
from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, dray, duel

BLOW = {"actor": "caitlyn", "target": "dray"}
THUG = {"name": "Thug", "side": "foes", "hp": 5, "weight": 150}


def test_undo_restores_everything_many_steps_deep_and_skips_talk_and_seating():
    fight = duel()
    pictures = [fight.view()["combatants"]]
    for verb, fields in [("move", {"actor": "caitlyn", "to": "0418"}), ("attack", BLOW | {"rolls": [20, 6]})]:
        pictures.append(fight.do(verb, **fields).view()["combatants"])
    fight.do("remove", actor="dray").do("say", text="Oops.").seat("Ann")
    assert [fight.do("undo").view()["combatants"] for _ in pictures] == pictures[::-1]
    assert fight.view()["seats"] == {"p1": {"name": "Ann"}}
    assert fight.do("undo").do("undo").refuses("undo").message == "There is nothing to undo."


def test_a_move_after_an_undo_is_the_next_to_be_undone():
    fight = duel().do("damage", actor="dray", amount=1).do("damage", actor="dray", amount=2).do("undo")
    fight.do("damage", actor="dray", amount=4)
    assert [fight.do("undo")["dray"]["hp"] for _ in range(2)] == [19, 20]


def test_a_removed_combatant_gets_his_player_back_on_undo_but_a_namesake_does_not():
    fight = duel()
    fight.seat("Ann", "caitlyn")
    assert fight.do("remove", actor="caitlyn").do("undo")["caitlyn"]["seat"] == "p1"
    assert fight.do("remove", actor="caitlyn").do("add", combatants=[caitlyn()])["caitlyn"]["seat"] is None


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("edit", {"actor": "dray", "set": {"hp": 3}}),
        ("add", {"combatants": [THUG]}),
        ("copy", {"actor": "dray"}),
        ("remove", {"actor": "dray"}),
        ("damage", {"actor": "dray", "amount": 2}),
        ("heal", {"actor": "dray", "amount": 2}),
        ("effect", {"actor": "dray", "name": "Haste"}),
        ("walls", {"add": ["0101"]}),
        ("reorder", {"order": ["foes", "party"]}),
        ("configure", {"name": "Ambush"}),
        ("rule", {"text": "The floor is ice."}),
        ("reissue", {"link": "player"}),
        ("unseat", {"seat": "p1"}),
        ("end_turn", {}),
        ("end_turn", {"actor": "caitlyn"}),
        ("undo", {}),
        ("finish", {}),
    ],
)
def test_everyone_sees_each_of_the_gms_tools_marked_as_his(verb, fields):
    fight = duel(caitlyn(), dray(hp=10, max_hp=20))
    fight.seat("Ann", "caitlyn")
    fight.send({"do": verb, **fields})
    assert fight.events()[0]["gm"] and fight.events(None)[0]["gm"]


def test_the_gm_playing_his_own_combatant_is_no_meddling():
    assert "gm" not in duel().do("end_turn", actor="caitlyn").events()[0]


def test_ids_are_made_from_names_and_copies_are_numbered_and_whole():
    fight = duel().do("add", combatants=[THUG, THUG, THUG | {"name": "Zoë d'Arc"}, THUG | {"name": "🐉"}])
    fight.do("damage", actor="thug", amount=2).do("copy", actor="thug", count=2)
    made = [(id, each["name"], each["hp"]) for id, each in fight.view()["combatants"].items()][2:]
    assert made == [
        *[
            ("thug", "Thug", 3),
            ("thug-2", "Thug 2", 5),
            ("zoe-d-arc", "Zoë d'Arc", 5),
            ("combatant", "🐉", 5),
        ],
        *[("thug-3", "Thug 3", 5), ("thug-4", "Thug 4", 5)],
    ]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (
            {"hp": "9"},
            "Thug: Hit points must be a whole number from -1,000,000 to 1,000,000, not the text '9'",
        ),
        ({"hp": True}, "must be a whole number"),
        ({"hp": 1_000_001}, "to 1,000,000, not 1,000,001"),
        ({"hp": 9, "max_hp": 5}, "above the Full hit points"),
        ({"weight": 0}, "Weight must be above 0"),
        ({"weight": float("nan")}, "far too large"),
        ({"name": " "}, "Name must be filled in"),
        ({"name": "\ud800"}, "not valid Unicode"),
        ({"str_percent": 50}, "STR 18 only"),
        ({"damage": "big"}, "Weapon damage: 'big' is not dice"),
        ({"vigor": 2}, "nothing called 'vigor'"),
        ({"lost_turns": 2}, "nothing called 'lost_turns'"),
        ({"id": "dray"}, "the id 'dray' is taken"),
    ],
)
def test_one_bad_sheet_adds_nobody_and_names_the_cause(fields, words):
    refusal = duel().refuses("add", combatants=[THUG | {"name": "Good"}, THUG | fields])
    assert refusal.code == "invalid"
    assert words in refusal.message


def test_a_million_hit_points_and_a_full_house_of_combatants_work():
    crowd = [THUG | {"hp": limits.HIT_POINTS}] * limits.COMBATANTS
    fight = FightDriver("hex", *crowd, options={"columns": 30, "rows": 30})
    assert fight.do("damage", actor="thug-500", amount=1)["thug-500"]["hp"] == 999_999
    assert fight.refuses("add", combatants=[THUG]).code == "limit"


def test_editing_hit_points_keeps_them_within_the_maximum():
    fight = duel()
    assert fight.do("edit", actor="dray", set={"hp": 30})["dray"]["max_hp"] == 30
    assert fight.do("edit", actor="dray", set={"max_hp": 12})["dray"]["hp"] == 12
    assert fight.do("damage", actor="dray", amount=2).do("heal", actor="dray", amount=9)["dray"]["hp"] == 12


def test_conditions_are_put_on_and_taken_off_by_editing():
    fight = duel().do("edit", actor="dray", set={"conditions": ["stunned"]})
    assert (fight.told(), fight["dray"]["conditions"]) == (["Edited", "StateChanged"], ["stunned"])
    assert fight.do("edit", actor="dray", set={"conditions": []})["dray"]["conditions"] == []
    assert (
        "follow from hit points" in fight.refuses("edit", actor="dray", set={"conditions": ["down"]}).message
    )


def test_a_player_claims_only_what_is_offered_and_free():
    fight = duel()
    ann, bob = fight.seat("Ann"), fight.seat("Bob")
    assert fight.refuses("claim", actor="caitlyn", seat=ann).code == "forbidden"
    fight.do("offer", side="party").do("claim", actor="caitlyn", seat=ann)
    assert fight.refuses("claim", actor="caitlyn", seat=bob).message == "Ann already plays Caitlyn."
    fight.send({"do": "unseat", "seat": ann})
    assert fight.refuses("say", text="Hey!", seat=ann).code == "forbidden"
    assert list(fight.do("claim", actor="caitlyn", seat=bob).view(bob)["choices"]) == ["caitlyn"]


def test_players_type_dice_only_with_the_gms_leave_and_the_log_marks_them():
    fight = duel()
    seat = fight.seat("Ann", "caitlyn")
    assert fight.refuses("overbear", **BLOW, rolls=[20, 3], seat=seat).code == "forbidden"
    fight.do("configure", player_dice=True)
    asked = [
        fight.refuses("overbear", **BLOW, rolls=rolls, seat=seat) for rolls in ([], [20], [20, 4], [2, 1])
    ]
    assert [(each.code, each.sides) for each in asked] == [
        ("needs_roll", 20),
        ("needs_roll", 3),
        *[("invalid", None)] * 2,
    ]
    fight.do("overbear", **BLOW, rolls=[20, 3], seat=seat)
    assert [event.get("typed") for event in fight.events(None) if "rolls" in event] == [True, True]
    assert "typed" not in fight.do("roll", dice="d20", seat=seat).events(None)[0]


def test_null_in_an_optional_field_is_the_same_as_leaving_it_out():
    ana = {"name": "Ana", "side": "party", "hp": 9}
    blanks = dict.fromkeys(["id", "max_hp", "shield", "hidden", "vigor", "at", "engaged"])
    fight = FightDriver("shove", ana | blanks, {"name": "Cy", "side": "foes", "hp": 9, "at": "C1"})
    assert fight["ana"] == FightDriver("shove", ana)["ana"]
    assert FightDriver("shove", options={"lanes": None}).view()["board"]["lanes"] == 5
    fight.do("effect", actor="ana", name="Bless", hit=None, damage=2, rounds=None)
    assert fight["ana"]["effects"] == [{"name": "Bless", "hit": 0, "damage": 2, "until": None}]
    assert fight.do("shove", actor="ana", target="cy", with_=None, allow=None, impact=1)["ana"]["impact"] == 1


def test_null_is_refused_in_a_required_or_unknown_field():
    fight = duel()
    assert fight.refuses("attack", actor="caitlyn", target=None).code == "invalid"
    assert fight.refuses("end_turn", actor="caitlyn", colour=None).code == "invalid"
    assert fight.refuses("add", combatants=[THUG | {"weight": None}]).code == "invalid"
