"""Who may do what."""

from contextlib import suppress
from typing import get_args

import msgspec
import pytest

from overbear_domain.fight.model.commands import CommonCommand
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.raw_client import new_id, start_skirmish

GM, SEATED = {"gm"}, {"gm", "owner", "other"}
CONTROLLERS = {"gm", "owner"}
COMMANDS = [
    ({"do": "add", "combatants": [{"name": "Imp", "side": "foes", "hp": 3, "weight": 20}]}, GM),
    ({"do": "edit", "actor": "ada", "set": {"hp": 99}}, GM),
    ({"do": "remove", "actor": "orc"}, GM),
    ({"do": "copy", "actor": "ada"}, GM),
    ({"do": "damage", "actor": "orc", "amount": 1}, GM),
    ({"do": "heal", "actor": "ada", "amount": 1}, GM),
    ({"do": "effect", "actor": "ada", "name": "Bless", "hit": 1}, GM),
    ({"do": "dispel", "actor": "ada", "name": "Bless"}, GM),
    ({"do": "start"}, GM),
    ({"do": "reorder", "order": ["foes", "party"]}, GM),
    ({"do": "configure", "player_dice": True}, GM),
    ({"do": "map", "remove": True}, GM),
    ({"do": "undo"}, GM),
    ({"do": "bring_back", "actor": "imp"}, GM),
    ({"do": "invite"}, GM),
    ({"do": "finish"}, GM),
    ({"do": "show_chances"}, GM),
    ({"do": "colours", "colours": {"foes": "pink"}}, GM),
    ({"do": "link_sides", "sides": ["foes"]}, GM),
    ({"do": "put_on_side", "seat": "p1", "side": "foes"}, GM),
    ({"do": "publish"}, GM),
    ({"do": "assign", "actor": "orc", "seat": "p1"}, GM),
    ({"do": "offer", "actor": "orc"}, GM),
    ({"do": "unseat", "seat": "p2"}, GM),
    ({"do": "expel", "seats": ["p2"]}, GM),
    ({"do": "return_seat", "seat": "p2"}, GM),
    ({"do": "reissue", "link": "player"}, GM),
    ({"do": "rule", "text": "It is dark."}, GM),
    ({"do": "end_turn"}, GM),
    ({"do": "morale", "side": "foes"}, GM),
    ({"do": "claim", "actor": "bea"}, {"owner", "other"}),
    ({"do": "ask_seat", "seat": "p1"}, {"owner", "other"}),
    ({"do": "ask_undo"}, {"owner", "other"}),
    ({"do": "give_back", "actor": "ada"}, {"owner"}),
    ({"do": "stand_in", "actor": "ada"}, CONTROLLERS),
    ({"do": "end_turn", "actor": "ada"}, CONTROLLERS),
    ({"do": "support", "actor": "ada", "target": "bea"}, CONTROLLERS),
    ({"do": "overbear", "actor": "ada", "target": "orc"}, CONTROLLERS),
    ({"do": "edit", "actor": "ada", "set": {"image": None}}, CONTROLLERS),
    ({"do": "flee", "actor": "ada"}, CONTROLLERS),
    ({"do": "surrender", "actor": "ada"}, CONTROLLERS),
    ({"do": "improvise", "actor": "ada", "text": "Shouts."}, CONTROLLERS),
    ({"do": "say", "text": "hello"}, SEATED),
    ({"do": "roll", "dice": "2d6"}, SEATED),
]
GM_REQUESTS = [
    ("links", {}),
    ("roster", {"text": "name,side,hp\nImp,foes,3"}),
    ("survivors", {}),
    ("fork", {}),
    ("forecast", {}),
    ("delete", {}),
    ("view", {"as": "gm"}),
    ("history", {"after": 0, "as": "p1"}),
]


def example(type):
    for value in ("0101", ["0101"], 1, True, *getattr(msgspec.inspect.type_info(type), "values", ())):
        with suppress(msgspec.ValidationError):
            msgspec.convert(value, type)
            return value
    raise AssertionError(f"no example of {type}")


