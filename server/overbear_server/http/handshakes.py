"""Why a WebSocket's handshake is refused. The usual cause is a proxy, so the log gets the cure too."""

import asyncio

import structlog
from starlette.datastructures import Headers, QueryParams
from starlette.responses import Response

from overbear_server.access.client_address import is_own_origin
from overbear_server.access.rate_limits import Throttle
from overbear_server.http.responses import plain

WRONG_ORIGIN = (
    "The server does not know this page's address as its own. Its proxy must pass on the Host header with "
    "its port (in nginx: proxy_set_header Host $http_host), or the server be given that address as "
    "--public-url."
)
NO_UPGRADE = (
    "WebSockets do not reach the server. Its proxy must pass on the Upgrade and Connection headers, as "
    "deploy/nginx.conf does."
)

log = structlog.get_logger()


class Handshakes:
    def __init__(self, public_url: str | None) -> None:
        self._public_url = public_url
        self._warnings = Throttle(1, 60, enforced=True)  # Each page tries again every few seconds.

    def refusal(self, headers: Headers, query: bytes, *, is_upgrade: bool) -> Response | None:
        """A browser hides a refused handshake from its page, which therefore asks again with a plain GET.

        Such a request has no Origin header, so the page gives its origin in the query.
        """
        origins = headers.getlist("Origin") or QueryParams(query).getlist("origin")
        if not is_own_origin(origins, headers, self._public_url):
            self._warn(WRONG_ORIGIN, headers)
            return plain(403, WRONG_ORIGIN)
        if not is_upgrade:
            self._warn(NO_UPGRADE, headers)
            return plain(426, NO_UPGRADE, {"Upgrade": "websocket"})
        return None

    def _warn(self, cause: str, headers: Headers) -> None:
        # A proxy that drops Upgrade still passes this header, so it marks what set out as a handshake.
        if "Sec-WebSocket-Key" in headers and self._warnings.take(cause, asyncio.get_running_loop().time()):
            log.warning("a socket was refused", cause=cause)
