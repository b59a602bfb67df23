"""A campaign as a download: its own log, and then each fight's."""

import asyncio
import shutil
from pathlib import Path
from typing import BinaryIO

from starlette.requests import Request
from starlette.responses import Response

from overbear_domain.analysis.audit.campaign_log import divider
from overbear_domain.refusal import Refused
from overbear_domain.seats import Viewer
from overbear_server.handlers.services import Services
from overbear_server.http.credentials import address_of, bearer_token
from overbear_server.http.downloads import Download, temporary_file
from overbear_server.http.exports import CONTENT_TYPES, add_pictures, reader_of, wants_pictures
from overbear_server.http.file_names import attachment
from overbear_server.jobs import campaigns as campaign_jobs
from overbear_server.jobs import definitions as jobs


async def export_campaign(services: Services, request: Request) -> Response:
    """The campaign is read first, so that none of its fights is behind it."""
    id, address = request.path_params["campaign"], address_of(request)
    async with services.visit_campaign(id, bearer_token(request), address) as (live, grant):
        viewer = reader_of(request, grant)
        services.count_job(address)
        await services.process_manager.settle(live)
        campaign, commits = live.state, live.timeline.packed.copy()
    is_gm = viewer.role == "gm"
    has_pictures = wants_pictures(request) and is_gm
    with temporary_file() as target:
        pictures = await services.pool.run(campaign_jobs.export, is_gm, target, commits=commits)
        with target.open("ab") as file:
            await add_pictures(services, id, pictures if has_pictures else [], file)
            for fight, encounter in campaign.fights.items():
                if is_gm or encounter.has_begun:
                    await _add_fight(services, fight, viewer, has_pictures, file)
        ending = "-secrets.jsonl" if viewer.role in ("gm", "referee") else ".jsonl"
        headers = {
            "Content-Type": CONTENT_TYPES["jsonl"],
            "Content-Disposition": attachment(campaign.name, ending),
        }
        return Download(target, headers)


async def _add_fight(services: Services, id: str, viewer: Viewer, has_pictures: bool, file: BinaryIO) -> None:
    """One that is deleted or damaged is left out, which the audit reports."""
    try:
        async with services.fights.inspect(id) as live:
            commits = live.timeline.packed.copy()
    except Refused as refused:
        if refused.code == "unavailable":
            raise
        return
    with temporary_file() as part:
        web_folder = services.settings.web_folder
        lacking = await services.pool.run(jobs.export, viewer, "jsonl", web_folder, part, commits=commits)
        file.write(divider(id) + b"\n")
        await asyncio.to_thread(_append, part, file)
    await add_pictures(services, id, lacking.pictures if has_pictures else [], file)


def _append(part: Path, file: BinaryIO) -> None:
    with part.open("rb") as source:
        shutil.copyfileobj(source, file)
