"""A campaign on a real server, for tests that speak the protocol message by message."""

from contextlib import ExitStack
from typing import Any, Self

from tests.support.raw_client import RawClient, fetch
from tests.support.serving import Server

BLESS = {"name": "Bless", "range": 0, "effect": {"name": "Blessed", "hit": 1, "rounds": 6}, "uses": 2}
ADA = {"name": "Ada", "hp": 20, "weight": 150, "str": 16, "vigor": 3, "armour": "chain", "powers": [BLESS]}
BEA = {"name": "Bea", "hp": 12, "weight": 120}
ORC = {"name": "Orc", "side": "foes", "hp": 8}


class HostedCampaign:
    """A new campaign, and any number of connections to it and its fights, which all close together."""

    def __init__(self, server: Server, **creation: Any) -> None:
        self.server = server
        self._clients = ExitStack()
        made = self.connect().must("create_campaign", key=server.host_key, **creation or {"name": "Fridays"})
        self.id, self.tokens = made["campaign"], made["tokens"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clients.close()

    def connect(self, server: Server | None = None) -> RawClient:
        return self._clients.enter_context(RawClient(server or self.server))

    def join(
        self, who: str, fight: str | None = None, server: Server | None = None, **fields: Any
    ) -> RawClient:
        """`who` is gm, player or spectator, or else a token. With no `fight` it joins the campaign itself."""
        client, where = self.connect(server), {"fight": fight} if fight else {"campaign": self.id}
        client.must("join", **where, token=self.tokens.get(who, who), **fields)
        return client

    def prepare(self, rules: str = "hex", **fields: Any) -> str:
        foes = {"combatants": [ORC | {"weight": 180} if rules == "hex" else ORC]}
        request = {"campaign": self.id, "token": self.tokens["gm"], "rules": rules}
        return self.connect().must("create", **request | foes | fields)["fight"]

    def export(self, who: str = "gm", query: str = "") -> bytes:
        path, token = f"/c/{self.id}/export.jsonl{query}", self.tokens.get(who, who)
        status, _, body = fetch(self.server, path, Authorization=f"Bearer {token}")
        assert status == 200, body
        return body


def token_of(client: RawClient) -> str:
    return client.joined["token"]


def fresh_view(client: RawClient) -> dict[str, Any]:
    """Once all that any server has acknowledged has reached it. Its patches must have led to the same."""
    view = client.must("view")["view"]
    assert view == client.view
    return view
