import pytest

from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, combatant, dray, duel

BLOW = {"actor": "caitlyn", "target": "dray"}


def hob(**fields):
    return combatant("hob", "party", "0101", **fields)


def wolf(**fields):
    return combatant("wolf", "beasts", "1010", **fields)


@pytest.mark.rule("C1")
@pytest.mark.parametrize(
    ("rolls", "order"),
    [
        ([2, 6, 4], ["foes", "beasts", "party"]),
        ([5, 1, 5, 3, 3, 2, 6], ["beasts", "party", "foes"]),
        ([1, 1, 2, 6, 5], ["beasts", "party", "foes"]),
    ],
)
def test_initiative_is_a_d6_a_side_and_only_the_tied_roll_again(rolls, order):
    fight = FightDriver("hex", caitlyn(), dray(), wolf(), start=False).do("start", rolls=rolls)
    assert (fight.view()["order"], fight.turn) == (order, (1, order[0]))


@pytest.mark.rule("C1")
def test_a_given_order_must_name_each_side_once_and_a_later_side_goes_last():
    fight = FightDriver("hex", caitlyn(), dray(), start=False)
    assert fight.refuses("overbear", **BLOW).message == "The fight has not started yet."
    for order in (["party"], ["party", "party", "foes"], ["party", "elves"]):
        assert fight.refuses("start", order=order).code == "invalid"
    fight.do("start", order=["foes", "party"]).do("add", combatants=[wolf()])
    assert [fight.do("end_turn").turn for _ in range(3)] == [(1, "party"), (1, "beasts"), (2, "foes")]
    assert fight.refuses("start").code == "illegal"


@pytest.mark.rule("C2", "C3", "C4")
def test_a_sides_members_act_in_any_order_and_the_last_one_passes_the_turn():
    fight = duel(caitlyn(), dray(), hob()).do("move", actor="hob", to="0102")
    fight.do("end_turn", actor="caitlyn")
    assert fight.refuses("move", actor="caitlyn", to="0418").message == "Caitlyn's turn is over."
    assert fight.do("move", actor="hob", to="0103").turn == (1, "party")
    assert fight.do("end_turn", actor="hob").turn == (1, "foes")


@pytest.mark.rule("C3")
def test_a_side_with_nobody_able_to_act_is_passed_over():
    fight = duel(caitlyn(), dray(hp=0), wolf()).do("end_turn", actor="caitlyn")
    assert (fight.turn, fight.told()) == ((1, "beasts"), ["Passed", "TurnSkipped", "TurnStarted"])


@pytest.mark.rule("C3")
def test_after_a_whole_idle_round_the_fight_waits_for_the_gm():
    fight = duel(caitlyn(), dray(hp=0)).do("damage", actor="caitlyn", amount=20)
    assert (fight.turn, fight.view()["stalled"]) == ((3, "party"), True)
    assert fight.do("say", text="Well.").turn == (3, "party")
    assert fight.do("effect", actor="dray", name="Bandage").turn == (4, "party")
    assert (fight.do("end_turn").turn, fight.view()["stalled"]) == ((5, "party"), True)
    fight.do("heal", actor="dray", amount=1)
    assert (fight.turn, fight.view()["stalled"]) == ((5, "foes"), False)


@pytest.mark.rule("C4")
def test_only_the_gm_ends_a_whole_sides_turn():
    fight = duel(caitlyn(), dray(), hob())
    assert fight.refuses("end_turn", seat=fight.seat("Ann", "caitlyn", "hob")).code == "forbidden"
    assert fight.do("end_turn").turn == (1, "foes")


@pytest.mark.rule("C5")
def test_a_pending_decision_blocks_actions_but_not_talk_or_tools_and_lapses_with_its_owner():
    sheets = [
        {"name": name, "side": side, "hp": 9, "at": "C3"}
        for name, side in [("Ana", "a"), ("Bo", "a"), ("Cy", "b")]
    ]
    fight = FightDriver("shove", *sheets).do("shove", actor="ana", target="cy", impact=2)
    assert fight.view(None)["pending"] == "ana"
    assert fight.refuses("end_turn", actor="bo").message == "Ana has a decision to make first."
    fight.do("say", text="Take your time.").do("damage", actor="ana", amount=9)
    assert (fight.view()["pending"], list(fight.view()["choices"])) == (None, ["bo"])


@pytest.mark.rule("C6")
def test_a_seat_names_its_own_combatants_and_those_who_sent_support_this_turn():
    sheets = [
        {"name": name, "side": side, "hp": 9, "at": "C3"}
        for name, side in [("Ana", "a"), ("Bo", "a"), ("Cy", "b")]
    ]
    fight = FightDriver("shove", *sheets)
    ann, bob = fight.seat("Ann", "ana"), fight.seat("Bob", "bo")
    together = {"actor": "ana", "target": "cy", "with_": ["bo"], "seat": ann}
    fight.do("support", actor="bo", target="ana", seat=bob).do("end_turn").do("end_turn")
    assert fight.refuses("shove", **together).code == "forbidden"
    fight.do("support", actor="bo", target="ana", seat=bob).do("shove", **together)
    assert fight.view(bob)["choices"] == {}


