"""The host's link reaches the browser without passing through its command line."""

import http.client
import os
import queue
import socket
import sys
import webbrowser
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from overbear_clients.cli.browser import open_in_browser
from tests.support.programs import PATIENCE_SECONDS, wait_until


@pytest.fixture
def address(server, monkeypatch):
    """What the browser is started with."""
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "get", lambda: SimpleNamespace(name="firefox", open=opened.put))
    open_in_browser(server.host_link)
    return urlsplit(opened.get(timeout=PATIENCE_SECONDS))


def status_of(address, path):
    with closing(http.client.HTTPConnection(address.netloc, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def is_closed(address):
    with socket.socket() as probe:
        return probe.connect_ex((address.hostname, address.port)) != 0


async def test_the_address_has_no_key_and_unlocks_the_start_page_once(server, chromium, address):
    assert server.host_key not in address.geturl()
    assert status_of(address, "/") == 404
    page = await chromium.open(address.geturl())
    await expect(page.get_by_role("heading", name="Your fights")).to_be_visible()
    wait_until(lambda: is_closed(address), "the redirect to close")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells whose socket it is")
def test_another_user_who_comes_first_gets_nothing(address, monkeypatch):
    with monkeypatch.context() as patch:
        if os.geteuid() == 0:
            connect = socket.create_connection

            def connect_as_nobody(*arguments):
                connection = connect(*arguments)
                os.fchown(connection.fileno(), 65534, -1)
                return connection

            patch.setattr(socket, "create_connection", connect_as_nobody)
        else:
            patch.setattr(os, "getuid", lambda: os.geteuid() + 1)
        assert status_of(address, address.path) == 404
    assert status_of(address, address.path) == 303
