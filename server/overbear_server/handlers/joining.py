"""Coming to a table."""

from overbear_domain.dice.chain import digest
from overbear_domain.fight.model.events import Seated
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.projection.view import view
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.refusal import Refused
from overbear_domain.seats import REFEREE, SERVER, SPECTATOR, Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.tokens import Grant, current_grant
from overbear_server.handlers.caller import Caller
from overbear_server.live.fight import LiveFight
from overbear_server.live.subscriber import Subscriber, viewer_of
from overbear_server.wire.refusals import WRONG_TOKEN, raised
from overbear_server.wire.requests import Invitation, Join, Receipt, Testimony

PLAYERS_LINK = "player"


async def invitation(caller: Caller, request: Invitation) -> Message:
    visit = caller.services.visit(request.fight, request.token, caller.connection.address)
    async with visit as (live, grant):
        fight, viewer = live.fight, viewer_of(grant.holder)
        held = _own_seat(fight, grant, request.device)
        return {
            "role": viewer.role,
            "seat": _seat_of(viewer_of(held.holder)) if held else None,
            "name": fight.game_in(fight.sight_of(viewer)).settings.name,
            "rules": fight.rules.name,
        }


async def join(caller: Caller, request: Join) -> Message:
    visit = caller.services.visit(request.fight, request.token, caller.connection.address)
    async with visit as (live, grant):
        is_reset = request.receipt is not None and not _is_in_history(request.receipt, live.timeline)
        if is_reset and grant.holder not in ("spectator", REFEREE):
            await live.queue.report_loss()
        only_watches = grant.holder == PLAYERS_LINK and request.watch
        if not only_watches:
            if not grant.holds(live.fight.membership):
                raise raised(WRONG_TOKEN)
            await _note_a_new_device(live, grant, request)
            grant = _own_seat(live.fight, grant, request.device) or await _take_seat(live, grant, request)
        fight = live.fight
        if not grant.holds(fight.membership):
            raise raised(WRONG_TOKEN)
        subscriber = Subscriber(caller.connection, grant)
        if only_watches:
            subscriber.viewer = SPECTATOR
        caller.join(live, subscriber)
        if request.pledge is not None:
            caller.testify(Testimony(request.pledge))
        with caller.working():
            return {
                "role": subscriber.viewer.role,
                "seat": _seat_of(subscriber.viewer),
                "token": live.signer.token(fight.membership, grant.holder),
                "seq": fight.seq,
                "hash": fight.hash,
                "view": view(fight, subscriber.viewer),
                "reset": is_reset,
                "presence": live.attendance().as_seen_by(subscriber.viewer.seat),
            }


def _seat_of(viewer: Viewer) -> str | None:
    return None if viewer.role == "referee" else viewer.seat


async def _note_a_new_device(live: LiveFight, grant: Grant, request: Join) -> None:
    """The table is told before a stranger can do anything in a player's name."""
    membership = live.fight.membership
    if grant.holder not in membership.seats:
        return
    seat = membership.returned.get(grant.holder, grant.holder)
    known, is_spare = membership.known_devices.get(seat, ()), live.signer.is_spare(request.token, grant)
    # A program that names no device is known by which of the seat's two tokens it has.
    device = _digest(live.fight, request.device) or ("spare" if is_spare else "program")
    is_first = not is_spare and not (set(known) - {"spare"})
    if device not in known and not is_first and len(known) < limits.DEVICES_NOTED:
        command = {"do": "note_device", "seat": seat, "device": device}
        try:
            await live.queue.execute(CommandEnvelope(SERVER, f"{seat} {device}", command))
        except Refused as refused:
            if refused.code != "limit":  # A full fight takes no moves, so nothing can be done in his name.
                raise


def _own_seat(fight: Fight, grant: Grant, device: str | None) -> Grant | None:
    """Where a good token leads. None for the players' link, unless this browser has made a seat before."""
    membership = fight.membership
    holder = (
        membership.devices.get(_digest(fight, device) or "") if grant.holder == PLAYERS_LINK else grant.holder
    )
    return current_grant(membership, membership.returned.get(holder, holder)) if holder else None


def _digest(fight: Fight, device: str | None) -> str | None:
    """It differs from fight to fight. An import keeps its original's id, and so knows the same browsers."""
    return device and digest(f"device|{fight.id}|{device}")[:32]


async def _take_seat(live: LiveFight, link: Grant, request: Join) -> Grant:
    """The seat as it was made, so that a resend cannot get round its being reissued."""
    name = (request.name or "").strip() or None
    id = live.signer.disguise("join", request.token, request.id, name or "")
    command = {"do": "seat", "name": name}
    if request.device:
        command["device"] = _digest(live.fight, request.device)
    try:
        seq = await live.queue.execute(CommandEnvelope(SERVER, id, command))
    except Refused:
        if made_by_another_tab := _own_seat(live.fight, link, request.device):
            return made_by_another_tab
        raise
    seated = live.timeline.commit(seq).closed.events[0]
    assert isinstance(seated, Seated)
    grant = current_grant(live.timeline.at(seq).membership, seated.seat)
    assert grant is not None
    return grant


def _is_in_history(receipt: Receipt, timeline: Timeline) -> bool:
    if receipt.seq == 0:
        return True
    return receipt.seq <= timeline.seq and timeline.commit(receipt.seq).hash == receipt.hash
