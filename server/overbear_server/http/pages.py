"""Serves the browser's files, compressed, and cached by their content."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from overbear_server.files.site import Asset, Site, build_site, fingerprint, with_in_head
from overbear_server.http.responses import content_security_policy
from overbear_server.http.unfurling import base_of, card_tags
from overbear_server.settings import Settings

FOR_EVER = "public, max-age=31536000, immutable"


class Pages:
    """Serves only what it has built from the folder, so no spelling of a path leads out of it."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._folder = settings, settings.web_folder
        self._site = Site()
        self._built_from: object = None

    async def page(self, name: str, request: Request) -> Response:
        site = self._current_site()
        base = base_of(request, self._settings.public_url, self._settings.current_reach().base)
        response = _respond(with_in_head(site.pages[name], card_tags(name, base)), request)
        response.headers["Content-Security-Policy"] = content_security_policy(site.loader_hash)
        return response

    async def static(self, request: Request) -> Response:
        """Another release's bundle is not found, and its page asks again, perhaps of another server."""
        name = request.path_params["name"]
        asset = self._site.static.get(name) or self._current_site().static.get(name)
        if asset is None:
            raise HTTPException(404)
        return _respond(asset, request)

    def _current_site(self) -> Site:
        """Built when first wanted, and again after an edit, so that a reload shows it."""
        if (sources := fingerprint(self._folder)) != self._built_from:
            self._site, self._built_from = build_site(self._folder), sources
        return self._site


def _respond(asset: Asset, request: Request) -> Response:
    tag = f'"{asset.digest}"'
    headers = {
        "ETag": f"W/{tag}",  # Weak, since it stands for the compressed form too.
        "Cache-Control": FOR_EVER if asset.is_named_by_digest else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if any(tag in held for held in request.headers.getlist("If-None-Match")):
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(asset.gzipped, 200, {**headers, "Content-Encoding": "gzip"}, asset.content_type)
    return Response(asset.content, 200, headers, asset.content_type)
