"""The GM's hand, house rules and secrets."""

import pytest

from overbear_domain import limits
from overbear_domain.fields import labels
from overbear_domain.fight.decide.creation import read_options
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.shove import SHOVE
from tests.support.shove import afflict, cannot_spend, field, holding, links, pools, spend, until

WALL = {"ana": {}, "guard": {"engaged": ["pike"]}, "pike": {}}
HIDDEN = {"hidden": True}
AT_THE_GUARD = {"actor": "ana", "target": "guard"}


@pytest.mark.rule("S2")
@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"engaged": ["ana"]}, {"ana-guard"}),
        ({"engaged": []}, set()),
        ({"at": "C4"}, set()),
        ({"hp": 0}, set()),
        ({"vigor": 3, "at": "C3"}, {"guard-pike"}),
        ({"side": "party"}, {"guard-pike"}),
    ],
)
def test_an_edit_leaves_every_link_mutual_and_within_a_zone(change, left):
    assert links(field(**WALL).do("edit", actor="guard", set=change)) == left


@pytest.mark.rule("S2")
@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"engaged": ["guard"]}, "invalid"),
        ({"engaged": ["nobody"]}, "not_found"),
        ({"engaged": ["ana"], "at": "C4"}, "illegal"),
        ({"engaged": ["ana"], "hp": 0}, "illegal"),
        ({"at": "Q1"}, "invalid"),
    ],
)
def test_an_impossible_place_or_link_is_refused(change, code):
    assert field(**WALL).refuses("edit", actor="guard", set=change).code == code


def test_one_command_names_only_so_many_links(monkeypatch):
    monkeypatch.setattr(limits, "LINKS_ADDED", 1)
    table = field(**WALL)
    assert table.refuses("edit", actor="ana", set={"engaged": ["guard", "pike"]}).code == "limit"
    assert "ana-pike" in links(table.do("edit", actor="ana", set={"engaged": ["pike"]}))


def test_a_newcomer_stands_with_his_partner_and_a_copy_stands_alone_at_home():
    table = field(**WALL).do("add", combatants=[{"name": "Bo", "side": "party", "hp": 5, "engaged": ["ana"]}])
    table.do("copy", actor="guard")
    assert (table["bo"]["at"], table["guard-2"]["at"], links(table)) == ("C3", "C7", {"ana-bo", "guard-pike"})


@pytest.mark.rule("C5")
@pytest.mark.parametrize(
    "command",
    [
        {"do": "remove", "actor": "ana"},
        {"do": "damage", "actor": "ana", "amount": 10},
        {"do": "edit", "actor": "ana", "set": {"side": "foes"}},
        {"do": "end_turn"},
    ],
)
def test_impact_lapses_when_its_owner_can_no_longer_act(command):
    table = holding(3)
    table.send(command)
    view = table.view()
    assert (view["pending"], view["turn"], view["board"]["involved"]) == (None, "foes", [])
    assert not any(each["impact"] for each in view["combatants"].values())


def test_one_added_under_a_removed_id_inherits_no_link_pressure_or_part_in_the_shove():
    table = spend(holding(3), "move", "guard").do("remove", actor="guard")
    table.do("add", combatants=[{"name": "Guard", "side": "foes", "hp": 5, "at": "C3"}])
    assert (links(table), table["ana"]["pressure"]) == (set(), [])
    assert "not involved" in cannot_spend(table, "damage", "guard").message


def test_house_rules_replace_the_dice_the_limits_and_the_costs():
    options = {"die": 10, "success": 8, "shield_wall": 0, "helpers": 0, "prone_dice": 1, "opening_cost": 1}
    table = field(
        options, ana={"vigor": 2}, bo={}, guard={"vigor": 3}, pike={"shield": True, "engaged": ["guard"]}
    )
    assert pools(afflict(table, "guard", "prone")) == (2, 2)
    assert table.refuses("shove", **AT_THE_GUARD, with_=["bo"]).code == "illegal"
    spend(table.do("shove", **AT_THE_GUARD, rolls=[8, 10, 7, 9]), "opening")
    assert table.view()["pending"] is None


