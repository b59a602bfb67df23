import socket

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.raw_client import RawClient, fetch, start_skirmish


def exchange(server, request: bytes) -> bytes:
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as raw:
        raw.sendall(request)
        return raw.makefile("rb").read()


@pytest.mark.parametrize("path", ["/", "/?from=chat", "/audit", "/f/abcdefghijklmnop?overlay"])
def test_pages_have_one_content_type_and_a_strict_policy(server, path):
    status, headers, body = fetch(server, path)
    assert status == 200
    assert b"<html" in body
    assert headers.get_all("Content-Type") == ["text/html; charset=utf-8"]
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_head_gets_the_headers_and_no_body(server):
    head, _, body = exchange(server, b"HEAD / HTTP/1.1\r\nHost: x\r\n\r\n").partition(b"\r\n\r\n")
    assert f"Content-Length: {len(fetch(server, '/')[2])}".encode() in head
    assert body == b""


@pytest.mark.parametrize(("body", "status"), [(None, 405), (b"a=1", 400)])
def test_a_post_is_answered_with_or_without_a_body(server, body, status):
    assert fetch(server, "/", "POST", body)[0] == status


def test_what_is_not_http_gets_a_400(server):
    assert exchange(server, b"\x16\x03\x01 not http\r\n").startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize(
    "name",
    [
        "../cli/serve.py",
        "%2e%2e/cli/serve.py",
        "..%2f__init__.py",
        "..\\py.typed",
        "../web/index.html",
        "%00",
    ],
)
def test_no_path_leads_out_of_the_static_folder(server, name):
    assert fetch(server, "/static/index.html")[0] == 200
    assert fetch(server, f"/static/{name}")[0] == 404


def test_an_unchanged_file_is_not_sent_again(server):
    tag = fetch(server, "/static/index.html")[1]["ETag"]
    assert fetch(server, "/static/index.html", If_None_Match=tag)[::2] == (304, b"")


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
    assert fetch(server, path)[0] == 401
    assert fetch(server, path, Authorization="Bearer wrong")[0] == 403


def test_a_fights_name_cannot_break_out_of_the_download_header(server, create_fight):
    fight = create_fight(server, rules="hex", name='Ünë "x"; y=1 ../..')
    _, headers, _ = fetch(server, f"/f/{fight.id}/export.md", Authorization=f"Bearer {fight.tokens['gm']}")
    assert headers["Content-Disposition"] == 'attachment; filename="une-x-y-1.md"'
