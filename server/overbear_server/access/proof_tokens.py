"""The token of a proof link. It opens one fight's public log up to one commit, and nothing else.

It is signed for an edition of the spectators' link, so the GM revokes every proof link by replacing that one.
"""

import hmac
import re
from typing import Self

from msgspec import Struct

from overbear_server.access.tokens import Grant, derive

_TOKEN = re.compile(r"proof-([1-9]\d{0,8})-([1-9]\d{0,8})-([0-9a-f]{1,24})-[a-z2-7]{32}")


class ProofClaim(Struct, frozen=True):
    fight: str
    """It is signed, since the fights of a campaign share a secret."""
    at: int
    """The commit with the roll."""
    until: int
    edition: str

    @classmethod
    def read(cls, fight: str, token: str) -> Self | None:
        """What a token says of itself, which may be forged."""
        match = _TOKEN.fullmatch(token)
        return cls(fight, int(match[1]), int(match[2]), match[3]) if match else None

    def token(self, secret: bytes) -> str:
        claim = f"proof-{self.at}-{self.until}-{self.edition}"
        return f"{claim}-{derive(secret, 'proof token', self.fight, claim)}"


def verify_proof_token(fight: str, secret: bytes, token: str) -> Grant | None:
    """The grant that must still hold for the token to be good."""
    claim = ProofClaim.read(fight, token)
    is_signed = claim is not None and hmac.compare_digest(token, claim.token(secret))
    return Grant("spectator", claim.edition) if claim and is_signed else None
