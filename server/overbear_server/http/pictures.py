"""Uploading a picture, and getting it. Its address is all that guards it, and cannot be guessed."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from overbear_domain.log.pictures import PICTURE_ID
from overbear_domain.refusal import Refused, invalid
from overbear_domain.seats import GM
from overbear_server import limits
from overbear_server.access.tokens import FIGHT_ID, is_campaign
from overbear_server.handlers.services import Services
from overbear_server.http.bodies import save_body
from overbear_server.http.credentials import address_of, bearer_token
from overbear_server.http.downloads import temporary_file
from overbear_server.jobs import pictures as jobs
from overbear_server.live.pictures import address_of_picture
from overbear_server.live.subscriber import viewer_of
from overbear_server.store.pictures import Size

# Private, so that no proxy still has a picture when its fight has been erased.
_FOR_EVER = "private, max-age=31536000, immutable"


async def upload(services: Services, request: Request) -> Response:
    stream, address = request.path_params["stream"], address_of(request)
    if (purpose := request.query_params.get("for")) not in (None, "portrait"):
        raise invalid("An upload is a map, or with ?for=portrait a portrait.")
    if is_campaign(stream):
        async with services.visit_campaign(stream, bearer_token(request), address) as (_, grant):
            owner, has_hexes, purpose = grant.holder, False, "portrait"
    else:
        async with services.visit(stream, bearer_token(request), address, with_past=False) as (live, grant):
            owner, has_hexes = grant.holder, live.fight.rules.name == "hex"
    if viewer_of(owner).role not in ("gm", "player"):
        raise Refused("forbidden", "Only the GM and players can upload pictures.")
    services.count_job(address)
    await services.pictures.check_room(stream, owner)

    most = limits.MAP_UPLOAD_BYTES if owner == GM else limits.PORTRAIT_UPLOAD_BYTES
    is_portrait = owner != GM or purpose == "portrait"
    with temporary_file() as file:
        await save_body(request, file, most)
        picture, answer = await services.pool.run(
            jobs.read_upload, file, owner, is_portrait, has_hexes, seconds=limits.PICTURE_SECONDS
        )
    await services.pictures.add(stream, picture)
    url = address_of_picture(stream, picture.id)
    return JSONResponse({"image": picture.id, "url": url, "small": f"{url}/small", **answer}, 201)


async def download(services: Services, size: Size, request: Request) -> Response:
    """It loads no fight, and holds one piece at a time however slowly its client reads."""
    stream, id, pictures = request.path_params["stream"], request.path_params["id"], services.store.pictures
    is_well_formed = (FIGHT_ID.fullmatch(stream) or is_campaign(stream)) and re.fullmatch(PICTURE_ID, id)
    if not is_well_formed or (label := await pictures.label(stream, id)) is None:
        raise HTTPException(404)
    length = label.small if size == "small" else label.full
    headers = {"Cache-Control": _FOR_EVER, "ETag": f'"{size}"'}
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    headers |= {"Content-Type": "image/webp", "Content-Length": str(length)}
    if request.method == "HEAD":
        return Response(headers=headers)
    return StreamingResponse(pictures.pieces(stream, id, size, length), headers=headers)
