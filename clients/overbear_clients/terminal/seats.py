"""Remembering a player's seat, so that any players' link of that fight or campaign leads back to it."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import platformdirs

from overbear_clients import CampaignLink, Link

EitherLink = TypeVar("EitherLink", bound=Link | CampaignLink)


def recall_seat(link: EitherLink) -> EitherLink | None:
    # 1.0.0 kept a seat under the very link that made it.
    for file in (_file(_any_edition_of(link)), _file(link)):
        with suppress(OSError, UnicodeError):
            if token := file.read_text("ascii").strip():
                return replace(link, token=token)
    return None


def recall_device(link: EitherLink) -> str | None:
    """The secret by which the remembered seat knows this machine. One kept by 1.0.0 has none."""
    with suppress(OSError, UnicodeError):
        return _device_file(link).read_text("ascii").strip() or None
    return None


def remember_seat(link: EitherLink, seat: EitherLink, device: str) -> None:
    """Raises OSError."""
    _keep(_device_file(link), device)
    _keep(_file(_any_edition_of(link)), seat.token)


def _keep(file: Path, secret: str) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(file, "w", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as kept:
        kept.write(secret)


def is_invitation(link: EitherLink) -> bool:
    """Whether it is the players' link, or a side's."""
    return link.token.startswith(("player-", "side"))


def _any_edition_of(link: EitherLink) -> EitherLink:
    return replace(link, token="player") if is_invitation(link) else link


def _device_file(link: EitherLink) -> Path:
    return _file(_any_edition_of(link)).with_suffix(".device")


def _file(link: EitherLink) -> Path:
    # The address is part of the name, so that a seat's token goes only to the server that gave it.
    name = hashlib.sha256(str(link).encode()).hexdigest()[:32]
    return platformdirs.user_state_path("overbear", appauthor=False) / "seats" / name
