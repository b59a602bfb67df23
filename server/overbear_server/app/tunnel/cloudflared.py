"""How to ask cloudflared for a quick tunnel, which takes no account, and how to read what it says."""

import os
import re
import shutil
from enum import Enum, auto

DOWNLOADS = (
    "https://developers.cloudflare.com/cloudflare-one/networks/connectors/cloudflare-tunnel/downloads/"
)
REFUSALS_OF_AN_EXPIRED_TUNNEL = 3
CAUSE_LENGTH = 300

# The address stands alone in a box. An error may name https://api.trycloudflare.com, which is no tunnel.
_ADDRESS = re.compile(r"\| +(https://[a-z0-9-]{1,63}\.trycloudflare\.com) +\|")
_LOG_LINE = re.compile(r"\S+ (?P<level>DBG|INF|WRN|ERR|FTL) (?P<text>.*)")


class CannotShare(Exception):
    """The message has the cause and the cure."""


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise CannotShare(
        "--share needs Cloudflare's tunnel program, cloudflared, and there is none on PATH. It is free and "
        f"takes no account. On macOS, run `brew install cloudflared`; for Linux and Windows, see {DOWNLOADS}"
    )


def command(program: str, origin: str) -> list[str]:
    return [
        program,
        "tunnel",
        "--config=",  # None. The rules in a user's config.yml would win over --url, and share something else.
        "--no-autoupdate",  # An update restarts it, under another address.
        "--protocol=http2",  # Otherwise it tries only QUIC, which many networks block.
        f"--url={origin}",
    ]


def environment() -> dict[str, str]:
    """Ours, less the host key and cloudflared's settings, which could silence it or name another tunnel."""
    return {
        name: value for name, value in os.environ.items() if not name.startswith(("TUNNEL_", "OVERBEAR_"))
    }


class State(Enum):
    OPENING = auto()
    OPEN = auto()
    RECONNECTING = auto()
    EXPIRED = auto()
    """Cloudflare has forgotten the tunnel, as after a laptop's sleep. The program would retry for ever."""


class Output:
    """What one run has said so far."""

    def __init__(self) -> None:
        self.state = State.OPENING
        self.address = ""
        self._refusals = 0
        self._last_error = ""
        self._is_rate_limited = False

    @property
    def complaint(self) -> str:
        """A sentence on what last went wrong, or nothing."""
        if self._is_rate_limited:
            return "Cloudflare has had too many requests for tunnels from this network. Wait a few minutes."
        return f"Its last error: {self._last_error}" if self._last_error else ""

    def read(self, line: str) -> None:
        logged = _LOG_LINE.match(line)
        text = logged["text"] if logged else line.strip()
        if text and (not logged or logged["level"] in ("ERR", "FTL")):  # Its last words come with no level.
            self._read_error(text)
        elif found := _ADDRESS.match(text):
            self.address = found[1]  # It leads nowhere until a connection is registered.
        elif text.startswith("Registered tunnel connection") and self.address:
            self.state, self._refusals, self._last_error = State.OPEN, 0, ""
        elif text.startswith("Retrying connection") and self.state is State.OPEN:
            self.state = State.RECONNECTING

    def _read_error(self, text: str) -> None:
        self._last_error = "".join(filter(str.isprintable, text[:CAUSE_LENGTH]))
        self._is_rate_limited |= self.state is State.OPENING and "429 Too Many Requests" in text
        # A new tunnel may be refused too, until word of it has spread through Cloudflare's network.
        is_refusal = text.startswith("Register tunnel error") and "Unauthorized" in text
        if is_refusal and self.state is not State.OPENING:
            self._refusals += 1
            if self._refusals >= REFUSALS_OF_AN_EXPIRED_TUNNEL:
                self.state = State.EXPIRED