@pytest.fixture
def roles(fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    owner, other = fight.join("player", name="Kim"), fight.join("player", name="Lee")
    gm.do("assign", actor="ada", seat="p1")
    gm.do("offer", actor="bea")
    everyone = {"stranger": fight.connect(), "spectator": fight.join("spectator")}
    return everyone | {"other": other, "owner": owner, "gm": gm}


@pytest.mark.parametrize(("command", "allowed"), COMMANDS, ids=[command["do"] for command, _ in COMMANDS])
def test_a_command_is_forbidden_to_every_role_but_its_own(roles, command, allowed):
    gm = roles["gm"]
    seq = gm.must("view")["seq"]
    for role in roles.keys() - allowed:
        is_needless = role == "gm" and command["do"] in ("claim", "ask_seat", "ask_undo")
        code = "illegal" if is_needless else "forbidden"
        assert roles[role].refusal("command", command=command) == code, role
    assert gm.must("view")["seq"] == seq
    least = next(role for role in roles if role in allowed)
    assert roles[least].refusal("command", command=command) in (None, "illegal", "not_found")


def test_the_table_above_names_every_common_command():
    verbs = {kind.__struct_config__.tag for kind in get_args(CommonCommand)}
    assert verbs - {command["do"] for command, _ in COMMANDS} == {
        "seat",
        "note_device",
        "join_side",
        "rechain",
        "stop_bots",
    }


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_rule_sets_commands_are_not_for_those_who_control_nobody(server, create_fight, rules):
    fight = create_fight(server, sample=RULE_SETS[rules].samples[0].id)
    gm, outsiders = fight.join("gm"), [fight.join("player"), fight.join("spectator")]
    gm.do("start")
    actor, *_, target = gm.view["combatants"]
    for kind in get_args(RULE_SETS[rules].commands):
        fields = {field.encode_name: field.type for field in msgspec.structs.fields(kind) if field.required}
        command = {"do": kind.__struct_config__.tag} | {name: example(type) for name, type in fields.items()}
        command |= {name: id for name, id in (("actor", actor), ("target", target)) if name in fields}
        assert [client.refusal("command", command=command) for client in outsiders] == ["forbidden"] * 2, (
            command
        )


@pytest.mark.parametrize("verb", ["create", "seat", "rechain"])
def test_nobody_may_send_the_servers_own_commands(roles, verb):
    command = {"do": verb} | {"create": {"rules": "hex"}, "seat": {"name": "Me"}, "rechain": {}}[verb]
    assert {client.refusal("command", command=command) for client in roles.values()} <= {
        "forbidden",
        "invalid",
    }


def test_the_gms_requests_are_forbidden_to_everyone_else(roles):
    others = [client for role, client in roles.items() if role != "gm"]
    assert {client.refusal(type, **fields) for client in others for type, fields in GM_REQUESTS} == {
        "forbidden"
    }


@pytest.mark.parametrize("key", [None, "", "wrong", "wröng"])
def test_creating_listing_and_importing_take_the_host_key(fight, key):
    client = fight.connect()
    requests = {"create": {"rules": "hex"}, "fights": {}, "upload": {"offset": 0, "data": ""}, "import": {}}
    requests |= {kind: {"fight": fight.id} for kind in ("undelete", "erase")}
    assert {client.refusal(type, key=key, **fields) for type, fields in requests.items()} == {"forbidden"}


def test_a_token_is_good_for_its_own_fight_and_its_own_role_only(server, fight, create_fight):
    client, spectators = fight.connect(), fight.tokens["spectator"]
    for token in (
        create_fight(server).tokens["gm"],
        spectators.replace("spectator", "gm"),
        spectators[:-1],
        "",
        "é",
    ):
        assert client.refusal("join", fight=fight.id, token=token) == "forbidden"
    for id in ("a" * 16, "{odd}", ""):
        assert client.refusal("join", fight=id, token=spectators) == "not_found"


def test_an_invitation_says_what_a_link_is_for_and_makes_no_seat(fight):
    answer = fight.connect().must("invitation", fight=fight.id, token=fight.tokens["player"])
    assert (answer["role"], answer["seat"], answer["rules"]) == ("player", None, "hex")
    assert fight.join("gm").view["seats"] == {}


def test_reissuing_a_seat_closes_it_and_the_new_token_brings_it_back(fight):
    id = new_id()
    gm, player = fight.join("gm"), fight.join("player", id=id, name="Kim")
    gm.do("reissue", link="p1")
    assert player.closing_code() == 4003
    stranger = fight.connect()
    assert stranger.refusal("join", fight=fight.id, token=player.joined["token"]) == "forbidden"
    assert (
        stranger.refusal("join", id=id, fight=fight.id, token=fight.tokens["player"], name="Kim")
        == "forbidden"
    )
    assert fight.join(gm.must("links")["seats"]["p1"]).joined["seat"] == "p1"


def test_an_unseated_player_is_closed_and_cannot_come_back(fight):
    gm, player = fight.join("gm"), fight.join("player", name="Kim")
    gm.do("unseat", seat="p1")
    assert player.closing_code() == 4003
    assert fight.join("player", name="Lee").joined["seat"] != "p1"
    assert fight.connect().refusal("join", fight=fight.id, token=player.joined["token"]) == "forbidden"


def test_reissuing_the_players_link_keeps_the_seats_already_taken(fight):
    gm, player = fight.join("gm"), fight.join("player", name="Kim")
    gm.do("reissue", link="player")
    player.do("say", text="still here")
    assert fight.connect().refusal("join", fight=fight.id, token=fight.tokens["player"]) == "forbidden"
    assert fight.join(gm.must("links")["tokens"]["player"], name="Lee").joined["seat"] == "p2"


def test_reissuing_the_gms_link_keeps_only_the_connection_that_asked(fight):
    gm, intruder = fight.join("gm"), fight.join("gm")
    token = gm.do("reissue", link="gm")["token"]
    assert intruder.closing_code() == 4003
    gm.do("say", text="alone at last")
    assert fight.join(token).joined["role"] == "gm"
    assert fight.connect().refusal("join", fight=fight.id, token=fight.tokens["gm"]) == "forbidden"


def test_no_token_or_key_reaches_the_log_or_the_store(server, fight):
    player = fight.join("player", name="Kim")
    fight.connect().refusal("join", fight=fight.id, token=fight.tokens["gm"] + "x")
    kept = server.log.encode() + b"".join(
        file.read_bytes() for file in server.data_dir.rglob("*") if file.is_file()
    )
    assert fight.id.encode() in kept
    for secret in (server.host_key, player.joined["token"], *fight.tokens.values()):
        assert secret.encode() not in kept