def test_impact_that_can_buy_nothing_can_still_be_dropped():
    dear = {f"{effect}_cost": 2 for effect in ("move", "break", "reach", "split", "damage", "condition")}
    assert holding(1, dear).view()["choices"] == {"ana": ["end_turn"]}


@pytest.mark.parametrize("options", [{"success": 7}, {"lanes": 27}, {"ranks": 0}, {"move_cost": 0}])
def test_impossible_house_rules_are_refused_by_name(options):
    with pytest.raises(Refused, match=labels(SHOVE.options)[next(iter(options))]):
        read_options(SHOVE, options)


def played_by_ann(**cast):
    table = field(**cast).do("configure", open_sheets=True, player_dice=True)
    table.seat("Ann", "ana")
    return table


@pytest.mark.parametrize("partner", ["ana", "guard"])
def test_a_hidden_shield_changes_nothing_that_a_player_can_ask(partner):
    cast = {"ana": {}, "guard": {"evasion": 3}}
    plain = played_by_ann(**cast)
    haunted = played_by_ann(**cast, lurker=HIDDEN | {"shield": True, "engaged": [partner]})
    assert haunted.view("p1") == plain.view("p1")
    assert haunted.moves("ana", "p1") == plain.moves("ana", "p1")
    assert haunted.odds("shove", "p1", **AT_THE_GUARD) == plain.odds("shove", "p1", **AT_THE_GUARD)


@pytest.mark.rule("S3", "S8")
def test_a_hidden_shield_counts_in_a_roll_made_in_secret():
    table = played_by_ann(ana={}, guard={}, lurker=HIDDEN | {"shield": True, "engaged": ["guard"]})
    table.do("shove", **AT_THE_GUARD, rolls=[6, 1, 1])
    assert table.timeline.commit(table.timeline.seq).open.dice == ()
    assert [(event["text"], event.get("rolls")) for event in table.events("p1")] == [
        ("Ana shoves Guard: 1 Impact.", None),
        ("Ana is Engaged with Guard.", None),
    ]
    assert table.view("p1")["board"]["involved"] == ["guard", "ana"]
    assert table.refuses("spend", seat="p1", actor="ana", effect="damage", who="lurker").code == "not_found"


@pytest.mark.rule("S4")
def test_a_hidden_foe_brings_a_move_up_short_without_being_named():
    table = played_by_ann(ana={}, guard={"at": "A7"}, lurker=HIDDEN).do(
        "move", seat="p1", actor="ana", to="C4"
    )
    assert (table["ana"]["at"], table.events("p1")[0]["text"]) == ("C3", "Ana is brought up short.")


@pytest.mark.rule("S10")
def test_a_collision_with_the_hidden_happens_unseen():
    table = played_by_ann(ana={}, guard={}, lurker=HIDDEN | {"at": "C4"}).do(
        "shove", **AT_THE_GUARD, impact=2
    )
    spend(table, "reach", "guard", to="C4", seat="p1")
    assert (links(table), table.view("p1")["combatants"]["guard"]["engaged"]) == ({"guard-lurker"}, [])
    spend(table, "move", "guard", to="C5", seat="p1")
    assert (links(table), table["guard"]["at"]) == (set(), "C4")


@pytest.mark.rule("S12")
def test_an_opening_made_by_the_hidden_is_a_secret_to_its_end():
    table = spend(holding(3, ana=HIDDEN, bo={}), "opening")
    assert table.view()["board"]["openings"] and not table.view(None)["board"]["openings"]
    until(table, 2, "party").do("end_turn")
    assert "OpeningCollapsed" in set(table.told()) - set(table.told(None))


def test_the_odds_are_unknown_while_a_linked_allys_sheet_is_closed():
    table = field(ana={}, guard={"open": True}, pike={"engaged": ["guard"]})
    odds = table.odds("shove", table.seat("Ann", "ana"), **AT_THE_GUARD)
    assert (odds["label"], odds["chance"], odds["needs"], odds["outcomes"]) == ("Shove", None, [], [])
