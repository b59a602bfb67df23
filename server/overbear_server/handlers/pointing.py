"""Pointing at the board."""

from overbear_domain.fight.projection.pointing import pointed
from overbear_domain.refusal import Refused
from overbear_domain.values import Message
from overbear_server.handlers.caller import Caller
from overbear_server.wire.requests import Point


async def point(caller: Caller, request: Point) -> Message:
    viewer = caller.joined.subscriber.viewer
    if viewer.seat is None or viewer.role not in ("gm", "player"):
        raise Refused("forbidden", "Only the GM and players can point.")
    if caller.services.settings.rate_limit:
        caller.joined.live.pointing.count(viewer.seat)
    # Another server may just have hidden the one whom he points at.
    live = (await caller.synced(with_past=False)).live
    told = pointed(live.fight, viewer.seat, request.at, request.to)
    live.pointing.show(told, is_private=live.fight.membership.preparing)
    return {}
