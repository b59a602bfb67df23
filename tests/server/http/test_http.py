import gzip
from urllib.parse import quote

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.raw_client import RawClient, fetch, start_skirmish
from tests.support.raw_http import dial, head


def test_head_gets_the_headers_and_no_body(server):
    def answer_to(method):
        with dial(server) as connection:
            connection.sendall(head(f"{method} /", "Connection: close"))
            return connection.makefile("rb").read().split(b"\r\n\r\n", 1)

    (headers, body), (_, page) = answer_to("HEAD"), answer_to("GET")
    assert page and f"content-length: {len(page)}\r\n".encode() in headers
    assert body == b""


def test_a_socket_opens_from_our_own_page_but_not_from_another(server):
    with RawClient(server, origin=server.url) as own:
        own.must("ping")
    for origin in ("http://elsewhere.test", f"http://127.0.0.1:{server.port + 1}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            RawClient(server, origin=origin)


def test_a_client_that_offers_no_subprotocol_speaks_json_and_none_gets_compression(server):
    with connect(server.ws_url, proxy=None, compression="deflate") as bare:
        bare.send('{"type": "ping", "id": "a"}')
        assert bare.recv(timeout=60) == '{"type":"ok","id":"a"}'
        assert "Sec-WebSocket-Extensions" not in bare.response.headers


def test_metrics_count_commands_and_refusals(server, fight):
    def figures():
        families = text_string_to_metric_families(fetch(server, "/metrics")[2].decode())
        return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}

    gm = fight.join("gm")
    gm.refusal("command", command={"do": "dance"})
    before = figures()
    gm.do("say", text="hello")
    gm.refusal("command", command={"do": "dance"})
    after = figures()
    counted = [("overbear_commands_total",), ("overbear_refusals_total", "invalid")]
    counted += [("overbear_command_seconds_count",), ("overbear_store_seconds_bucket", "+Inf")]
    assert [after[name] - before[name] for name in counted] == [1, 1, 1, 1]
    assert after[("overbear_connections",)] >= 2
    assert after[("overbear_fights",)] >= 1


def test_metrics_are_kept_from_whoever_comes_through_a_proxy(server):
    assert fetch(server, "/metrics", X_Forwarded_For="192.0.2.1")[0] == 404


@pytest.mark.parametrize("extension", ["jsonl", "html", "md", "csv"])
def test_an_export_is_a_download_for_a_token_of_that_fight(server, fight, extension):
    gm = fight.join("gm")
    start_skirmish(gm)
    gm.do("overbear", actor="ada", target="orc")
    path = f"/f/{fight.id}/export.{extension}"
    status, headers, body = fetch(server, path, Authorization=f"Bearer {fight.tokens['spectator']}")
    assert status == 200
    assert headers["Content-Disposition"].startswith("attachment")
    assert b"Ada" in body
    assert (headers["Content-Length"], headers["Cache-Control"]) == (str(len(body)), "no-store")
    assert fetch(server, path)[0] == 401
    assert fetch(server, path, Authorization="Bearer wrong")[0] == 403


def test_an_export_is_compressed_for_whoever_accepts_that(server, fight):
    path, token = f"/f/{fight.id}/export.html", f"Bearer {fight.tokens['gm']}"
    _, headers, compressed = fetch(server, path, Authorization=token, Accept_Encoding="gzip")
    assert headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(compressed) == fetch(server, path, Authorization=token)[2]


@pytest.mark.parametrize(
    ("name", "plain", "full"),
    [
        ("\N{CROSSED SWORDS}\ufe0f The Ford!", "the-ford", None),
        ('Ünë "x"; y=1 ../..', "une-x-y-1", "ünë-x-y-1"),
        ("Логово", "fight", "логово"),
        ("किला 2", "2", "किला-2"),
        ("竜" * 100, "fight", "竜" * 66),
    ],
)
def test_a_download_has_its_fights_name_in_any_script(server, create_fight, name, plain, full):
    fight = create_fight(server, rules="hex", name=name)
    _, headers, _ = fetch(server, f"/f/{fight.id}/export.md", Authorization=f"Bearer {fight.tokens['gm']}")
    in_full = f"; filename*=UTF-8''{quote(full)}-secrets.md" if full else ""
    assert headers["Content-Disposition"] == f'attachment; filename="{plain}-secrets.md"{in_full}'
