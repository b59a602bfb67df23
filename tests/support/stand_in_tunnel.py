"""A program that stands in for cloudflared: it prints the same lines, and is a proxy on loopback.

STAND_IN_FOLDER is where it notes how it was run, and looks for a file that names a mishap. SIGUSR1 makes
it lose its connection for a moment, and SIGUSR2 for good.
"""

import argparse
import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

VISITOR = "203.0.113.7"
"""Where a request seems to come from, unless its header Stand-In-Visitor says otherwise."""

REFUSED = 'ERR Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0'
RATE_LIMITED = 'ERR Error unmarshaling QuickTunnel response: 1015 status_code="429 Too Many Requests"'
RETRYING = "INF Retrying connection in up to 1s connIndex=0"
REGISTERED = "INF Registered tunnel connection connIndex=0 location=ams01 protocol=http2"


def say(*lines):
    for line in lines:
        print("2026-08-20T10:00:00Z", line, file=sys.stderr, flush=True)


async def copy(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def relay(origin, visitor_reader, visitor_writer):
    """Keeps Host, and adds the visitor to the end of X-Forwarded-For, as Cloudflare does."""
    first, *lines = (await visitor_reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    hops = [headers.get("x-forwarded-for"), headers.pop("stand-in-visitor", VISITOR)]
    headers |= {"x-forwarded-for": ",".join(filter(None, hops)), "x-forwarded-proto": "https"}
    headers["connection"] = "Upgrade" if "upgrade" in headers else "close"
    reader, writer = await asyncio.open_connection(origin.hostname, origin.port)
    writer.write("\r\n".join([first, *map(": ".join, headers.items()), "", ""]).encode())
    await asyncio.gather(copy(visitor_reader, writer), copy(reader, visitor_writer))


async def run(origin, folder):
    say("INF Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    if (folder / "rate-limited").exists():
        say(RATE_LIMITED)
        sys.exit("failed to unmarshal quick Tunnel: invalid character 'e' looking for beginning of value")

    proxy = await asyncio.start_server(lambda *streams: relay(origin, *streams), "127.0.0.1", 0)
    host, port = f"stand-in-{os.getpid()}.trycloudflare.com", proxy.sockets[0].getsockname()[1]
    say("INF |  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    say(f"INF |  {'https://' + host:88}  |", *[REFUSED, RETRYING] * 4)
    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGUSR1, say, RETRYING, REFUSED, RETRYING, REGISTERED)
    loop.add_signal_handler(signal.SIGUSR2, say, RETRYING, *[REFUSED, RETRYING] * 3)
    note = {"pid": os.getpid(), "host": host, "port": port, "variables": list(os.environ)}
    (folder / "run.new").write_text(json.dumps(note))
    (folder / "run.new").replace(folder / "run.json")
    while (folder / "blocked").exists():
        await asyncio.sleep(0.02)
    say(REGISTERED)
    # More than a pipe holds. Nobody is served until it has been read.
    sys.stderr.buffer.write(b"\xff\x1b[2J" * 200_000 + b"\n")
    say("ERR Request failed")
    await proxy.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", required=True, type=urlsplit)
    parser.add_argument("--config", required=True, choices=[""])
    parser.add_argument("--no-autoupdate", required=True, action="store_true")
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
    asyncio.run(run(parser.parse_args().url, Path(os.environ["STAND_IN_FOLDER"])))
