"""The browser's folder as it is served: each page with one script and one stylesheet, named by their digests.

A page thus gets the files that it was made with or none, and never a mix of two releases. For the same
reason no single module or sheet is served.
"""

import gzip
import os
import re
from hashlib import sha256
from pathlib import Path

import msgspec

from overbear_server.files import bundle

LOADER = "loader.js"
# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
_PAGE_TYPE = "text/html; charset=utf-8"
_BUNDLES = {
    "js": (bundle.script, "text/javascript; charset=utf-8"),
    "css": (bundle.styles, "text/css; charset=utf-8"),
}
_SERVED_AS_THEY_ARE = {
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
}
_ENTRY = re.compile(r'(?<=static/)(?P<stem>[\w/-]+)\.(?P<extension>js|css)(?=")')


class Asset(msgspec.Struct, frozen=True):
    content_type: str
    content: bytes
    gzipped: bytes
    digest: str
    is_named_by_digest: bool


class Site(msgspec.Struct, frozen=True):
    pages: dict[str, Asset] = {}
    static: dict[str, Asset] = {}
    loader_hash: str = ""
    """How a Content-Security-Policy names the one script that is inline in each page."""


def build_site(folder: Path) -> Site:
    static = {
        path.relative_to(folder).as_posix(): _asset(_SERVED_AS_THEY_ARE[path.suffix], path.read_bytes())
        for path in _sources(folder)
        if path.suffix in _SERVED_AS_THEY_ARE
    }

    def bundled(entry: re.Match[str]) -> str:
        build, content_type = _BUNDLES[entry["extension"]]
        asset = _asset(content_type, build(folder, entry[0]).encode(), is_named_by_digest=True)
        name = f"{entry['stem']}.{asset.digest}.{entry['extension']}"
        static[name] = asset
        return name

    loader = bundle.script(folder, LOADER)
    pages = {}
    for path in folder.glob("*.html"):
        page = _ENTRY.sub(bundled, path.read_text("utf-8"))
        # Inline and first, since it must be there when no other file arrives.
        page = page.replace("</title>", f"</title>\n<script>{loader}</script>", 1)
        pages[path.name] = _asset(_PAGE_TYPE, page.encode())
    return Site(pages, static, bundle.policy_hash(loader))


def with_in_head(page: Asset, tags: str) -> Asset:
    """Ahead of the loader, since a crawler may read only the start of a page."""
    return _asset(_PAGE_TYPE, page.content.replace(b"</title>", f"</title>\n{tags}".encode(), 1))


def fingerprint(folder: Path) -> object:
    """Changes whenever a file in the folder does."""
    return {path: ((status := path.stat()).st_mtime_ns, status.st_size) for path in _sources(folder)}


def _sources(folder: Path) -> list[Path]:
    """Leaves out editors' locks and drafts, which may be links to nothing."""
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    known = {".html", ".js", ".css", *_SERVED_AS_THEY_ARE}
    return [path for path in paths if path.suffix in known and not path.name.startswith(".")]


def _asset(content_type: str, content: bytes, *, is_named_by_digest: bool = False) -> Asset:
    gzipped = gzip.compress(content, compresslevel=6, mtime=0)
    return Asset(content_type, content, gzipped, sha256(content).hexdigest()[:16], is_named_by_digest)
