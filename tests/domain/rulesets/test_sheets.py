"""The fields that most sheets leave alone: how they are checked, shown, told and copied."""

import pytest

from overbear_domain.rulesets.description import describe
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.hex import caitlyn, dray, duel
from tests.support.jargon import jargon_in

BOW = {"name": "bow", "damage": "1d6", "range": [3, 6, 9]}
SLEEP = {"name": "sleep", "range": 6, "save": "spell", "effect": {"name": "Asleep", "helpless": True}}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"damage": "1d3//1d6"}, "Weapon damage: A routine has dice for each attack"),
        ({"damage": "1d3/claw"}, "Weapon damage: 'claw' is not dice"),
        ({"damage": "/".join(["1"] * 21)}, "Weapon damage: A routine has 20 attacks at most."),
        ({"range": [9, 6, 3]}, "Range must rise from short to long, as in 3/6/9, not 9/6/3."),
        ({"range": [3, 6]}, "Range must be three distances in hexes"),
        ({"range": [1, 1, 1]}, "Range must go beyond 1"),
        ({"weapons": [BOW | {"range": [0, 1, 2]}]}, "Other weapons, row 1, Range, entry 1 must be a whole"),
        ({"weapons": [{"name": "club"}]}, "Other weapons, row 1, Damage must be filled in."),
        ({"weapons": [BOW, BOW | {"name": "Bow"}]}, "Other weapons has two called 'bow'."),
        ({"weapons": [BOW] * 11}, "Other weapons may have 10 entries at most, and has 11."),
        (
            {"powers": [SLEEP | {"damage": "1d6", "heal": "1d6"}]},
            "Powers, row 1, Damage and Healing are both",
        ),
        ({"powers": [SLEEP | {"half": True}]}, "Powers, row 1, Half damage on a save needs both"),
        ({"powers": [SLEEP | {"heal": "1d6/1d6"}]}, "Powers, row 1, Healing: '1d6/1d6' is not dice"),
        ({"powers": [SLEEP | {"radius": 21}]}, "Powers, row 1, Radius must be a whole number from 0 to 20"),
        ({"powers": [SLEEP | {"save": "luck"}]}, "Powers, row 1, Save against must be Breath, Death"),
        ({"on_hit": {"effect": {"name": "x", "rounds": 1, "turns": 1}}}, "On a hit, Effect lasts for Rounds"),
        ({"saves": {"spel": 3}}, "Saving throws: there is nothing called 'spel'. Did you mean Spell?"),
        ({"morale": 1}, "Morale must be a whole number from 2 to 20, not 1."),
        ({"stride": 9}, "Stride must be a whole number from 1 to 8, not 9."),
        ({"note": "x" * 4001}, "GM's note may have 4,000 characters at most"),
    ],
)
def test_nonsense_is_refused_by_the_forms_label(change, message):
    assert duel().refuses("edit", actor="dray", set=change).message.startswith(f"Dray: {message}")


def test_a_view_and_a_copy_hold_an_extra_only_while_it_is_set():
    fight = duel()
    plain = fight["dray"]
    assert plain.keys().isdisjoint(field["name"] for field in describe(RULE_SETS["hex"])["extras"])
    fight.do("edit", actor="dray", set={"weapons": [BOW | {"magic": None}], "powers": [SLEEP], "saves": 12})
    assert fight.do("copy", actor="dray")["dray-2"]["weapons"] == [BOW]
    assert fight["dray"] == plain | {"weapons": [BOW], "powers": [SLEEP], "saves": 12}
    assert fight.do("edit", actor="dray", set=dict.fromkeys(["weapons", "powers", "saves"]))["dray"] == plain


def test_an_edit_of_a_list_or_a_group_is_told_in_words():
    change = {"range": [2, 4, 6], "on_hit": {"effect": {"name": "Chill"}}, "weapons": [BOW]}
    (line,) = duel().do("edit", actor="dray", set=change).events()
    assert line["text"] == (
        "The GM changes Dray's sheet: Range now 2, 4, 6; On a hit now effect Chill; Other weapons now bow."
    )
    assert not jargon_in(line["text"])


def test_a_note_is_the_gms_even_on_a_players_open_sheet():
    fight = duel(caitlyn(note="Cursed."), dray()).do("configure", open_sheets=True)
    seat = fight.seat("Ann", "caitlyn")
    assert fight["caitlyn"]["note"] == "Cursed."
    assert "Cursed" not in str(fight.view(seat))
    fight.do("edit", actor="caitlyn", set={"note": "A doppelganger."})
    assert (fight.events(seat), fight.updates.of(seat).patch) == ([], [])
    fight.do("edit", actor="caitlyn", set={"note": "", "ac": 3})
    assert fight.events(seat)[0]["text"] == "The GM changes Caitlyn's sheet: AC now 3."


def test_a_stroke_in_a_label_makes_no_routine():
    fight = duel(caitlyn(damage="1d6 fire/acid")).do("attack", actor="caitlyn", target="dray", rolls=[2])
    assert fight.refuses("attack", actor="caitlyn", target="dray").code == "illegal"


def test_a_fight_holds_only_so_many_weapons_and_powers():
    fight = duel(caitlyn(), dray(powers=[SLEEP | {"name": f"spell {n}"} for n in range(25)]))
    message = "A fight holds 2,000 weapons and powers at most, on everyone together."
    assert fight.refuses("copy", actor="dray", count=81).message == message
    assert fight.do("copy", actor="dray", count=79).refuses("copy", actor="dray").message == message
