"""Tokens, and the ids of fights and campaigns. All are derived, so every server arrives at the same."""

import base64
import hmac
import re
import zlib
from collections.abc import Mapping
from typing import Protocol

import msgspec

from overbear_domain.seats import COMMENTATOR, LINKS, REFEREE, is_side_link

FIGHT_ID = re.compile(r"[a-z2-7]{16}")
CAMPAIGN_ID = re.compile(r"[a-z2-7]{20}")
"""Longer, so that a stream's id tells which of the two it is."""
_FAMILY_LENGTH = 8
_TOKEN = re.compile(r"([a-z0-9]{1,16})-([0-9a-f]{1,24})-[a-z2-7]{32}")


class Seating(Protocol):
    """The part of a stream's state that tokens are derived from."""

    @property
    def seats(self) -> Mapping[str, str]:
        """Each player's name, by seat."""

    @property
    def generations(self) -> Mapping[str, int]:
        """The number of each link's or seat's current token, where that is not 0."""

    @property
    def side_links(self) -> Mapping[str, str]:
        """Each side that has a link of its own, by the name of that link."""


class Grant(msgspec.Struct, frozen=True, gc=False):
    """What a token stands for: a link or a seat, in one edition. Reissuing begins the next."""

    holder: str
    edition: str

    def holds(self, seating: Seating) -> bool:
        return self == current_grant(seating, self.holder)


def current_grant(seating: Seating, holder: str) -> Grant | None:
    """None for a seat that has ended, or a side's link that was dropped."""
    generation = seating.generations.get(holder, 0)
    if holder in LINKS or holder in (REFEREE, COMMENTATOR):
        return Grant(holder, str(generation))
    if is_side_link(holder):
        return Grant(holder, str(generation)) if holder in seating.side_links else None
    if holder not in seating.seats:
        return None
    # If the store loses a seating, its number goes to the next to come, who must not get the same token.
    return Grant(holder, f"{generation}{zlib.crc32(seating.seats[holder].encode()):08x}")


class TokenSigner:
    """Makes and checks the tokens of one fight, or of a campaign and its fights, which share a secret."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def token(self, seating: Seating, holder: str, *, spare: bool = False) -> str:
        """The GM can get only a seat's `spare` token. It opens the same seat, but its use shows."""
        grant = current_grant(seating, holder)
        assert grant is not None
        return self._sign(grant, spare)

    def links(self, seating: Seating) -> dict[str, str]:
        return {link: self.token(seating, link) for link in LINKS}

    def _sign(self, grant: Grant, spare: bool) -> str:
        claim = f"{grant.holder}-{grant.edition}"
        return f"{claim}-{derive(self._secret, 'spare token' if spare else 'token', claim)}"

    def verify(self, token: str) -> Grant | None:
        """Needs no log, so a wrong token never makes a server load a fight. The grant may be revoked."""
        if (match := _TOKEN.fullmatch(token)) is None:
            return None
        grant = Grant(match[1], match[2])
        is_signed = hmac.compare_digest(token, self._sign(grant, spare=False)) or self.is_spare(token, grant)
        return grant if is_signed else None

    def is_spare(self, token: str, grant: Grant) -> bool:
        return hmac.compare_digest(token, self._sign(grant, spare=True))

    def disguise(self, *request: str) -> str:
        """Stands in for the id of a request that earns a token, since repeating it earns that token again."""
        return derive(self._secret, "request", *request)


def fight_id(secret: bytes, *request: str) -> str:
    """The fight that a request makes: the same one however often, and to whichever server, it is sent."""
    return derive(secret, "fight", *request)[:16]


def campaign_id(secret: bytes, *request: str) -> str:
    return derive(secret, "campaign", *request)[:20]


def is_campaign(stream: str) -> bool:
    return CAMPAIGN_ID.fullmatch(stream) is not None


def noun_of(stream: str) -> str:
    return "campaign" if is_campaign(stream) else "fight"


def fork_id(origin: str, secret: bytes, request: str) -> str:
    """It begins as its origin's does, so the forks of a fight, and theirs, are counted with no index."""
    return family_of(origin) + fight_id(secret, "fork", request)[_FAMILY_LENGTH:]


def family_of(id: str) -> str:
    return id[:_FAMILY_LENGTH]


def derive(secret: bytes, *words: str) -> str:
    """160 bits of HMAC-SHA-256, in letters and digits that survive being pasted into a chat."""
    digest = hmac.digest(secret, msgspec.json.encode(words), "sha256")
    return base64.b32encode(digest[:20]).decode().lower()
