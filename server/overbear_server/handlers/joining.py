"""Coming to a table: a fight's or a campaign's. A campaign's fights take their seats from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from overbear_domain.campaign import crossing
from overbear_domain.campaign.view import view as campaign_view
from overbear_domain.dice.chain import digest
from overbear_domain.fight.model.events import Seated
from overbear_domain.fight.projection.view import view
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.refusal import Refused, invalid
from overbear_domain.seats import COMMENTATOR, GM, REFEREE, SERVER, SPECTATOR, Viewer, is_invitation
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.tokens import Grant, current_grant
from overbear_server.handlers.caller import Caller
from overbear_server.handlers.services import Services
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.fight import LiveFight
from overbear_server.live.snapshots import has_commit
from overbear_server.live.subscriber import Subscriber, viewer_of
from overbear_server.store import Head
from overbear_server.wire.refusals import WRONG_TOKEN, raised
from overbear_server.wire.requests import Invitation, Join, Receipt, Testimony

Table = LiveFight | LiveCampaign


async def invitation(caller: Caller, request: Invitation) -> Message:
    async with _visit(caller, request) as (live, grant):
        viewer, held = viewer_of(grant.holder), _own_seat(_seater_of(live), grant, request.device)
        answer = {"role": viewer.role, "seat": _seat_of(viewer_of(held.holder)) if held else None}
        if side := _seater_of(live).membership.side_links.get(grant.holder):
            answer["side"] = side
        if isinstance(live, LiveCampaign):
            return answer | {"name": live.state.name}
        fight = live.fight
        return answer | {
            "name": fight.game_in(fight.sight_of(viewer)).settings.name,
            "rules": fight.rules.name,
        }


async def join(caller: Caller, request: Join) -> Message:
    async with _visit(caller, request) as (live, grant):
        receipt = request.receipt
        is_reset = receipt is not None and not await _is_in_history(caller.services, receipt, live)
        if is_reset and grant.holder not in ("spectator", REFEREE, COMMENTATOR):
            await live.queue.report_loss()
        only_watches = is_invitation(grant.holder) and request.watch
        if not only_watches:
            grant = await _sit_down(caller.services, live, grant, request)
        if isinstance(live, LiveCampaign):
            await _finish_pending_steps(caller.services, live, grant)
        if not grant.holds(live.seating):
            raise raised(WRONG_TOKEN)
        subscriber = Subscriber(caller.connection, grant)
        if only_watches or (subscriber.viewer.is_in_gallery and request.commentary is False):
            subscriber.viewer = SPECTATOR
        caller.join(live, subscriber)
        if request.pledge is not None:
            caller.testify(Testimony(request.pledge))
        with caller.working():
            return {
                "role": subscriber.viewer.role,
                "seat": _seat_of(subscriber.viewer),
                "token": live.signer.token(live.seating, grant.holder),
                "seq": live.timeline.seq,
                "hash": live.timeline.hash,
                "view": _view(live, subscriber.viewer),
                "reset": is_reset,
                "presence": live.attendance().as_seen_by(subscriber.viewer.seat),
            }


@asynccontextmanager
async def _visit(caller: Caller, request: Invitation | Join) -> AsyncIterator[tuple[Table, Grant]]:
    if (request.fight is None) == (request.campaign is None):
        raise invalid("Name either a fight or a campaign.")
    services = caller.services
    visit = partial(services.visit, with_past=False) if request.campaign is None else services.visit_campaign
    async with visit(
        request.fight or request.campaign or "", request.token, caller.connection.address
    ) as found:
        yield found


def _view(live: Table, viewer: Viewer) -> Message:
    if isinstance(live, LiveCampaign):
        return campaign_view(live.state, is_gm=viewer.role == "gm")
    return view(live.fight, viewer)


def _seater_of(live: Table) -> Table:
    """Whose seats and links these are."""
    return live.campaign or live if isinstance(live, LiveFight) else live


def _seat_of(viewer: Viewer) -> str | None:
    return None if viewer.role == "referee" else viewer.seat


async def _sit_down(services: Services, live: Table, link: Grant, request: Join) -> Grant:
    """The seat or the role that a token leads to."""
    seater = _seater_of(live)
    if not link.holds(seater.seating):
        raise raised(WRONG_TOKEN)
    grant = _own_seat(seater, link, request.device) or await _take_seat(seater, link, request)
    if side := seater.membership.side_links.get(link.holder):
        await _join_side(services, seater, grant.holder, side)
    if isinstance(live, LiveFight) and isinstance(seater, LiveCampaign):
        await _lend_seat(services, seater, live, grant.holder)
    if link.holder in seater.membership.seats:
        # A program that names no device is known by which of the seat's two tokens it has.
        is_spare = live.signer.is_spare(request.token, link)
        device = _digest(seater, request.device) or ("spare" if is_spare else "program")
        for table in dict.fromkeys([seater, live]):
            await _note_a_new_device(table, grant.holder, device, is_spare)
    return grant


async def _join_side(services: Services, seater: Table, seat: str, side: str) -> None:
    """For one who had a seat before he was sent a side's link. Only the GM moves him to another side."""
    if seat not in seater.membership.seat_sides:
        command = {"do": "join_side", "seat": seat, "side": side}
        try:
            await seater.queue.execute(
                CommandEnvelope(SERVER, f"{seat} {seater.timeline.hash[:48]}", command)
            )
        except Refused:
            if seat not in seater.membership.seat_sides:  # Otherwise another of his tabs was quicker.
                raise
        if isinstance(seater, LiveCampaign):
            await services.process_manager.settle(seater)


