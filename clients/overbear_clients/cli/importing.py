"""`overbear import`: loads an export into a running server."""

import asyncio
import base64
from functools import partial
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from overbear_clients.cli.failure import Failure
from overbear_clients.cli.options import DEFAULT_PORT, option
from overbear_clients.cli.progress import progress_bar
from overbear_clients.client.backoff import PATIENCE, once_available, reconnecting
from overbear_clients.client.connection import Connection, Message, new_id
from overbear_clients.client.errors import Disconnected
from overbear_clients.client.link import CampaignLink, Link, is_on_this_machine, parse_server
from overbear_server import limits

CHUNK_BYTES = 512 * limits.KIB  # In base64 it still fits one message.


def import_fight(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A GM's .jsonl or .html export.")],
    server: Annotated[
        str | None,
        option("server", "The server's address, or the host's link. Default: this machine."),
    ] = None,
    key: Annotated[
        str | None, typer.Option("--key", "--host-key", envvar="OVERBEAR_HOST_KEY", help="Its host key.")
    ] = None,
    port: Annotated[int, option("port", "The port of the server on this machine.")] = DEFAULT_PORT,
    data_dir: Annotated[Path | None, option("data-dir", "Its data folder, which holds its host key.")] = None,
) -> None:
    """Load an exported fight or campaign into a running server, and print the GM's new link."""
    if file.stat().st_size > limits.IMPORT_BYTES:
        raise Failure(
            f"{file} is larger than the {limits.IMPORT_BYTES // limits.MIB} MiB that a server takes."
        )
    try:
        base, linked_key = parse_server(server or f"http://127.0.0.1:{port}")
    except ValueError as error:
        raise Failure(str(error)) from error
    try:
        made = asyncio.run(_import(file, base, linked_key or key or _local_key(base, data_dir)))
    except Disconnected as loss:
        raise Failure(f"{loss} Start `overbear serve`, or name a server with --server.") from loss
    token = made["tokens"]["gm"]
    print(
        CampaignLink(base, made["campaign"], token)
        if "campaign" in made
        else Link(base, made["fight"], token)
    )


def _local_key(base: str, data_dir: Path | None) -> str:
    from overbear_server.store import CannotOpen, default_data_dir
    from overbear_server.store.folder import kept_host_key

    folder = (data_dir or default_data_dir()).expanduser()
    try:
        # This machine's key is not for another's ears.
        if is_on_this_machine(base) and (key := kept_host_key(folder)):
            return key
    except CannotOpen as error:
        raise Failure(str(error)) from error
    raise Failure("Importing takes the server's host key: give --key, or the host's link as --server.")


async def _import(file: Path, base: str, key: str) -> Message:
    """Every try is under one id, so a fight whose `ok` was lost is not made again."""
    request_id, asked = new_id(), False

    async def upload_and_import(connection: Connection) -> Message:
        nonlocal asked
        with progress_bar() as progress:
            with progress.open(file, "rb", description="Sending") as source:
                await _upload(connection, source, key)
            progress.add_task("Auditing", total=None)
            asked = True
            return await once_available(partial(connection.ask, "import", request_id, key=key), PATIENCE)

    try:
        return await reconnecting(base, upload_and_import, PATIENCE)
    except Disconnected as loss:
        if not asked:
            raise
        raise Failure(
            f"{loss} The fight may have been imported: look on the start page before you try again."
        ) from loss


async def _upload(connection: Connection, source: BinaryIO, key: str) -> None:
    offset = 0
    while chunk := source.read(CHUNK_BYTES):
        await connection.ask(
            "upload", new_id(), key=key, offset=offset, data=base64.b64encode(chunk).decode()
        )
        offset += len(chunk)
