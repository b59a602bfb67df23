"""Reading what the GM pastes or drops, for the page's preview. A bestiary is too large for a message."""

from collections.abc import Callable

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from overbear_server import limits
from overbear_server.access.tokens import is_campaign
from overbear_server.handlers.services import Services
from overbear_server.http.bodies import save_body
from overbear_server.http.credentials import address_of, bearer_token
from overbear_server.http.downloads import Download, temporary_file
from overbear_server.jobs import rosters as jobs
from overbear_server.wire.refusals import GM_ONLY, raised


async def read_file(services: Services, request: Request) -> Response:
    return await _answer(services, request, jobs.preview_file)


async def read_picks(services: Services, request: Request) -> Response:
    return await _answer(services, request, jobs.preview_picks)


async def read_common_foes(services: Services, request: Request) -> Response:
    return await _answer(services, request, jobs.preview_common_foes)


async def _answer(services: Services, request: Request, job: Callable[..., None]) -> Response:
    stream, address = request.path_params["stream"], address_of(request)
    if is_campaign(stream):
        async with services.visit_campaign(stream, bearer_token(request), address) as (_, grant):
            rules = None  # Its sheets take the fields of every rule set.
    else:
        async with services.visit(stream, bearer_token(request), address) as (live, grant):
            rules = live.fight.rules.name
    if grant.holder != "gm":
        raise raised(GM_ONLY)
    services.count_job(address)
    try:
        choices = msgspec.convert(dict(request.query_params), jobs.Choices, strict=False)
    except msgspec.ValidationError:
        raise HTTPException(400, "The seed and the base of an ascending AC are whole numbers.") from None
    with temporary_file() as upload, temporary_file() as answer:
        await save_body(request, upload, limits.ROSTER_BYTES)
        await services.pool.run(job, upload, answer, rules, choices, seconds=limits.ROSTER_SECONDS)
        return Download(answer, {"Content-Type": "application/json"})
