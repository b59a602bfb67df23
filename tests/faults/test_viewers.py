"""Viewers who stop reading, or who all come back at once."""

import asyncio
import json
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.faults.crowd import crowd_at, until
from tests.faults.guests import new_request
from tests.faults.tally import times
from tests.support.raw_client import metric


async def test_everyone_reconnecting_at_once_finds_the_same_fight(redis_server, two_servers, nothing_lost):
    async with crowd_at(*two_servers(redis_server.url)) as crowd:
        for table in crowd.tables:
            for _ in range(times(80, 20)):
                crowd.admit(table, "spectator")
        for _ in range(times(5, 2)):
            await until(lambda: all(guest.joined.is_set() for guest in crowd.guests), "everyone to be in")
            await crowd.fault()
            for guest in crowd.guests:
                guest.cut()
            await until(
                lambda: all(guest.heard["joined"] > crowd.faults for guest in crowd.guests), "their return"
            )
        await nothing_lost(f"{len(crowd.guests)} viewers reconnecting at once", crowd, redis_server.url)


async def test_a_reader_that_stalls_is_dropped_and_holds_nobody_up(redis_server, serve, nothing_lost):
    server = serve("--rate-limit", "0", redis_url=redis_server.url)
    async with crowd_at(server, tables=1) as crowd:
        (table,) = crowd.tables
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        async with connect(server.ws_url, sock=narrow, max_size=None, ping_interval=None) as stalled:
            await stalled.send(
                json.dumps(new_request("join", fight=table.fight, token=table.tokens["spectator"]))
            )
            assert json.loads(await stalled.recv())["type"] == "ok"
            await crowd.fault()
            await crowd.rest()
            stalled.transport.pause_reading()

            talker = table.guests[0]
            while not await asyncio.to_thread(metric, server, "overbear_slow_readers_total"):
                assert len(talker.acknowledged) < 20_000, "the stalled reader was never dropped"
                await asyncio.gather(*(talker.command(do="say", text="🤼" * 500) for _ in range(20)))

            stalled.transport.resume_reading()
            with pytest.raises(ConnectionClosed):
                while True:
                    await stalled.recv()
        crowd.play()
        await nothing_lost("a reader that stalls", crowd, redis_server.url)
    assert crowd.heard()["joined"] == len(crowd.guests)
