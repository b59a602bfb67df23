"""Who is asked to witness a roll, and what the roll waits for."""

import secrets

import pytest

from overbear_domain.log.witnessing import pledge_of
from overbear_server import limits
from tests.support.embedded import whole_server
from tests.support.raw_client import new_id

ROLL = {"do": "roll", "dice": "d20"}


class SlowWitness:
    """Answers only when the test says."""

    def __init__(self, fight, who="player", server=None, **fields):
        self.secret = secrets.token_hex(16)
        self.client = fight.join(who, server, pledge=pledge_of(self.secret), **fields)
        self.seat = self.client.joined["seat"]

    def asked(self):
        return self.client.until(lambda message: message["type"] == "witness")

    def answer(self, ask):
        given, self.secret = self.secret, secrets.token_hex(16)
        self.client.send("witness", digest=ask["digest"], answer=given, pledge=pledge_of(self.secret))
        return given


@pytest.fixture
def patient(monkeypatch):
    """A server that never gives up on a witness, so that a busy machine cannot make one late."""
    monkeypatch.setattr(limits, "WITNESS_SECONDS", 60)
    with whole_server(rate_limit=limits.REQUESTS_A_SECOND) as server:
        yield server


def witnesses_of(client, seq):
    client.catch_up(seq)
    update = next(each for each in client.received if each["type"] == "update" and each["seq"] == seq)
    return {each["seat"]: each.get("answer") for each in update.get("witnessed", {}).get("witnesses", ())}


def test_a_roll_waits_for_each_player_and_for_the_gm_unless_it_is_his(patient, create_fight):
    fight = create_fight(patient)
    gm, ana, onlooker = SlowWitness(fight, "gm"), SlowWitness(fight), SlowWitness(fight, "spectator")

    id = gm.client.send("command", command=ROLL)
    answers = {ana.seat: ana.answer(ana.asked())}
    assert witnesses_of(onlooker.client, gm.client.answer_to(id)["seq"]) == answers

    id = ana.client.send("command", command=ROLL)
    answers = {each.seat: each.answer(each.asked()) for each in (gm, ana)}
    assert witnesses_of(onlooker.client, ana.client.answer_to(id)["seq"]) == answers


def test_nobody_is_asked_about_what_rolls_no_open_dice(patient, create_fight):
    fight = create_fight(patient)
    gm, ana = fight.join("gm"), SlowWitness(fight)
    gm.do("say", text="Hello")
    gm.do("roll", dice="d20", secret=True)
    assert gm.refusal("command", command={"do": "roll", "dice": "d0"}) == "invalid"
    ana.client.catch_up(gm.must("command", command=ROLL, rolls=[7])["seq"])
    assert "witness" not in [each["type"] for each in ana.client.received]


def test_an_answer_overtakes_the_requests_that_wait_behind_its_own_command(patient, create_fight):
    ana = SlowWitness(create_fight(patient))
    id = ana.client.send("command", command=ROLL)
    later = [ana.client.send("view") for _ in range(20)]
    answer = ana.answer(ana.asked())
    assert witnesses_of(ana.client, ana.client.answer_to(id)["seq"]) == {ana.seat: answer}
    assert [ana.client.answer_to(each)["type"] for each in later] == ["ok"] * 20


def test_a_wrong_answer_is_not_taken(patient, create_fight):
    ana, gm = SlowWitness(fight := create_fight(patient)), fight.join("gm")
    id = gm.send("command", command=ROLL)
    ask = ana.asked()
    ana.client.send("witness", digest=ask["digest"], answer="0" * 32)
    answer = ana.answer(ask)
    assert witnesses_of(gm, gm.answer_to(id)["seq"]) == {ana.seat: answer}


def test_many_tabs_crowd_nobody_out(fight):
    gm, ana = fight.join("gm"), SlowWitness(fight)
    token = SlowWitness(fight).client.joined["token"]
    for _ in range(limits.WITNESSES):
        SlowWitness(fight, token)
    seq = gm.do("roll", dice="d20")["seq"]
    assert [each["seat"] for each in gm.received[-2]["witnessed"]["witnesses"]] == ["p2", ana.seat, "p2"]
    assert gm.received[-2]["seq"] == seq


def test_one_who_sleeps_delays_one_roll_and_is_asked_again_once_he_wakes(fight):
    gm, ana = fight.join("gm"), SlowWitness(fight)
    assert witnesses_of(gm, gm.do("roll", dice="d20")["seq"]) == {ana.seat: None}
    assert witnesses_of(gm, gm.do("roll", dice="d20")["seq"]) == {}

    ana.answer(ana.asked())
    ana.client.must("ping")
    assert ana.seat in witnesses_of(gm, gm.do("roll", dice="d20")["seq"])

    ana.answer(ana.asked())
    ana.client.must("ping")
    assert witnesses_of(gm, gm.do("roll", dice="d20")["seq"]) == {}, (
        "late twice in a row, she is given a rest"
    )


def test_a_wait_holds_up_no_other_table(patient, create_fight):
    waiting, other = SlowWitness(create_fight(patient)), create_fight(patient).join("gm")
    id = waiting.client.send("command", command=ROLL)
    ask = waiting.asked()
    other.do("roll", dice="d20")
    waiting.answer(ask)
    assert waiting.client.answer_to(id)["type"] == "ok"


@pytest.fixture
def start(serve, redis_server):
    return lambda: serve("--rate-limit", "0", redis_url=redis_server.url)


def test_a_witness_on_another_server_is_asked_and_heard(start, create_fight):
    fight = create_fight(start())
    ana, gm = SlowWitness(fight, server=start()), fight.join("gm")
    gm.until(lambda message: ana.seat in message.get("online", ()))

    def is_heard():
        id = gm.send("command", command=ROLL)
        answer = ana.answer(ana.asked())
        return witnesses_of(gm, gm.answer_to(id)["seq"]) == {ana.seat: answer}

    assert is_heard() or is_heard()  # On a busy machine one answer may be late.


def test_a_roll_that_was_asked_about_is_the_next_commit_though_its_server_dies(start, create_fight):
    first, second = start(), start()
    fight = create_fight(first)
    gm, ana = fight.join("gm"), SlowWitness(fight)
    gm.send("command", id=(id := new_id()), command=ROLL)
    ask = ana.asked()
    first.kill9()

    gm = fight.join("gm", second)
    assert gm.do("say", text="Where were we?")["seq"] == ask["seq"] + 1
    assert gm.history()[ask["seq"] - 1]["witnessed"]["digest"] == ask["digest"]
    assert gm.must("command", id=id, command=ROLL)["seq"] == ask["seq"]
