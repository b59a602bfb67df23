import pytest

from overbear_clients import Link
from overbear_clients.client.link import socket_address


@pytest.mark.parametrize(
    ("text", "socket"),
    [
        ("http://127.0.0.1:8765/f/k3x#t0-K_n", "ws://127.0.0.1:8765/ws"),
        ("https://club.example/games/f/k3x#t0-K_n", "wss://club.example/games/ws"),
        ("https://club.example/f/f/k3x/?at=7#t0-K_n", "wss://club.example/f/ws"),
        (" <HTTP://[::1]:80/f/k3x#t0-K_n>\n", "ws://[::1]:80/ws"),
    ],
)
def test_a_link_gives_its_socket_fight_and_token(text, socket):
    link = Link.parse(text)
    assert (socket_address(link.base), link.fight, link.token) == (socket, "k3x", "t0-K_n")
    assert Link.parse(str(link)) == link


@pytest.mark.parametrize(
    "text",
    ["", "fight.jsonl", "ftp://host/f/k3x#secret", "http://host/#secret", "http://host:x/f/k3x#secret"],
)
def test_what_is_not_a_link_is_refused_without_repeating_its_token(text):
    with pytest.raises(ValueError, match="not a link to a fight") as raised:
        Link.parse(text)
    assert "secret" not in str(raised.value)


def test_a_link_cut_short_at_its_fragment_says_so():
    with pytest.raises(ValueError, match="lacks its token"):
        Link.parse("http://host/f/k3x")


def test_a_logged_link_does_not_show_its_token():
    assert "secret" not in repr(Link.parse("http://host/f/k3x#secret"))
