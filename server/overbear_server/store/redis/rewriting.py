"""What a key held stays in Redis's append-only file until that is rewritten."""

import asyncio
import shutil
from pathlib import Path

import structlog
from redis.exceptions import ResponseError

from overbear_server.store.protocol import Unavailable
from overbear_server.store.redis.connection import read_info
from overbear_server.store.redis.master import Master

POLL_SECONDS = 0.1

log = structlog.get_logger()


async def rewrite_file(master: Master, folder: Path | None) -> None:
    """Returns once the file holds nothing that was removed before the call, or if Redis refuses."""
    # One that is under way began too early to count.
    if (await _when_idle(master)).get("aof_enabled") == "0":
        return
    if folder is not None:
        # Our own Redis ends if the new file fills the disk. It is about the size of the data in memory.
        size = int(read_info(await master.request(("INFO", "memory")))["used_memory"])
        if shutil.disk_usage(folder).free < 2 * size:
            raise Unavailable(f"The disk under {folder} has no room for Redis to rewrite its file")
    reply = await master.request(("BGREWRITEAOF",))
    if isinstance(reply, ResponseError) and "already in progress" not in str(reply):
        log.warning(
            "Redis refuses BGREWRITEAOF, so erased fights stay in its file until it rewrites that by itself",
            redis=str(master.address),
        )
    elif (await _when_idle(master)).get("aof_last_bgrewrite_status") == "err":
        raise Unavailable(f"Redis at {master.address} could not rewrite its append-only file")


async def _when_idle(master: Master) -> dict[str, str]:
    while True:
        info = read_info(await master.request(("INFO", "persistence")))
        if "1" not in (info.get("aof_rewrite_in_progress"), info.get("aof_rewrite_scheduled")):
            return info
        await asyncio.sleep(POLL_SECONDS)
