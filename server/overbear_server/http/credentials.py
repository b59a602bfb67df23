"""Who is asking."""

from starlette.exceptions import HTTPException
from starlette.requests import Request


def bearer_token(request: Request) -> str:
    scheme, _, token = " ".join(request.headers.getlist("Authorization")).partition(" ")
    if scheme.lower() != "bearer":
        advice = "Send the link's token as Authorization: Bearer."
        raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
    return token.strip()


def address_of(request: Request) -> str:
    """The visitor's, as rate limits count it, and not a trusted proxy's."""
    assert request.client is not None
    return request.client.host