@pytest.mark.rule("C7")
def test_allies_and_the_down_may_be_targeted_but_not_oneself_or_the_dead():
    fight = duel(caitlyn(attacks=3), dray(hp=-9), combatant("hob", "party", "0418"))
    before = fight.fight
    assert fight.refuses("attack", actor="caitlyn", target="caitlyn", rolls=None).code == "illegal"
    assert fight.fight is before
    fight.do("attack", actor="caitlyn", target="hob", rolls=[15, 1]).do("attack", **BLOW, rolls=[15, 1])
    assert fight.refuses("attack", **BLOW).message == "Dray is dead."


@pytest.mark.rule("C8")
def test_a_lost_turn_shows_until_the_turn_after_it_begins_and_two_do_not_add_up():
    fight = duel(caitlyn(attacks=2), dray(hp=12), combatant("marl", "foes", "0618"))
    fight.do("attack", **BLOW, rolls=[15, 3]).do("attack", **BLOW, rolls=[15, 3]).do("end_turn")
    assert fight.refuses("end_turn", actor="dray").message == "Dray is stunned, and cannot act."
    assert fight.do("end_turn")["dray"]["conditions"] == ["stunned"]
    assert (fight.do("end_turn")["dray"]["conditions"], fight.turn) == ([], (2, "foes"))


@pytest.mark.rule("C8")
def test_one_stunned_in_his_own_sides_turn_loses_the_rest_of_it_and_the_next():
    fight = duel(caitlyn(), dray(), combatant("hob", "party", "0418", hp=8))
    fight.do("attack", actor="caitlyn", target="hob", rolls=[15, 2])
    able = []
    for _ in range(3):
        able.append("hob" in fight.view()["choices"])
        fight.do("end_turn").do("end_turn")
    assert able == [False, False, True]


@pytest.mark.rule("C9")
def test_only_down_shows_while_lost_turns_go_on_underneath():
    fight = duel().do("edit", actor="dray", set={"conditions": ["stunned"]})
    assert fight.do("damage", actor="dray", amount=29)["dray"]["conditions"] == ["down"]
    assert fight.do("heal", actor="dray", amount=10)["dray"]["conditions"] == ["stunned"]


@pytest.mark.rule("C9")
@pytest.mark.parametrize(
    ("sheet", "options", "fatal"), [({}, {}, 30), ({}, {"dead_at": -3}, 23), ({"dead_at": 0}, {}, 20)]
)
def test_death_comes_at_minus_ten_or_where_the_fight_or_the_sheet_says(sheet, options, fatal):
    fight = duel(caitlyn(), dray(**sheet), **options).do("damage", actor="dray", amount=fatal - 1)
    assert "dead" not in fight["dray"]["conditions"]
    assert fight.do("damage", actor="dray", amount=1)["dray"]["conditions"] == ["dead"]


@pytest.mark.rule("C10")
def test_the_table_says_when_one_side_is_left_but_only_the_gm_ends_the_fight():
    fight = duel().do("damage", actor="dray", amount=20)
    assert (fight.view(None)["victor"], fight.events(None)[-1]["text"]) == (
        "party",
        "Only party can still fight.",
    )
    fight.do("move", actor="caitlyn", to="0418").do("finish")
    assert (fight.view()["status"], fight.view()["choices"]) == ("finished", {})
    for verb, fields in [("undo", {}), ("end_turn", {"actor": "caitlyn"}), ("remove", {"actor": "dray"})]:
        assert fight.refuses(verb, **fields).message == "The fight is over."


@pytest.mark.rule("C13")
def test_an_effect_lasts_its_rounds_counting_this_one_or_until_it_is_dispelled():
    fight = duel().do("effect", actor="caitlyn", name="Bless", hit=1, rounds=2)
    fight.do("effect", actor="caitlyn", name="Curse", hit=-3)
    chances = []
    for _ in range(3):
        chances.append(fight.odds("attack", **BLOW)["chance"])
        fight.do("end_turn").do("end_turn")
    assert chances == ["9/20", "9/20", "2/5"]
    assert fight.do("dispel", actor="caitlyn", name="Curse").odds("attack", **BLOW)["chance"] == "11/20"


def test_the_gm_reorders_the_sides_in_mid_round():
    fight = duel(caitlyn(), dray(), wolf()).do("reorder", order=["party", "beasts", "foes"])
    assert [fight.do("end_turn").turn for _ in range(2)] == [(1, "beasts"), (1, "foes")]


def test_removing_the_whole_side_in_turn_passes_it_on():
    fight = duel(caitlyn(), dray(), wolf()).do("remove", actor="caitlyn")
    assert (fight.turn, fight.view()["order"]) == ((1, "foes"), ["foes", "beasts"])


@pytest.mark.rule("C1")
@pytest.mark.parametrize("turns_before", range(3))
@pytest.mark.parametrize("order", ["abc", "acb", "bac", "bca", "cab", "cba"])
def test_a_new_order_leaves_each_side_one_turn_in_the_round(order, turns_before):
    table = FightDriver("brawl", *({"name": side, "side": side, "hp": 5} for side in "abc"))
    turns = []
    for number in range(8):
        if number == turns_before:
            table.do("reorder", order=list(order))
            table.do("add", combatants=[{"name": "Late", "side": "d", "hp": 5}])
        turns.append(table.turn)
        table.do("end_turn")

    gone = "abc"[: turns_before + 1]
    first = [*gone, *(side for side in order if side not in gone), "d"]
    assert turns == [*((1, side) for side in first), *((2, side) for side in f"{order}d")]
