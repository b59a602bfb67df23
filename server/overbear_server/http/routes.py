"""What each HTTP path gives."""

import re
import tempfile
import unicodedata
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST
from websockets.http11 import Request

from overbear_domain.refusal import Refused
from overbear_server.access.client_address import was_forwarded
from overbear_server.handlers.services import Services
from overbear_server.http.pages import NOT_FOUND, Pages
from overbear_server.http.responses import Reply, plain
from overbear_server.jobs import work
from overbear_server.live.subscriber import viewer_of
from overbear_server.store import Unavailable
from overbear_server.telemetry.metrics import Metrics
from overbear_server.wire.refusals import STORE_AWAY

EXPORT_TYPES = {
    "export.jsonl": "application/jsonl; charset=utf-8",
    "export.html": "text/html; charset=utf-8",
    "export.md": "text/markdown; charset=utf-8",
    "export.csv": "text/csv; charset=utf-8",
}
STATUSES = {
    "forbidden": 403,
    "not_found": 404,
    "illegal": 409,
    "needs_upgrade": 409,
    "limit": 429,
    "unavailable": 503,
}


class Routes:
    def __init__(self, services: Services, metrics: Metrics) -> None:
        self._services, self._metrics = services, metrics
        self._pages = Pages(services.settings.web_folder)

    async def answer(self, request: Request, address: str) -> Reply:
        if request.method not in ("GET", "HEAD"):
            return plain(405, "This server takes GET and HEAD requests.", {"Allow": "GET, HEAD"})
        match request.path.partition("?")[0].split("/")[1:]:
            case [""]:
                return self._pages.serve("index.html", request)
            case ["audit"]:
                return self._pages.serve("audit.html", request)
            case ["f", _]:
                return self._pages.serve("table.html", request)
            case ["static", *names]:
                return self._pages.serve("/".join(names), request)
            case ["f", fight, name] if name in EXPORT_TYPES:
                return await self._export(request, address, fight, name)
            case ["healthz"]:
                is_up = not self._services.is_stopping and await self._services.health.check()
                return plain(200, "ok") if is_up else plain(503, STORE_AWAY.message)
            case ["metrics"] if not was_forwarded(request.headers):
                return Reply(200, CONTENT_TYPE_LATEST, self._metrics.render())
        return NOT_FOUND

    async def _export(self, request: Request, address: str, id: str, name: str) -> Reply:
        scheme, _, token = " ".join(request.headers.get_all("Authorization")).partition(" ")
        if scheme.lower() != "bearer":
            return plain(
                401, "Send the link's token as Authorization: Bearer.", {"WWW-Authenticate": "Bearer"}
            )
        services, extension = self._services, name.removeprefix("export.")
        try:
            async with services.visit(id, token.strip(), address) as (live, grant):
                services.count_job(address)
                fight, commits = live.fight, live.timeline.packed.copy()
            viewer = viewer_of("spectator" if grant.holder == "player" else grant.holder)
            # A file, so that a long export costs no memory while a slow client reads it.
            with tempfile.TemporaryDirectory(prefix="overbear-", ignore_cleanup_errors=True) as folder:
                target, web_folder = Path(folder, name), services.settings.web_folder
                await services.pool.run(work.export, viewer, extension, web_folder, target, commits=commits)
                body = target.open("rb")
        except Refused as refused:
            return plain(STATUSES.get(refused.refusal.code, 400), refused.refusal.message)
        except Unavailable:
            return plain(503, STORE_AWAY.message)
        disposition = f'attachment; filename="{_file_stem(fight.game.settings.name)}.{extension}"'
        return Reply(200, EXPORT_TYPES[name], body, {"Content-Disposition": disposition})


def _file_stem(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters)) or "fight"
