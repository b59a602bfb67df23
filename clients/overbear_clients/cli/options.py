"""The arguments and options that several commands take."""

from enum import StrEnum
from typing import Annotated, Any

import typer

DEFAULT_PORT = 8765

FightLink = Annotated[str, typer.Argument(metavar="LINK", help="The fight's link, in quotes.")]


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
