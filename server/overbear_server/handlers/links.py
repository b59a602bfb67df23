"""The links of a fight or a campaign, to hand out."""

from overbear_domain.fight.projection.view import show_seats
from overbear_domain.seats import COMMENTATOR, GM, REFEREE
from overbear_domain.values import Message
from overbear_server.access.public_address import qr_rows
from overbear_server.handlers.caller import Caller
from overbear_server.wire.refusals import GM_ONLY, raised
from overbear_server.wire.requests import Links


async def links(caller: Caller, request: Links) -> Message:
    """In a campaign or one of its fights, a player may ask too, and gets his own for a second device.

    A commentator gets the spectators', for his overlay.
    """
    place, reach = caller.place, caller.services.settings.current_reach()
    live, viewer, campaign = place.live, place.subscriber.viewer, place.campaign
    if viewer.role not in ("gm", COMMENTATOR) and not (campaign and viewer.role == "player"):
        raise raised(GM_ONLY)
    await place.sync()
    membership, signer = (campaign or live).membership, live.signer
    if viewer.seat == GM:
        tokens = signer.links(membership)
        if request.referee:
            tokens[REFEREE] = signer.token(membership, REFEREE)
        if request.commentator:
            tokens[COMMENTATOR] = signer.token(membership, COMMENTATOR)
        tokens |= {link: signer.token(membership, link) for link in membership.side_links}
        seats = {seat: signer.token(membership, seat, spare=True) for seat in show_seats(membership)}
        coded = ["player", "spectator", GM] if campaign else ["player", "spectator"]
    elif viewer.seat == COMMENTATOR:
        tokens, seats, coded = {"spectator": signer.token(membership, "spectator")}, {}, []
    else:
        # The spare one, whose first use the table is told of.
        tokens, seats = {"own": signer.token(membership, place.subscriber.grant.holder, spare=True)}, {}
        coded = ["own"]
    base = request.base if request.base in reach.others else reach.base
    with caller.working():
        codes = {link: qr_rows(f"{base}/{live.link_path}#{tokens[link]}") for link in coded}
    return {
        "tokens": tokens,
        "seats": seats,
        "base": base,
        "bases": [reach.base, *reach.others],
        "local_only": reach.local_only,
        "qr": codes,
    } | ({"tunnel": reach.tunnel} if reach.tunnel else {})
