"""What each HTTP path gives. A WebSocket's handshake never comes this far."""

from functools import partial

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from overbear_server.access.client_address import was_forwarded
from overbear_server.handlers.services import Services
from overbear_server.http import pictures, proofs, rosters
from overbear_server.http.campaign_exports import export_campaign
from overbear_server.http.errors import ERROR_RESPONSES
from overbear_server.http.exports import export
from overbear_server.http.pages import Pages
from overbear_server.http.responses import plain
from overbear_server.http.seat_cookie import seat_cookie
from overbear_server.telemetry.metrics import Metrics
from overbear_server.wire.refusals import STORE_AWAY

# The quickest level, since an export is compressed anew for each download.
_COMPRESSED = [Middleware(GZipMiddleware, compresslevel=1)]


def new_app(services: Services, metrics: Metrics) -> Starlette:
    pages = Pages(services.settings)
    routes = [
        Route("/", partial(pages.page, "index.html")),
        Route("/audit", partial(pages.page, "audit.html")),
        Route("/f/{fight}", partial(pages.page, "table.html")),
        Route("/f/{fight}/proof", partial(pages.page, "proof.html")),
        Route("/f/{fight}/proof.jsonl", partial(proofs.proof_log, services), middleware=_COMPRESSED),
        Route("/rules/{name}.json", proofs.rule_set, middleware=_COMPRESSED),
        Route("/c/{campaign}", partial(pages.page, "campaign.html")),
        Route("/static/{name:path}", pages.static),
        Route("/f/{fight}/export.{extension}", partial(export, services), middleware=_COMPRESSED),
        *_roster_routes(services, "/f/{stream}"),
        *_picture_routes(services, "/f/{stream}"),
        Route("/c/{campaign}/export.jsonl", partial(export_campaign, services), middleware=_COMPRESSED),
        *_roster_routes(services, "/c/{stream}"),
        *_picture_routes(services, "/c/{stream}"),
        Route("/seats/cookie", seat_cookie, methods=["GET", "PUT"]),
        Route("/healthz", partial(_health, services)),
        Route("/metrics", partial(_metrics, metrics)),
    ]
    app = Starlette(routes=routes, exception_handlers=ERROR_RESPONSES)
    # Its redirect would lose the sub-path that a proxy has stripped.
    app.router.redirect_slashes = False
    return app


def _roster_routes(services: Services, under: str) -> list[Route]:
    read_file = partial(rosters.read_file, services)
    return [
        Route(under + "/roster", read_file, methods=["POST"], middleware=_COMPRESSED),
        Route(under + "/roster/picks", partial(rosters.read_picks, services), methods=["POST"]),
        Route(under + "/roster/common", partial(rosters.read_common_foes, services)),
    ]


def _picture_routes(services: Services, under: str) -> list[Route]:
    return [
        Route(under + "/images", partial(pictures.upload, services), methods=["POST"]),
        Route(under + "/images/{id}", partial(pictures.download, services, "full")),
        Route(under + "/images/{id}/small", partial(pictures.download, services, "small")),
    ]


async def _health(services: Services, _request: Request) -> Response:
    is_up = not services.is_stopping and await services.health.check()
    return plain(200, "ok") if is_up else plain(503, STORE_AWAY.message)


async def _metrics(metrics: Metrics, request: Request) -> Response:
    if was_forwarded(request.headers):
        raise HTTPException(404)
    return Response(metrics.render(), media_type=CONTENT_TYPE_LATEST)
