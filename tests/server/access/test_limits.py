"""Past a limit comes a refusal, and nobody else suffers."""

import json
import socket
from contextlib import suppress

import pytest
from redis import Redis
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

from overbear_domain import limits as domain_limits
from overbear_server import limits
from overbear_server.access.rate_limits import Bucket, Throttle
from overbear_server.store.redis.layout import log_key
from tests.support.raw_client import RawClient, metric, new_id, start_skirmish


@pytest.fixture
def strict(serve):
    return serve("--rate-limit", "5", "--public")


def test_a_bucket_refills_at_its_rate_and_a_costly_request_leaves_a_debt():
    bucket = Bucket(rate=2, capacity=4, now=0)
    assert [bucket.take(0) for _ in range(5)] == [True] * 4 + [False]
    assert bucket.take(0.5, cost=5)
    assert [bucket.take(2.5), bucket.take(3)] == [False, True]


def test_a_throttle_remembers_only_so_many_addresses(monkeypatch):
    monkeypatch.setattr(limits, "ADDRESSES_REMEMBERED", 2)
    throttle = Throttle(1, 60, enforced=True)
    assert all(throttle.take(address, 0) for address in "abc")
    assert [throttle.is_spent(address, 0) for address in "abc"] == [False, True, True]


def test_a_hasty_client_is_refused_and_a_flood_is_closed_while_others_play_on(strict, create_fight):
    fight = create_fight(strict)
    gm, hasty = fight.join("gm"), fight.connect()
    ids = [hasty.send("ping") for _ in range(200)]
    assert {hasty.answer_to(id).get("code") for id in ids} == {None, "limit"}
    for _ in range(limits.REFUSALS_IN_A_FLOOD // 50):
        with suppress(ConnectionClosed):
            hasty.send("ping", padding="x" * 60 * limits.BYTES_A_REQUEST)
    assert hasty.closing_code() == 1008
    gm.do("say", text="undisturbed")


def test_guessing_is_slowed_for_one_address_but_a_right_token_always_passes(strict, create_fight):
    fight = create_fight(strict)

    def ask_from(address, type, **fields):
        with RawClient(strict, additional_headers={"X-Forwarded-For": address}) as client:
            return client.refusal(type, **fields)

    tries = range(limits.WRONG_KEYS_A_MINUTE + 10)
    assert {ask_from("192.0.2.1", "fights", key="guess") for _ in tries} == {"forbidden", "limit"}
    assert ask_from("192.0.2.2", "fights", key=strict.host_key) is None
    assert {ask_from("192.0.2.1", "join", fight=fight.id, token="x") for _ in tries} == {
        "forbidden",
        "limit",
    }
    assert ask_from("192.0.2.1", "join", fight=fight.id, token=fight.tokens["spectator"]) is None


def test_on_a_public_server_anyone_may_create_some_fights_but_not_list_them(strict):
    def ask(type, **fields):
        with RawClient(strict) as client:
            return client.refusal(type, **fields)

    assert ask("create", id="1", rules="hex") == "invalid"
    codes = [ask("create", rules="hex") for _ in range(limits.PUBLIC_FIGHTS_AN_HOUR + 1)]
    assert codes == [None] * limits.PUBLIC_FIGHTS_AN_HOUR + ["limit"]
    assert ask("create", rules="hex", key=strict.host_key) is None
    assert ask("fights") == "forbidden"


def test_one_seat_cannot_take_every_connection(fight):
    for _ in range(limits.CONNECTIONS_A_SEAT):
        fight.join("gm")
    assert fight.connect().refusal("join", fight=fight.id, token=fight.tokens["gm"]) == "limit"
    fight.join("spectator")


def test_a_reader_that_stalls_is_dropped_and_the_table_plays_on(serve, create_fight):
    fight = create_fight(serve("--rate-limit", "0"))
    gm = fight.join("gm")
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", fight.server.port))
        client = ClientProtocol(parse_uri(fight.server.ws_url))
        client.send_request(client.connect())
        deaf.sendall(b"".join(client.data_to_send()))
        client.receive_data(deaf.recv(4096))
        client.send_text(
            json.dumps(
                {"type": "join", "id": "a", "fight": fight.id, "token": fight.tokens["spectator"]}
            ).encode()
        )
        deaf.sendall(b"".join(client.data_to_send()))
        gm.until(lambda message: message.get("watching") == 1)

        while metric(fight.server, "overbear_slow_readers_total") == 0:
            assert gm.seq < 5_000
            for _ in range(50):
                gm.do("say", text="\N{DRAGON}" * domain_limits.TEXT_LENGTH)
            gm.received.clear()
    gm.do("say", text="undisturbed")
    latecomer = fight.join("spectator")
    page = latecomer.must("history", after=0)["updates"]
    assert 0 < len(page) < 100


def test_a_large_fight_with_large_numbers_plays(fight):
    gm = fight.join("gm")
    sheet = {"name": "Goblin", "hp": 1_000_000, "weight": 50}
    gm.do("add", combatants=[sheet | {"side": side} for side in ("red", "blue") for _ in range(100)])
    gm.do("start")
    assert len(fight.join("spectator").view["combatants"]) == 200


def test_a_forecast_is_bounded(fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    assert gm.refusal("forecast", fights=limits.FORECAST_FIGHTS + 1) == "limit"


def test_a_full_public_server_makes_fights_for_its_host_alone(serve, redis_server):
    with Redis.from_url(redis_server.url) as redis, redis.pipeline() as others:
        for number in range(limits.PUBLIC_FIGHTS - 1):
            others.xadd(log_key(f"other-{number}"), {"hash": "", "commit": ""})
        others.execute()
    server, id = serve("--public", redis_url=redis_server.url), new_id()
    with RawClient(server) as stranger:
        last = stranger.must("create", id=id, rules="hex")
        assert "full, at 10,000 fights" in stranger.ask("create", rules="hex")["message"]
        assert stranger.must("create", id=id, rules="hex") == last
        stranger.must("join", fight=last["fight"], token=last["tokens"]["gm"])
        assert stranger.refusal("fork") == "limit"
        stranger.must("create", key=server.host_key, rules="hex")
