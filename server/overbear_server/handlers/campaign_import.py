"""A campaign's file into the store, under new ids and links."""

import asyncio
import tempfile
from pathlib import Path

import msgspec
import structlog

from overbear_domain.log.hash_chain import seal_of
from overbear_domain.refusal import Refused
from overbear_domain.values import Message
from overbear_server.access.tokens import campaign_id
from overbear_server.files.spool import read_spool
from overbear_server.handlers.services import Services
from overbear_server.jobs import campaigns as jobs
from overbear_server.live.secrets import Secrets
from overbear_server.store import Picture, Store
from overbear_server.wire.requests import Import

log = structlog.get_logger()


async def import_campaign(services: Services, upload: Path, request: Import) -> Message:
    """The campaign is stored first. A resend takes its secret from there, and stores what it lacks."""
    id = campaign_id((request.key or "").encode(), "import", request.id)
    command_id = seal_of([request.id, id])
    folder = tempfile.TemporaryDirectory(prefix="overbear-import-")
    try:
        campaign, *fights = await services.pool.run(
            jobs.prepare_import, upload, id, command_id, Path(folder.name)
        )
        await _store(services.store, campaign, Secrets.fresh().tokens)
        async with services.campaigns.inspect(id) as live:
            if live.timeline.commit(min(campaign.seq, live.timeline.seq)).closed.id != command_id:
                raise Refused("conflict", "That id was already used to import another campaign.")
            for fight in fights:
                await _store(services.store, fight, live.secrets.tokens)
            # As they were just after the import, so that a resend cannot get round their being revoked.
            imported = live.timeline.at(campaign.seq)
            log.info("campaign imported", campaign=id)
            return {"campaign": id, "tokens": live.signer.links(imported.membership)}
    finally:
        await asyncio.to_thread(folder.cleanup)


async def _store(store: Store, stream: jobs.Spooled, token_secret: bytes) -> None:
    with stream.commits.open("rb") as file:
        await store.create(stream.id, Secrets(stream.dice, token_secret).pack(), read_spool(file))
    for path in stream.pictures:
        packed = await asyncio.to_thread(path.read_bytes)
        await store.pictures.add(stream.id, msgspec.msgpack.decode(packed, type=Picture))
