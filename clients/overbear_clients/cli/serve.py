"""`overbear serve`."""

import shlex
import signal
import sys
from contextlib import ExitStack
from enum import StrEnum
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from overbear_clients.cli.failure import Failure
from overbear_clients.cli.link import host_link
from overbear_clients.cli.options import (
    DEFAULT_PORT,
    AcceptDataLoss,
    StoreChoice,
    WaitReplicas,
    option,
    read_public_url,
)
from overbear_server import limits

if TYPE_CHECKING:
    from overbear_server.access.public_address import Reach

WEB_FOLDER = Path(__file__).parent.parent / "web"
DISCORD_API = "https://discord.com/api/v10"


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def serve(
    host: Annotated[str, option("host", "The address to listen on; 0.0.0.0 lets others in.")] = "127.0.0.1",
    port: Annotated[int, option("port", "0 takes any free one.", min=0, max=65535)] = DEFAULT_PORT,
    data_dir: Annotated[
        Path | None, option("data-dir", "Where the fights and the host key are kept.")
    ] = None,
    redis_url: Annotated[str | None, option("redis-url", "Use this Redis, not a private one.")] = None,
    store: Annotated[StoreChoice | None, option("store", "The store of a new data folder.")] = None,
    host_key: Annotated[str | None, option("host-key", "The key that creates and lists fights.")] = None,
    share: Annotated[bool, option("share", "Let friends in over the internet, by cloudflared.")] = False,
    public_url: Annotated[str | None, option("public-url", "The address that invitations carry.")] = None,
    public: Annotated[bool, option("public", "Let anyone create fights, without the host key.")] = False,
    rate_limit: Annotated[
        int, option("rate-limit", "Requests a second for each connection; 0 lifts every rate limit.", min=0)
    ] = limits.REQUESTS_A_SECOND,
    trusted_proxies: Annotated[
        str, option("trusted-proxies", "Networks whose X-Forwarded-For is believed, with commas between.")
    ] = "127.0.0.0/8,::1",
    workers: Annotated[int, option("workers", "Processes on the one port. Needs Redis.", min=1, max=256)] = 1,
    wait_replicas: WaitReplicas = None,
    accept_data_loss: AcceptDataLoss = False,
    discord_api: Annotated[
        str, option("discord-api", "Where campaigns' webhooks are posted to; off allows none.")
    ] = DISCORD_API,
    log_level: Annotated[LogLevel, option("log-level", "The least that is logged.")] = LogLevel.INFO,
    no_open: Annotated[bool, option("no-open", "Start no browser.")] = False,
) -> None:
    """Run the server, and open its start page."""
    from overbear_server import store as stores
    from overbear_server.access.public_address import find_reach
    from overbear_server.app.process import STOP_SIGNALS, CannotListen, allow_connections, listen, run
    from overbear_server.app.tunnel.cloudflared import CannotShare, find_program
    from overbear_server.app.tunnel.supervisor import open_tunnel
    from overbear_server.app.workers import run_workers
    from overbear_server.settings import LOOPBACK, Settings
    from overbear_server.store import folder
    from overbear_server.telemetry.logs import configure_logs

    public_url, proxies = read_public_url(public_url), _read_networks(trusted_proxies)
    if host_key is not None:
        _check_key(host_key, "Choose another, or leave it out and one will be made.")
    if workers > 1 and sys.platform == "win32":
        raise Failure("--workers is not available on Windows. Run several servers behind a proxy instead.")
    if share and public_url:
        raise Failure("--share finds an address, and --public-url gives one. Leave one of them out.")
    if share and public:
        raise Failure("--share with --public would let anyone on the internet create fights on this machine.")
    link_command = _link_command(data_dir)
    data_dir = (data_dir or stores.default_data_dir()).expanduser().resolve()
    configure_logs(log_level.value)
    # Until the server takes over the signals, they must unwind, and so stop the private Redis.
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: sys.exit(0))
    try:
        tunnel_program = find_program() if share else None
        is_new = not redis_url and folder.kind_kept_in(data_dir) is None
        with (
            listen(host, port) as listening,
            stores.provide_store(
                data_dir, kind=store.value if store else None, redis_url=redis_url
            ) as location,
            ExitStack() as sharing,
        ):
            if location.kind == "sqlite" and (workers > 1 or wait_replicas):
                raise Failure("--workers and --wait-replicas need Redis, and this data folder uses SQLite.")
            key = host_key or stores.host_key(data_dir)
            _check_key(key, f"`{link_command} --replace-key` makes a new one.")
            address, port = listening.getsockname()[:2]
            reach, tunnel = find_reach(host, port, public_url), None
            if tunnel_program:
                print("Opening a tunnel with cloudflared...", flush=True)
                tunnel = sharing.enter_context(open_tunnel(tunnel_program, reach.own))
                # Its visitors all come from this machine, and would otherwise count as the host himself.
                proxies += (*LOOPBACK, ip_network(address))
            settings = Settings(
                workers=workers,
                host_key=host_key or data_dir,
                reach=reach,
                web_folder=WEB_FOLDER,
                public_url=public_url,
                tunnel_file=tunnel.address_file if tunnel else None,
                is_public=public,
                rate_limit=rate_limit,
                connections=allow_connections(),
                proxies=proxies,
                safety=stores.Safety(wait_replicas, accept_data_loss),
                log_level=log_level.value,
                discord_api=_read_discord_api(discord_api),
            )
            storage = stores.describe_location(location)
            if location.kind == "sqlite" and store is None:
                storage += (
                    ", as no redis-server is on PATH" if is_new else ", the store that this folder began with"
                )

            def note_address() -> None:
                if not (redis_url and host_key):  # Then the folder is not this server's.
                    folder.note_start(data_dir, folder.Start(settings.current_reach().base, bool(host_key)))

            def on_ready() -> None:
                if tunnel:
                    tunnel.on_change = note_address
                note_address()
                _welcome(settings.current_reach(), key, link_command, storage)
                if not no_open:
                    from overbear_clients.cli.browser import open_in_browser

                    open_in_browser(host_link(reach.own, key))

            if workers == 1:
                run(settings, location, listening, on_ready)
            else:
                run_workers(workers, settings, location, listening, on_ready)
    except (CannotListen, CannotShare, stores.CannotOpen) as error:
        raise Failure(str(error)) from error


