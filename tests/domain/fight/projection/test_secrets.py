"""Nothing hidden reaches a player or a spectator, by any route."""

from random import Random

import msgspec
import pytest

from overbear_domain.fight.projection.history import history_viewer, past_updates
from overbear_domain.refusal import Refusal
from tests.support.fight import SPECTATOR, FightDriver, as_json, playing_on, viewer_of
from tests.support.hex import caitlyn, combatant, dray, duel
from tests.support.random_play import random_extras, random_fight, random_sheet
from tests.support.rule_sets import EVERY_RULE_SET, toy_registered  # noqa: F401
from tests.support.sample_fight import audited, exported

BLOW = {"actor": "caitlyn", "target": "dray"}


def from_outside(table):
    """All that a player or a spectator can get of the latest moment, hashes aside."""
    outside = [table.timeline.commit(table.timeline.seq).open]
    for seat in ("p1", None):
        update, view = table.updates.of(seat), table.view(seat)
        outside += [update.seq, update.events, update.patch, view]
        for actor in view["choices"]:
            moves = table.moves(actor, seat)
            aimed = [dict(move["command"]) for move in moves if "target" in move["command"]]
            aimed = aimed[:4] + aimed[4:][-2:]
            outside += [
                moves,
                table.beside_moves(actor, seat),
                *(table.odds(command.pop("do"), seat, **command) for command in aimed),
            ]
    return as_json(outside)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", EVERY_RULE_SET)
@pytest.mark.parametrize("whole", [False, True], ids=["plain", "whole"])
def test_no_trace_of_the_hidden_gets_out_whatever_they_do(rules, seed, whole):
    hidden = ("lurker", "lurkette", "lurkling")
    acted = False
    for table in random_fight(rules, seed, steps=130, secret_ids=hidden, whole=whole):
        assert "lurk" not in str(from_outside(table)).lower()
        acted |= any(event.get("who") in hidden for event in table.events())
    assert acted
    history = list(past_updates(table.timeline.steps(), SPECTATOR))
    assert b"lurk" not in msgspec.json.encode(history).lower()


def secret_world(rules, seed, world):
    """The open part follows from `seed`, and every secret from `world`. The hidden keep out of the way."""
    random, secretly = Random(seed), Random(world)
    far = {"hex": {"at": "2020"}, "shove": {"at": "E7"}}.get(rules, {})
    sheets = [random_sheet(rules, random, f"c{n}", side=("party", "foes")[n % 2], hp=400) for n in range(4)]
    if seed % 2 == 0:
        sheets = [sheet | random_extras(rules, random) | {"note": f"Word {world}"} for sheet in sheets]
    spy, arms = f"spy{world}", random_extras(rules, secretly)
    sheets.append(random_sheet(rules, secretly, spy, side=f"cult{world}", hidden=True, **far, **arms))
    table = FightDriver(rules, *sheets)
    table.seat("Ann", "c0", "c2")
    table.seat("Bob")
    for _ in range(50):
        choices = table.view()["choices"]
        actor = random.choice(sorted(choices))
        if actor == spy:
            table.do("end_turn", actor=spy)
        else:
            seat = "p1" if actor in ("c0", "c2") else "gm"
            moves = playing_on(table.moves(actor, seat))
            moves = [move for move in moves if spy not in str(move) and "E7" not in str(move)]
            verb = random.choice(sorted({move["command"]["do"] for move in moves}))
            move = random.choice([move for move in moves if move["command"]["do"] == verb])
            table.send(move["command"], rolls=None, seat=seat)
        yield from_outside(table)
        seat, command = secretly.choice(
            [
                ("gm", {"do": "roll", "dice": f"{secretly.randint(1, 9)}d20", "secret": True}),
                ("gm", {"do": "say", "text": f"Word {world}", "to": "p2"}),
                ("p2", {"do": "say", "text": f"Word {world}", "to": "gm"}),
                ("gm", {"do": "edit", "actor": spy, "set": {"hp": secretly.randint(1, 99)}}),
                ("gm", {"do": "effect", "actor": spy, "name": f"Spell {world}", "turns": world}),
                ("gm", {"do": "edit", "actor": "c0", "set": {"note": f"Word {secretly.random()}"}}),
            ]
        )
        assert not isinstance(table.send(command, rolls=None, seat=seat), Refusal)
        yield from_outside(table)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_two_fights_that_differ_only_in_secrets_look_the_same_from_outside(rules, seed):
    for one, other in zip(secret_world(rules, seed, 1), secret_world(rules, seed, 2), strict=True):
        assert one == other


