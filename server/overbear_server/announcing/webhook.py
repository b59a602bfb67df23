"""The address of a Discord webhook. Whoever has it can post, so it is never shown or logged."""

import re

from msgspec import Struct

from overbear_domain.refusal import invalid

_ADDRESS = re.compile(
    r"https://(?:canary\.|ptb\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<id>\d{17,20})/(?P<token>[\w-]{32,128})/?(?:\?thread_id=(?P<thread>\d{17,20}))?",
    re.ASCII,
)


class Webhook(Struct, frozen=True):
    """Only these parts of an address are kept, so nothing that a GM types can choose the host."""

    id: str
    token: str
    thread: str | None = None

    def __repr__(self) -> str:
        return "Webhook(...)"


def read_webhook(address: str) -> Webhook:
    """Raises `Refused`, in words that do not repeat the address."""
    if (parts := _ADDRESS.fullmatch(address.strip())) is None:
        raise invalid(
            "That is not the whole address of a Discord webhook. In Discord, edit the channel, "
            "open Integrations and then Webhooks, and press Copy Webhook URL."
        )
    return Webhook(**parts.groupdict())