def _read_networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(word, strict=False) for word in text.replace(",", " ").split())
    except ValueError as error:
        raise Failure(f"--trusted-proxies takes networks such as 10.0.0.0/8: {error}.") from error


def _read_discord_api(text: str) -> str | None:
    if text == "off":
        return None
    if not text.startswith(("https://", "http://")):
        raise Failure(f"--discord-api takes off, or an address such as {DISCORD_API}.")
    return text.rstrip("/")


def _check_key(key: str, cure: str) -> None:
    if not limits.HOST_KEY_LENGTH <= len(key) <= limits.WORD_LENGTH:
        raise Failure(
            f"The host key must have from {limits.HOST_KEY_LENGTH} to {limits.WORD_LENGTH} characters. {cure}"
        )


def _link_command(data_dir: Path | None) -> str:
    if data_dir is None:
        return "overbear link"
    path = str(data_dir.expanduser().resolve())
    return "overbear link --data-dir " + (f'"{path}"' if sys.platform == "win32" else shlex.quote(path))


def _welcome(reach: "Reach", key: str, link_command: str, storage: str) -> None:
    """The key is shown only on a terminal, since any other output is likely to be kept as a log."""
    # A browser keeps its seats by address, so the host stays on the one that lasts.
    home = reach.own if reach.tunnel else reach.base
    if sys.stdout.isatty():
        opening, link = "This is the host's link, so keep it to yourself:", host_link(home, key)
    else:
        opening, link = f"It is at {home}, and this command prints the host's link:", link_command
    lines = [f"Overbear is running. {opening}", "", f"    {link}", "", f"Fights are kept in {storage}."]
    if reach.local_only:
        lines.append("Invitations will work on this machine only.")
        lines.append("For friends on your network, add --host 0.0.0.0; for friends elsewhere, --share.")
    else:
        lines.append(f"Invitations will begin with {reach.base}.")
    if reach.tunnel:
        lines.append(
            "That address changes at each start, and players then need new links. For one that a group can "
            "bookmark, run a named tunnel and give its address as --public-url."
        )
    if reach.others:
        lines.append(f"Invite also offers this machine's other addresses: {', '.join(reach.others)}.")
    print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)