def test_two_closed_sheets_look_the_same_while_the_blows_fall_alike():
    outsides = []
    for sheet in (
        {},
        {"hp": 90, "ac": 7, "dex": 15, "weight": 200, "thac0": 17, "shield": True, "attacks": 1},
    ):
        fight = duel(caitlyn(hp=99), dray(**({"hp": 70} | sheet)))
        fight.seat("Ann", "caitlyn")
        seen = [from_outside(fight), from_outside(fight.do("overbear", **BLOW, rolls=[19, 2]))]
        seen.append(from_outside(fight.do("attack", actor="dray", target="caitlyn", rolls=[18, 3])))
        seen.append(from_outside(fight.do("edit", actor="dray", set={"magic": len(sheet) + 1})))
        seen.append(from_outside(fight.do("heal", actor="dray", amount=50)))
        outsides.append(seen)
    assert outsides[0] == outsides[1]


def test_a_closed_sheet_shows_name_side_place_conditions_and_rough_health_until_it_is_opened():
    fight = duel(caitlyn(), dray(hp=10, max_hp=20))
    seat = fight.seat("Ann", "caitlyn")
    assert fight.view(seat)["combatants"]["dray"] == {
        "id": "dray",
        "name": "Dray",
        "side": "foes",
        "at": "0518",
        "conditions": [],
        "health": "hurt",
        "seat": None,
        "offered": False,
    }
    assert fight.view(None)["combatants"]["caitlyn"]["hp"] == 20
    assert fight.odds("overbear", seat, **BLOW)["chance"] is None
    fight.do("configure", open_sheets=True)
    assert fight.odds("overbear", seat, **BLOW)["chance"] == "11/20"
    fight.do("configure", open_sheets=False).do("edit", actor="dray", set={"open": True})
    assert fight.view(None)["combatants"]["dray"]["hp"] == 10


def test_naming_the_hidden_is_refused_just_as_naming_nobody():
    with_spy, without = duel(caitlyn(), dray(), combatant("spy", "foes", "0418", hidden=True)), duel()
    for fight in (with_spy, without):
        fight.seat("Ann", "caitlyn")
    for verb, fields in [
        ("attack", BLOW | {"target": "spy"}),
        ("end_turn", {"actor": "spy"}),
        ("claim", {"actor": "spy"}),
    ]:
        assert with_spy.refuses(verb, seat="p1", **fields) == without.refuses(verb, seat="p1", **fields)
    assert with_spy.moves("caitlyn", "p1") == without.moves("caitlyn", "p1")


def test_walking_into_the_hidden_stops_short_and_costs_the_step():
    fight = duel(caitlyn(), dray(), combatant("spy", "foes", "0416", hidden=True))
    fight.do("move", actor="caitlyn", to="0416", seat=fight.seat("Ann", "caitlyn"))
    assert fight.events(None)[0]["text"] == "Caitlyn is brought up short in 0417."
    assert fight["caitlyn"]["ap"] == 2


@pytest.mark.parametrize(
    ("order", "shown"),
    [
        (["party", "cult", "foes"], (1, "foes")),
        (["party", "foes", "cult"], (1, "foes")),
        (["cult", "party", "foes"], (1, "party")),
    ],
)
def test_a_hidden_sides_turn_passes_for_a_neighbours(order, shown):
    fight = FightDriver("hex", caitlyn(), dray(), combatant("spy", "cult", "0101", hidden=True), start=False)
    fight.seat("Ann", "caitlyn")
    fight.do("start", order=order)
    while fight.turn[1] != "cult":
        fight.do("end_turn")
    view = fight.view(None)
    assert ((view["round"], view["turn"]), view["order"], view["sides"]) == (shown, *[["party", "foes"]] * 2)
    assert "cult" not in fight.refuses("end_turn", actor="caitlyn", seat="p1").message


def test_a_hidden_side_leaves_the_open_initiative_dice_as_they_would_be_without_it():
    for number in range(30):
        secret = bytes([number])
        spy = combatant("spy", "cult", "0101", hidden=True)
        fights = [
            FightDriver("hex", *cast, start=False, secret=secret)
            for cast in ([caitlyn(), spy, dray()], [caitlyn(), dray()])
        ]
        one, other = (fight.do("start", rolls=None).timeline.commit(3).open for fight in fights)
        assert one == other


def test_ids_and_copies_numbers_leave_no_gap_for_the_hidden():
    goblin = {"name": "Goblin", "side": "foes", "hp": 5, "weight": 50}
    fight = duel().do(
        "add", combatants=[goblin | {"hidden": True}, goblin | {"name": "Goblin 2", "hidden": True}]
    )
    fight.do("add", combatants=[goblin]).do("copy", actor="goblin")
    assert list(fight.view(None)["combatants"])[2:] == ["goblin", "goblin-2"]


