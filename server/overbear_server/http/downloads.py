"""A response from a temporary file, so that a long one costs no memory while a slow client reads it."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from overbear_server import limits


@contextmanager
def temporary_file() -> Iterator[Path]:
    """A private file, which is deleted when the block ends. A `Download` made by then can still read it.

    So a server that dies during the download leaves no secrets behind.
    """
    descriptor, name = tempfile.mkstemp(prefix="overbear-export-")
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        _remove(Path(name))


class Download(StreamingResponse):
    def __init__(self, path: Path, headers: Mapping[str, str]) -> None:
        self._path, self._file = path, path.open("rb")
        length = str(os.fstat(self._file.fileno()).st_size)
        # Compression drops the first of these, and a progress bar needs a total.
        lengths = {"Content-Length": length, "Uncompressed-Length": length}
        chunks = iter(partial(self._file.read, limits.CONGESTED_BYTES), b"")
        super().__init__(chunks, headers={**headers, **lengths})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._file.close()
            _remove(self._path)


def _remove(path: Path) -> None:
    # Windows refuses while the file is open, so its download tries again after closing it.
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()
