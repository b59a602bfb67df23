"""Opening a secret link in the user's browser.

Every user of a machine can read a browser's command line. So the browser is sent to a loopback address
that redirects once, to the link. A private file that redirects would be simpler, but a sandboxed browser,
such as Ubuntu's, may not read it.
"""

import os
import secrets
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer

WAIT_SECONDS = 120
# These would take over the terminal, and with it Ctrl-C.
_TEXT_BROWSERS = ("www-browser", "links", "elinks", "lynx", "w3m")


def open_in_browser(link: str) -> None:
    """Returns at once. Where there is no browser, nothing happens."""

    def open_it() -> None:
        with suppress(webbrowser.Error, OSError):
            browser = webbrowser.get()
            if browser.name not in _TEXT_BROWSERS:
                redirect = _Redirect(link)
                threading.Thread(target=redirect.serve_once, daemon=True).start()
                browser.open(redirect.url)

    threading.Thread(target=open_it, daemon=True).start()


class _Redirect(TCPServer):
    timeout = WAIT_SECONDS

    def __init__(self, link: str) -> None:
        super().__init__(("127.0.0.1", 0), _Visit)
        self.link, self.is_used = link, False
        self.port = self.server_address[1]
        self.path = f"/{secrets.token_urlsafe(16)}"
        self.url = f"http://127.0.0.1:{self.port}{self.path}"

    def serve_once(self) -> None:
        deadline = time.monotonic() + WAIT_SECONDS
        with self:
            while not self.is_used and time.monotonic() < deadline:
                self.handle_request()


class _Visit(BaseHTTPRequestHandler):
    server: _Redirect
    timeout = 2  # A browser may open a spare connection, and send nothing on it.

    def do_GET(self) -> None:
        is_ours = secrets.compare_digest(self.path.encode(), self.server.path.encode())
        if not is_ours or _is_another_users(self.client_address[1], self.server.port):
            self.send_error(HTTPStatus.NOT_FOUND, explain="Open the link that `overbear link` prints")
            return
        self.server.is_used = True
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", self.server.link)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Its standard error is the server's log."""


def _is_another_users(client_port: int, server_port: int) -> bool:
    """Whether someone who read the address off the process list has come before the browser.

    Linux lists each socket with its owner. Root can read the key anyway, and relays a browser under WSL.
    """
    if sys.platform != "linux":
        return False
    ports = [f":{client_port:04X}", f":{server_port:04X}"]
    for table in ("tcp", "tcp6"):
        with suppress(OSError):
            for row in map(str.split, Path("/proc/net", table).read_text().splitlines()):
                if [end[-5:] for end in row[1:3]] == ports and int(row[7]) not in (0, os.getuid()):
                    return True
    return False
