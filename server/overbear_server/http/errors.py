"""The response to each exception that a route may raise."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from overbear_domain.refusal import Refused
from overbear_server.http.responses import CLOSE, plain
from overbear_server.store import Unavailable
from overbear_server.wire.refusals import STORE_AWAY

STATUSES = {
    "forbidden": 403,
    "not_found": 404,
    "illegal": 409,
    "needs_upgrade": 409,
    "limit": 429,
    "unavailable": 503,
}


async def _refused(_request: Request, error: Refused) -> Response:
    return plain(STATUSES.get(error.refusal.code, 400), error.refusal.message)


async def _store_away(_request: Request, _error: Unavailable) -> Response:
    return plain(503, STORE_AWAY.message)


async def _not_found(_request: Request, _error: HTTPException) -> Response:
    return plain(404, "There is no such page.")


async def _http_error(_request: Request, error: HTTPException) -> Response:
    return plain(error.status_code, error.detail, error.headers)


async def _cut_short(_request: Request, _error: ClientDisconnect) -> Response:
    """Nobody hears this, but it is no fault to be logged."""
    return plain(400, "The upload was cut short.")


async def _fault(_request: Request, _error: Exception) -> Response:
    """uvicorn then logs the exception, and closes the connection."""
    return plain(500, "The server failed at this. Its log has the cause.", CLOSE)


ERROR_RESPONSES: dict[int | type[Exception], Any] = {
    Refused: _refused,
    Unavailable: _store_away,
    404: _not_found,
    HTTPException: _http_error,
    ClientDisconnect: _cut_short,
    Exception: _fault,
}
