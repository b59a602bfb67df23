"""Making a fight, which needs no seat."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from overbear_clients.client.backoff import PATIENCE, once_available, reconnecting
from overbear_clients.client.connection import Connection, Message, new_id
from overbear_clients.client.link import Link, parse_server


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
    prepared: bool = True,
    key: str | None = None,
    patience: float | None = PATIENCE,
) -> Links:
    """Make a fight, exactly once, under `rules` or from a `sample`.

    `server` is the link that `overbear serve` prints, which holds the host key, or else give `key`.
    `options` are house rules, as a mapping or the text of a TOML file. The set-up is the GM's alone until he
    starts, invites, or gives players a combatant; with `prepared=False` everyone sees it from the first.
    """
    base, linked_key = parse_server(server)
    fields: Message = {
        "key": key or linked_key,
        "rules": rules,
        "sample": sample,
        "name": name,
        "options": options,
    }
    fields["prepared"] = prepared
    request_id = new_id()

    async def ask(connection: Connection) -> Message:
        return await once_available(partial(connection.ask, "create", request_id, **fields), patience)

    made = await reconnecting(base, ask, patience)
    return Links(*(Link(base, made["fight"], made["tokens"][role]) for role in ("gm", "player", "spectator")))
