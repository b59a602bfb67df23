"""A page's copy of its seats, in a cookie that only the server can set.

Safari empties whatever a script has stored after seven days away, and spares such a cookie. The server keeps
nothing of it, and never takes it for a credential.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from overbear_server import limits

_LIFE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.


async def seat_cookie(request: Request) -> Response:
    """`PUT` sets it to the body, and `GET` gives that back. Another site's page can send no `PUT`."""
    if request.method != "PUT":
        return PlainTextResponse(_decoded(request.cookies.get(_name(request), "")))
    copy = b""
    async for part in request.stream():
        copy += part
        if len(copy) > limits.SEAT_COOKIE_BYTES:
            raise HTTPException(413, f"The cookie holds {limits.SEAT_COOKIE_BYTES:,} bytes at most.")
    response = Response(status_code=204)
    response.set_cookie(
        _name(request),
        urlsafe_b64encode(copy).decode().rstrip("="),
        max_age=_LIFE_SECONDS if copy else 0,
        path=None,  # The browser then sends it to this route's folder alone, under whatever sub-path.
        secure="secure" in request.query_params,
        httponly=True,
        samesite="strict",
    )
    return response


def _name(request: Request) -> str:
    """Cookies know no ports, and two servers on one host must not overwrite each other's."""
    _, _, port = request.headers.get("Host", "").rpartition(":")
    return f"overbear-seats-{port}" if port.isascii() and port.isdigit() else "overbear-seats"


def _decoded(value: str) -> bytes:
    try:
        return urlsafe_b64decode(value + "==")
    except ValueError:
        return b""
