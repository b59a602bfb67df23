"""An export's temporary file holds the GM's secrets, so it never outlasts its download."""

import tempfile
from pathlib import Path

import psutil
import pytest
from starlette.routing import Route

from overbear_server.http.downloads import Download, temporary_file
from tests.support.embedded import serving
from tests.support.programs import wait_until
from tests.support.raw_http import dial, head


async def large_download(_request):
    with temporary_file() as path:
        path.write_bytes(bytes(32 * 2**20))
        return Download(path, {"Connection": "close"})


@pytest.fixture
def as_on_windows(monkeypatch):
    unlink = Path.unlink

    def unlink_unless_open(path):
        if str(path) in (file.path for file in psutil.Process().open_files()):
            raise PermissionError("The file is being used by another process")
        unlink(path)

    monkeypatch.setattr(Path, "unlink", unlink_unless_open)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def test_the_file_is_gone_before_its_download_ends(scratch):
    with serving(Route("/", large_download)) as server, dial(server) as connection:
        connection.sendall(head("GET /"))
        assert connection.recv(12) == b"HTTP/1.1 200"
        assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("is_read_whole", [True, False])
def test_where_an_open_file_cannot_be_removed_it_goes_afterwards(scratch, as_on_windows, is_read_whole):
    with serving(Route("/", large_download)) as server:
        with dial(server) as connection:
            connection.sendall(head("GET /"))
            assert connection.recv(12) == b"HTTP/1.1 200"
            assert len(list(scratch.iterdir())) == 1
            while is_read_whole and connection.recv(2**20):
                pass
        wait_until(lambda: not list(scratch.iterdir()), "the file to be removed")
