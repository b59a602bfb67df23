"""A fight as a download."""

import asyncio
from typing import BinaryIO

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from overbear_domain.refusal import invalid
from overbear_domain.seats import COMMENTATOR, SPECTATOR, Viewer, is_invitation
from overbear_server.access.tokens import Grant
from overbear_server.files.exports.pictures import write_picture
from overbear_server.handlers.chances import chances_to_export
from overbear_server.handlers.services import Services
from overbear_server.http.credentials import address_of, bearer_token
from overbear_server.http.downloads import Download, temporary_file
from overbear_server.http.file_names import attachment
from overbear_server.jobs import definitions as jobs
from overbear_server.live.subscriber import viewer_of

CONTENT_TYPES = {
    "jsonl": "application/jsonl; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
}


async def export(services: Services, request: Request) -> Response:
    extension, address = request.path_params["extension"], address_of(request)
    if extension not in CONTENT_TYPES:
        raise HTTPException(404)
    has_pictures = wants_pictures(request)
    async with services.visit(request.path_params["fight"], bearer_token(request), address) as (live, grant):
        services.count_job(address)
        fight, commits = live.fight, live.timeline.packed.copy()
        viewer = reader_of(request, grant)
        chances = await chances_to_export(services, live, viewer) if extension in ("md", "html") else None
    name = fight.game_in(fight.sight_of(viewer)).settings.name
    ending = f"-secrets.{extension}" if viewer.role in ("gm", "referee") else f".{extension}"

    headers = {
        "Content-Type": CONTENT_TYPES[extension],
        "Content-Disposition": attachment(name, ending),
    }
    web_folder = services.settings.web_folder
    with temporary_file() as target:
        lacking = await services.pool.run(
            jobs.export, viewer, extension, web_folder, target, chances, commits=commits
        )
        with target.open("ab") as file:
            # A page shows them, and the GM's log can be imported. No other copy has a use for them.
            if has_pictures and (extension == "html" or (extension, viewer.role) == ("jsonl", "gm")):
                await add_pictures(services, live.id, lacking.pictures, file)
            file.write(lacking.ending)
        return Download(target, headers)


def reader_of(request: Request, grant: Grant) -> Viewer:
    if (seen_as := request.query_params.get("as")) not in (None, "spectator"):
        raise invalid("An export is the link's own, or with ?as=spectator the public one.")
    is_public = seen_as or is_invitation(grant.holder) or grant.holder in ("spectator", COMMENTATOR)
    return SPECTATOR if is_public else viewer_of(grant.holder)


def wants_pictures(request: Request) -> bool:
    if (pictures := request.query_params.get("pictures")) not in (None, "no"):
        raise invalid("An export has its pictures, or with ?pictures=no the log alone.")
    return pictures is None


async def add_pictures(services: Services, fight: str, ids: list[str], file: BinaryIO) -> None:
    for id in ids:
        label = await services.store.pictures.label(fight, id)
        if label and (picture := await services.store.pictures.read(fight, id, label)):
            await asyncio.to_thread(write_picture, file, picture)
