"""Taking a seat at a fight or in a campaign, and the same one as last time if there was one."""

import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any, TypeVar

from overbear_clients import Refused
from overbear_clients.client.link import AnyLink
from overbear_clients.client.seat import Seat
from overbear_clients.terminal.seats import is_invitation, recall_device, remember_seat

AnySeat = TypeVar("AnySeat", bound=Seat[Any])


async def take_seat(
    stack: AsyncExitStack,
    join: Callable[..., AbstractAsyncContextManager[AnySeat]],
    link: AnyLink,
    seat: AnyLink | None,
    name: str | None,
    *,
    playing: bool,
) -> tuple[AnySeat, str | None, str | None]:
    """The seat, the secret by which it knows this machine, and anything that the player should be told."""
    notice = None
    if seat is not None:
        try:
            device = recall_device(link)
            return await stack.enter_async_context(join(seat, device=device)), device, None
        except Refused as refusal:
            if refusal.code != "forbidden":
                raise
            notice = "The GM has ended your old seat, so this is a new one." if playing else None
    # Only an invitation makes a seat. At any other, a fresh secret would be a stranger each time.
    device = secrets.token_urlsafe(24) if is_invitation(link) else None
    taken = await stack.enter_async_context(join(link, name, watch=not playing, device=device))
    if taken.link != link:
        try:
            remember_seat(link, taken.link, device or "")
        except OSError as error:
            notice = (
                f"Your seat cannot be remembered ({error.strerror}). This link leads back to it: {taken.link}"
            )
    return taken, device, notice
