"""The arguments and options that several commands take."""

import contextlib
from enum import StrEnum
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from overbear_clients.cli.failure import Failure

DEFAULT_PORT = 8765

FightLink = Annotated[str, typer.Argument(metavar="LINK", help="The fight's or campaign's link, in quotes.")]


class StoreChoice(StrEnum):
    REDIS = "redis"
    SQLITE = "sqlite"


def option(name: str, help: str, **more: Any) -> Any:
    """`--some-name`, which OVERBEAR_SOME_NAME sets too."""
    return typer.Option(f"--{name}", envvar=f"OVERBEAR_{name.upper().replace('-', '_')}", help=help, **more)


AcceptDataLoss = Annotated[bool, option("accept-data-loss", "Use a Redis whose settings can lose commits.")]
WaitReplicas = Annotated[
    int | None,
    option("wait-replicas", "Redis replicas that must have each commit. Default: 1, if it has any.", min=0),
]


def read_public_url(text: str | None) -> str | None:
    if not text:
        return None
    with contextlib.suppress(ValueError):
        parts = urlsplit(text)
        is_bare = not (parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_bare:
            return parts.geturl().rstrip("/")
    raise Failure(
        f"--public-url must look like https://example.org or https://example.org/games, not {text}."
    )