async def _finish_pending_steps(services: Services, live: LiveCampaign, grant: Grant) -> None:
    await services.process_manager.settle(live)
    if grant.holder == GM:  # The host may have deleted one, without loading it to find its campaign.
        prepared = [id for id, each in live.state.fights.items() if not each.has_begun]
        await services.process_manager.forget_deleted(live, prepared)


async def _lend_seat(services: Services, campaign: LiveCampaign, live: LiveFight, seat: str) -> None:
    """The fight under way has every seat of its campaign. An earlier one gets each as it is wanted."""

    def is_wanted() -> bool:
        membership = campaign.membership
        return seat in membership.seats and seat not in (*membership.returned, *live.membership.seats)

    if campaign.state.current == live.id and is_wanted():
        await services.process_manager.settle(campaign)
    if is_wanted():
        try:
            await live.queue.execute(crossing.admit(campaign.state, seat, live.fight))
        except Refused as refused:
            if refused.code not in ("stale", "conflict", "limit"):
                raise


async def _note_a_new_device(live: Table, seat: str, device: str, is_spare: bool) -> None:
    """The table is told before a stranger can do anything in a player's name."""
    membership = live.membership
    known = membership.known_devices.get(seat, ())
    is_first = not is_spare and not (set(known) - {"spare"})
    if (
        seat in membership.seats
        and device not in known
        and not is_first
        and len(known) < limits.DEVICES_NOTED
    ):
        command = {"do": "note_device", "seat": seat, "device": device}
        try:
            await live.queue.execute(CommandEnvelope(SERVER, f"{seat} {device}", command))
        except Refused as refused:
            if refused.code != "limit":  # A full fight takes no moves, so nothing can be done in his name.
                raise


def _own_seat(seater: Table, grant: Grant, device: str | None) -> Grant | None:
    """Where a good token leads. None for an invitation, unless this browser has made a seat before."""
    membership = seater.membership
    holder = (
        membership.devices.get(_digest(seater, device) or "") if is_invitation(grant.holder) else grant.holder
    )
    return current_grant(membership, membership.returned.get(holder, holder)) if holder else None


def _digest(seater: Table, device: str | None) -> str | None:
    """It differs from one fight or campaign to the next."""
    return device and digest(f"device|{seater.device_scope}|{device}")[:32]


async def _take_seat(seater: Table, link: Grant, request: Join) -> Grant:
    """The seat as it was made, so that a resend cannot get round its being reissued."""
    name = (request.name or "").strip() or None
    id = seater.signer.disguise("join", request.token, request.id, name or "")
    command = {"do": "seat", "name": name}
    if side := seater.membership.side_links.get(link.holder):
        command["side"] = side
    if request.device:
        command["device"] = _digest(seater, request.device)
    try:
        seq = await seater.queue.execute(CommandEnvelope(SERVER, id, command))
    except Refused:
        if made_by_another_tab := _own_seat(seater, link, request.device):
            return made_by_another_tab
        raise
    seated = seater.timeline.commit(seq).closed.events[0]
    assert isinstance(seated, Seated)
    grant = current_grant(seater.timeline.at(seq).membership, seated.seat)
    assert grant is not None
    return grant


async def _is_in_history(services: Services, receipt: Receipt, live: Table) -> bool:
    if receipt.seq == 0:
        return True
    if isinstance(live, LiveFight) and receipt.seq <= live.timeline.base:
        # One entry shows it. A loss is reported only on the word of the whole log.
        if await has_commit(services.store, live.id, Head(receipt.seq, receipt.hash)):
            return True
        await live.load_past()
    return receipt.seq <= live.timeline.seq and live.timeline.commit(receipt.seq).hash == receipt.hash
