"""Remembering a player's seat, so that the same link leads back to it."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

import platformdirs

from overbear_clients import Link


def recall_seat(link: Link) -> Link | None:
    try:
        token = _file(link).read_text("ascii").strip()
    except (OSError, UnicodeError):
        return None
    return replace(link, token=token) if token else None


def remember_seat(link: Link, seat: Link) -> None:
    """Raises OSError."""
    file = _file(link)
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(file, "w", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as kept:
        kept.write(seat.token)


def _file(link: Link) -> Path:
    # The address is part of the name, so that a seat's token goes only to the server that gave it.
    name = hashlib.sha256(str(link).encode()).hexdigest()[:32]
    return platformdirs.user_state_path("overbear", appauthor=False) / "seats" / name
