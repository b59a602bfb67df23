"""Making a fight, which needs no seat."""

from collections.abc import Mapping
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from overbear_clients.client.backoff import PATIENCE, Backoff
from overbear_clients.client.connection import TOO_LARGE, Connection, new_id
from overbear_clients.client.errors import Disconnected
from overbear_clients.client.link import Link, parse_server
from overbear_domain import Refused


@dataclass(frozen=True, slots=True)
class Links:
    """The three ways into a new fight."""

    gm: Link
    player: Link
    spectator: Link


async def create(
    server: str,
    rules: str | None = None,
    *,
    sample: str | None = None,
    name: str | None = None,
    options: Mapping[str, Any] | str | None = None,
    key: str | None = None,
    patience: float | None = PATIENCE,
) -> Links:
    """Make a fight, exactly once, under `rules` or from a `sample`.

    `server` is the link that `overbear serve` prints, which holds the host key, or else give `key`.
    `options` are house rules, as a mapping or the text of a TOML file.
    """
    base, linked_key = parse_server(server)
    fields = {"key": key or linked_key, "rules": rules, "sample": sample, "name": name, "options": options}
    request_id, backoff, reached = new_id(), Backoff(patience), False
    while True:
        try:
            async with aclosing(await Connection.open(base)) as connection:
                reached = True
                made = await connection.ask("create", request_id, **fields)
        except Refused as refusal:
            if refusal.code != "unavailable":
                raise
            await backoff.pause_or_raise(refusal)
        except Disconnected as loss:
            if not reached or loss.code == TOO_LARGE:
                raise
            await backoff.pause_or_raise(loss)
        else:
            roles = ("gm", "player", "spectator")
            return Links(*(Link(base, made["fight"], made["tokens"][role]) for role in roles))
