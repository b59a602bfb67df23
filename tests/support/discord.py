"""A mock of Discord's webhooks on loopback, which enforces what Discord's manual says of them."""

import json
import re
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import ceil
from urllib.parse import parse_qs, urlsplit

from tests.support.programs import wait_until

WEBHOOK_ID = "100000000000000001"
HANG, HANG_UP = "hang", "hang up"


def token_of_webhook(name: str) -> str:
    return f"mock-{name}-".ljust(68, "x")


class MockDiscord:
    """Give a server its `flags` before any of its `address`es. It fails on leaving if a rule was broken."""

    def __init__(self, burst: int = 5, window: float = 2) -> None:
        self.burst, self.window = burst, window
        self.posts: list[tuple[str, str]] = []
        """The webhook's name and the content of each message that it took."""
        self.requests: list[str] = []
        self.threads: list[str] = []
        self.script: deque = deque()
        """What to do with the next requests: HANG, HANG_UP, or a status with a body and headers."""
        self.deleted: set[str] = set()
        self.breaches: list[str] = []
        self._buckets: dict[str, tuple[float, int]] = {}
        self._barred: dict[str, float] = {}
        self._told_gone: set[str] = set()
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.flags = ("--discord-api", f"{self.url}/api/v10", "--rate-limit", "0", "--log-level", "debug")

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_) -> None:
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        assert self.breaches == []

    def address(self, name: str = "main") -> str:
        return f"https://discord.com/api/webhooks/{WEBHOOK_ID}/{token_of_webhook(name)}"

    def contents(self, name: str = "main") -> list[str]:
        return [content for webhook, content in self.posts if webhook == name]

    def wait_for(self, words: str, name: str = "main") -> str:
        """The first message that has these words."""
        return until(lambda: next((each for each in self.contents(name) if words in each), None))

    def answer(self, path: str, headers, message: dict):
        address = urlsplit(path)
        query, now = parse_qs(address.query), time.monotonic()
        with self._lock:
            self.requests.append(address.path)
            if not (found := re.fullmatch(rf"/api/v10/webhooks/{WEBHOOK_ID}/mock-(\w+)-x+", address.path)):
                return self._breach(f"no such route: {address.path}", 404)
            name = found[1]
            if name in self._told_gone:
                return self._breach("a webhook was used after its 404", 404)
            if name in self.deleted:
                self._told_gone.add(name)
                return 404, {"message": "Unknown Webhook", "code": 10015}, {}
            if now < max(self._barred.get(name, 0), self._barred.get("*", 0)):
                return self._breach("a post came before its retry_after", 429)
            if fault := _fault_in(headers, query, message):
                return self._breach(fault, 400)
            if self.script:
                if (scripted := self.script.popleft())[0] == 429:
                    self._barred["*" if scripted[1]["global"] else name] = now + scripted[1]["retry_after"]
                return scripted
            reset, left = self._buckets.get(name, (0, 0))
            reset, left = (now + self.window, self.burst) if now >= reset else (reset, left)
            if not left:
                return self._breach("a post came to an exhausted bucket", 429)
            self._buckets[name] = reset, left - 1
            self.posts.append((name, message["content"]))
            self.threads += query.get("thread_id", [])
            after = ceil((reset - now) * 1000) / 1000
            return 200, {"id": "1"}, {"X-RateLimit-Remaining": left - 1, "X-RateLimit-Reset-After": after}

    def hang(self) -> None:
        self._closing.wait()

    def _breach(self, what: str, status: int):
        self.breaches.append(what)
        return status, {"message": what}, {}


def too_many(seconds: float, *, is_global: bool = False):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}
    return 429, body, {"Retry-After": ceil(seconds)}


def until(look):
    wait_until(look, "Discord, or a server's word of it")
    return look()


def _fault_in(headers, query, message) -> str | None:
    rules = {
        "a User-Agent": re.match(r"DiscordBot \(.+, .+\)", headers.get("User-Agent", "")),
        "JSON": headers.get("Content-Type") == "application/json",
        "wait": query.get("wait") == ["true"],
        "from 1 to 2000 characters": 0 < len(message.get("content", "").encode("utf-16-le")) // 2 <= 2000,
        "no mentions allowed": message.get("allowed_mentions") == {"parse": []},
    }
    return next((f"a post must have {rule}" for rule, holds in rules.items() if not holds), None)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        mock, message = self.server.mock, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = mock.answer(self.path, self.headers, message)
        if answer == HANG:
            mock.hang()
        if answer in (HANG, HANG_UP):
            return
        status, body, headers = answer
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_) -> None:
        pass
