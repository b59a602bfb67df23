"""Fleeing, surrendering, morale and improvising, in every rule set."""

import pytest

from overbear_domain.analysis.bots import bot_command
from overbear_domain.fight.model.commit import Step
from tests.support.brawl import brawl, overborne, struggling
from tests.support.fight import FightDriver
from tests.support.hex import combatant
from tests.support.shove import field
from tests.support.whole_fight import ana, bo, cy, on_map


@pytest.mark.rule("C14", "C10")
def test_one_who_flees_pays_a_point_leaves_the_map_and_is_out():
    fight = on_map(ana(at="0101"), bo()).do("flee", actor="ana")
    assert [fight["ana"][name] for name in ("at", "conditions", "hp")] == [None, ["fled"], 100]
    assert fight.view()["victor"] == "foes"
    assert fight.refuses("attack", actor="bo", target="ana").message == "Ana has fled, and is out of reach."
    spent = on_map(ana(at="0101", attacks=2, action_points=2), bo(at="0102", hp=-1, max_hp=9))
    assert (
        "needs 1 action point"
        in spent.do("attack", actor="ana", target="bo", rolls=[2]).refuses("flee", actor="ana").message
    )


@pytest.mark.rule("C14")
def test_only_a_foe_who_can_act_and_is_in_view_keeps_him_from_fleeing():
    assert on_map(ana(), bo()).refuses("flee", actor="ana").message == "Ana must get clear of Bo to flee."
    on_map(ana(), bo(hidden=True)).do("flee", actor="ana")
    for condition in ("stunned", "surrendered"):
        on_map(ana(), bo()).do("edit", actor="bo", set={"conditions": [condition]}).do("flee", actor="ana")


@pytest.mark.rule("C14")
def test_in_shove_he_must_be_engaged_with_no_foe_and_in_brawl_in_no_pile():
    assert field(ana={"engaged": ["guard"]}, guard={}).refuses("flee", actor="ana").code == "illegal"
    fight = field(ana={"engaged": ["bo"]}, bo={}, guard={}).do("flee", actor="ana")
    assert (fight["ana"]["at"], fight["bo"]["engaged"]) == (None, [])
    assert "ana" not in str(fight.moves("bo"))
    assert struggling().refuses("flee", actor="brute").code == "illegal"
    fight = brawl(ana={}, bo={}, brute={}).do("flee", actor="ana")
    assert (fight["ana"]["conditions"], "ana" in str(fight.moves("bo"))) == (["fled"], False)


@pytest.mark.rule("C14")
def test_one_who_surrenders_stays_put_and_the_gm_can_lift_either_way_out():
    fight = on_map(ana(), cy(at="0101", side="party"), bo()).do("surrender", actor="ana")
    assert (fight["ana"]["at"], fight["ana"]["conditions"]) == ("0505", ["surrendered"])
    assert fight.refuses("attack", actor="ana", target="bo").code == "illegal"
    fight.do("edit", actor="ana", set={"conditions": []}).do("flee", actor="cy")
    fight.do("edit", actor="cy", set={"at": "0202"})
    assert (fight["cy"]["conditions"], list(fight.view()["choices"])) == ([], ["ana", "cy"])


@pytest.mark.rule("C14", "B13")
def test_a_pile_goes_on_holding_one_who_surrenders_or_is_helpless_and_no_break_is_rolled():
    fight = struggling().do("surrender", actor="brute", rolls=[])
    assert (fight["brute"]["conditions"], fight["ana"]["holding"]) == (["struggling", "surrendered"], "brute")
    assert fight.turn == (2, "party")
    fight = overborne().do("effect", actor="brute", name="Asleep", helpless=True, rolls=[])
    assert fight["brute"]["conditions"] == ["got_the_bastard", "helpless"]


def warband(**fields):
    return [
        combatant(id, "foes", f"090{n}", morale=11, **fields)
        for n, id in enumerate(("zed", "yan", "xe", "wu"), 1)
    ]


@pytest.mark.rule("C15")
def test_a_side_checks_in_id_order_in_one_line_and_over_its_morale_is_routed():
    fight = on_map(ana(), bo(), *warband()[:3]).do("damage", actor="yan", amount=20)
    fight.do("morale", side="Foes", rolls=[5, 6, 6, 6])
    assert [line["text"] for line in fight.events()] == [
        "A check of morale: Xe passes; Zed fails.",
        "Zed is routed.",
    ]
    assert [roll["chance"] for roll in fight.events()[0]["rolls"]] == ["11/20"] * 2
    assert not {"needed", "chance"} & fight.events(None)[0]["rolls"][0].keys()
    assert "move" in fight.do("end_turn").view()["choices"]["zed"]
    assert fight.refuses("morale", actor="bo").message.startswith("Bo has no Morale")
    assert fight.refuses("morale", actor="xe", side="foes").code == "invalid"
    assert fight.refuses("morale", actor="xe", seat=fight.seat("Ann", "xe")).code == "forbidden"


@pytest.mark.rule("C15")
def test_with_half_a_side_out_its_bots_check_once_and_the_gm_is_prompted_for_his_own():
    fight = on_map(ana(), *warband()).do("damage", actor="wu", amount=20)
    fight.send({"do": "assign", "actor": "zed", "seat": "bot"})
    assert (bot_command(fight.fight), fight.view().get("morale_due")) == (None, None)
    assert fight.refuses("morale", actors=["zed"], seat="bot").code == "illegal"

    fight.do("edit", actor="xe", set={"conditions": ["fled"]})
    assert fight.view()["morale_due"] == [{"side": "foes", "actors": ["yan"]}]
    assert "morale_due" not in fight.view(None)
    assert bot_command(fight.fight) == {"do": "morale", "actors": ("zed",)}
    assert isinstance(fight.send(bot_command(fight.fight), seat="bot"), Step)
    assert ("gm" in fight.events()[0], bot_command(fight.fight)) == (False, None)
    assert "morale_due" not in fight.do("morale", actor="yan", rolls=[1, 1]).view()


@pytest.mark.rule("C15")
def test_hidden_reserves_do_not_put_off_the_check_of_those_in_view():
    band = warband()
    fight = on_map(ana(), *band[:2], *(each | {"hidden": True} for each in band[2:]))
    assert fight.do("damage", actor="zed", amount=20).view()["morale_due"][0]["actors"] == ["yan"]


@pytest.mark.rule("C16")
def test_improvising_costs_what_attacking_does_and_logs_the_words_and_the_roll():
    fight = on_map(ana(), bo()).do(
        "improvise", actor="ana", text="Swings on the rope.", dice="1d20+1", rolls=[12]
    )
    assert fight.events(None)[0]["text"] == "Ana improvises, and rolls 13 on 1d20+1: Swings on the rope."
    assert fight.do("improvise", actor="ana", text="Laughs.")["ana"]["ap"] == 1
    assert fight.refuses("improvise", actor="ana", text="Again.").code == "illegal"
    assert fight.beside_moves("ana")["verbs"]["improvise"]["refused"].startswith("Ana needs 2 action points")


@pytest.mark.rule("C16")
@pytest.mark.parametrize("rules", ["brawl", "shove"])
def test_elsewhere_improvising_takes_the_action(rules):
    fight = FightDriver(rules, *({"name": name, "side": name, "hp": 5} for name in ("Ana", "Bo")))
    assert fight.refuses("improvise", actor="ana", text="Hm.", dice="lots").code == "invalid"
    assert fight.do("improvise", actor="ana", text="Hides.").turn == (1, "Bo")
