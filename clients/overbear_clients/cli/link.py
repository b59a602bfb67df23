"""`overbear link`: prints the host's link, and replaces its key."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from overbear_clients.cli.failure import Failure, report
from overbear_clients.cli.options import DEFAULT_PORT, option, read_public_url

_KEY_IS_CHOSEN = "This server's host key comes from OVERBEAR_HOST_KEY or --host-key"


def link(
    data_dir: Annotated[Path | None, option("data-dir", "The server's data folder.")] = None,
    host_key: Annotated[str | None, option("host-key", "The key that the server was given, if any.")] = None,
    public_url: Annotated[
        str | None, option("public-url", "The server's address. Default: that of its last start.")
    ] = None,
    replace_key: Annotated[
        bool, typer.Option("--replace-key", help="Make a new key. The old one stops working at once.")
    ] = False,
) -> None:
    """Print the host's link, which creates and lists fights and campaigns."""
    from overbear_server.store import CannotOpen, default_data_dir, folder

    data_dir = (data_dir or default_data_dir()).expanduser()
    start = folder.last_start(data_dir)
    base = read_public_url(public_url) or (start.base if start else f"http://127.0.0.1:{DEFAULT_PORT}")
    if host_key or (start and start.is_key_chosen):
        if replace_key:
            raise Failure(f"{_KEY_IS_CHOSEN}. Change it there, and start the server again.")
        if not host_key:
            raise Failure(f"{_KEY_IS_CHOSEN}. Give the same one to this command.")
    elif not (start or (data_dir / folder.HOST_KEY).exists()):
        raise Failure(f"No server has kept a host key in {data_dir}. Give the server's --data-dir.")
    try:
        key = folder.replace_host_key(data_dir) if replace_key else host_key or folder.host_key(data_dir)
    except CannotOpen as error:
        raise Failure(str(error)) from error
    if replace_key:
        report(
            "The old key no longer works. A device that had it may still hold GMs' links, "
            "so replace those too, under Invite."
        )
    print(host_link(base, key))


def host_link(base: str, key: str) -> str:
    return f"{base}/#{quote(key)}"