def test_an_id_gives_nothing_away():
    fight = duel().do(
        "add", combatants=[{"name": "Count Strahd", "side": "foes", "hp": 9, "weight": 150, "hidden": True}]
    )
    *_, count = fight.view()["combatants"]
    fight.do("edit", actor=count, set={"name": "Old beggar"}).do("edit", actor=count, set={"hidden": False})
    log = exported(fight, "jsonl", seat=None).lower()
    assert b"old beggar" in log
    assert b"strahd" not in log
    *_, copy = fight.do("copy", actor=count).view()["combatants"]
    assert "beggar" not in copy


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        ("Jo Marsh", "Jo Marsh"),
        ("Jo", "Jo (3)"),
        (" j\u200bO. ", "j\u200bO. (3)"),
        ("GM", "GM (player)"),
        ("the G.\u041c.", "the G.\u041c. (player)"),
        ("\u202eMG", "MG"),
        ("x" * 100, "x" * 96 + " (2)"),
    ],
)
def test_everyone_at_a_table_can_be_told_apart(wanted, given):
    fight = duel()
    for name in ("Jo", "Jo", "x" * 100):
        fight.seat(name)
    seat = fight.seat(wanted)
    assert fight.view(None)["seats"][seat]["name"] == given
    assert fight.do("say", text="Hello.", seat=seat).events(None)[0]["speaker"] == given


def test_a_hidden_attackers_dice_are_secret_and_only_the_wound_shows():
    fight = duel(caitlyn(), dray(hidden=True, thac0=-20)).do("end_turn")
    fight.do("attack", actor="dray", target="caitlyn", rolls=[10, 2])
    assert fight.events(None) == [
        {"type": "Wounded", "text": "Caitlyn takes 2 damage.", "who": "caitlyn", "amount": 2}
    ]
    assert fight.events()[0]["secret"]
    opened = fight.timeline.commit(fight.timeline.seq).open
    assert (opened.dice, opened.typed) == ((), False)
    assert fight.do("edit", actor="dray", set={"hidden": False}).events(None)[0]["text"] == "Dray appears!"


def test_a_player_goes_on_seeing_and_playing_his_hidden_combatant_and_nobody_else_does():
    fight = duel(caitlyn(thac0=-20), dray(), combatant("hob", "party", "0101"))
    ann, bob = fight.seat("Ann", "caitlyn"), fight.seat("Bob", "hob")
    fight.do("edit", actor="caitlyn", set={"hidden": True})
    assert (fight.view(ann)["combatants"]["caitlyn"]["hidden"], list(fight.view(ann)["choices"])) == (
        True,
        ["caitlyn"],
    )
    assert "caitlyn" not in fight.view(bob)["combatants"]

    fight.do("move", actor="caitlyn", to="0418", seat=ann)
    assert [(event["type"], event["secret"]) for event in fight.events(ann)] == [("Moved", True)]
    assert as_json(fight.timeline.commit(fight.timeline.seq).open).keys() == {"time"}
    assert (fight.do("undo").told(ann), fight.told(bob)) == (["Undone"], [])

    fight.do("configure", player_dice=True).do("attack", **BLOW, seat=ann, rolls=[10, 2])
    assert (fight.told(ann)[:2], fight.told(bob)) == (["Attacked", "Wounded"], ["Wounded"])
    assert fight.timeline.commit(fight.timeline.seq).open.seat is None
    fight.attempt("end_turn", actor="caitlyn", seat=ann)
    assert fight.do("end_turn", actor="hob", seat=bob).turn == (1, "foes")
    for seat in ("gm", ann, bob):
        assert audited(exported(fight, "html", seat)).fault is None


def test_a_move_is_bound_to_the_turn_that_its_player_sees_though_his_whole_side_is_hidden():
    fight = duel()
    ann = fight.seat("Ann", "caitlyn")
    fight.do("edit", actor="caitlyn", set={"hidden": True})
    assert (fight.view(ann)["turn"], fight.view(None)["turn"]) == ("party", "foes")
    fight.do("end_turn", actor="caitlyn", seat=ann, turn=(1, "party"))


def test_a_whisper_reaches_its_two_ends_and_the_gm_live_and_in_history():
    fight = duel()
    seats = [fight.seat(name) for name in ("Ann", "Bob", "Cy")]
    fight.do("say", text="Run!", to="p2", seat="p1")
    for seat in [*seats, "gm", None]:
        told = ["Ann whispers to Bob: Run!"] if seat in ("p1", "p2", "gm") else []
        *_, last = past_updates(fight.timeline.steps(), viewer_of(seat))
        assert [event["text"] for event in fight.events(seat)] == [line.text for line in last.events] == told


def test_undoing_a_hidden_move_and_staleness_tell_players_nothing():
    fight = duel(caitlyn(), dray(), combatant("spy", "foes", "0101", hidden=True))
    seat, seen = fight.seat("Ann", "caitlyn"), fight.timeline.seq
    assert fight.do("damage", actor="spy", amount=3).do("undo").events(seat) == []
    assert fight.refuses("end_turn", actor="caitlyn", seen=seen).code == "stale"
    fight.do("end_turn", actor="caitlyn", seat=seat, seen=seen)


def test_a_published_fight_is_open_to_all_and_only_once_it_is_finished():
    fight = duel(caitlyn(), dray(hidden=True))
    assert fight.refuses("publish").code == "illegal"
    assert history_viewer(fight.do("finish").fight, SPECTATOR) == SPECTATOR
    assert fight.do("publish").view(None)["combatants"] == fight.view()["combatants"]
    assert history_viewer(fight.fight, SPECTATOR).role == "gm"
