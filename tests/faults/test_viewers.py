"""Viewers who stop reading, or who all come back at once."""

import asyncio
import json
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.faults.clients import new_request
from tests.faults.counts import times
from tests.faults.workload import until, workload_on
from tests.support.raw_client import metric


async def test_everyone_reconnecting_at_once_finds_the_same_fight(redis_server, two_servers, nothing_lost):
    async with workload_on(*two_servers(redis_server.url)) as workload:
        for table in workload.tables:
            for _ in range(times(80, 20)):
                workload.add_client(table, "spectator")
        for _ in range(times(5, 2)):
            await until(
                lambda: all(client.joined.is_set() for client in workload.clients), "everyone to be in"
            )
            await workload.fault()
            for client in workload.clients:
                client.cut()
            await until(
                lambda: all(client.heard["joined"] > workload.faults for client in workload.clients),
                "their return",
            )
        await nothing_lost(
            f"{len(workload.clients)} viewers reconnecting at once", workload, redis_server.url
        )


async def test_a_reader_that_stalls_is_dropped_and_holds_nobody_up(redis_server, serve, nothing_lost):
    server = serve("--rate-limit", "0", redis_url=redis_server.url)
    async with workload_on(server, tables=1) as workload:
        (table,) = workload.tables
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        async with connect(server.ws_url, sock=narrow, max_size=None, ping_interval=None) as stalled:
            await stalled.send(
                json.dumps(new_request("join", fight=table.fight, token=table.tokens["spectator"]))
            )
            assert json.loads(await stalled.recv())["type"] == "ok"
            await workload.fault()
            await workload.rest()
            stalled.transport.pause_reading()

            talker = table.clients[0]
            while not await asyncio.to_thread(metric, server, "overbear_slow_readers_total"):
                assert len(talker.acknowledged) < 20_000, "the stalled reader was never dropped"
                await asyncio.gather(*(talker.command(do="say", text="🤼" * 500) for _ in range(20)))

            stalled.transport.resume_reading()
            with pytest.raises(ConnectionClosed):
                while True:
                    await stalled.recv()
        workload.play()
        await nothing_lost("a reader that stalls", workload, redis_server.url)
    assert workload.heard()["joined"] == len(workload.clients)
