"""The browser's files."""

import hashlib
from pathlib import Path
from urllib.parse import unquote

from websockets.http11 import Request

from overbear_server.http.responses import Reply, plain

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
}
NOT_FOUND = plain(404, "There is no such page.")


class Pages:
    """Serves only names that it found by listing the folder, so no spelling of a path leads out of it."""

    def __init__(self, folder: Path) -> None:
        found = (path for path in folder.rglob("*") if path.suffix in CONTENT_TYPES and path.is_file())
        self._files = {path.relative_to(folder).as_posix(): path for path in found}

    def serve(self, name: str, request: Request) -> Reply:
        path = self._files.get(unquote(name))
        if path is None or not path.exists():
            return NOT_FOUND
        body = path.read_bytes()
        tag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        # A proxy that compresses the file weakens its tag.
        if tag in (held.removeprefix("W/") for held in request.headers.get_all("If-None-Match")):
            return Reply(304, CONTENT_TYPES[path.suffix], b"", {**headers, "Content-Length": str(len(body))})
        return Reply(200, CONTENT_TYPES[path.suffix], body, headers)
