"""Making a campaign, from nothing or from a fight that exists."""

import structlog
from msgspec.structs import replace

from overbear_domain.campaign import crossing
from overbear_domain.campaign.decide.party import SIDE, check_room
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.fight.model.membership import Enrolment, Membership
from overbear_domain.log.hash_chain import seal_of
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.seats import GM
from overbear_domain.values import Message
from overbear_server.access.tokens import campaign_id
from overbear_server.handlers.caller import Caller
from overbear_server.handlers.gm import party_of
from overbear_server.handlers.hosting import check_may_create
from overbear_server.live.fight import LiveFight
from overbear_server.live.secrets import Secrets, new_stamp
from overbear_server.wire.requests import CreateCampaign

UNNAMED = "A campaign"

log = structlog.get_logger()


async def create_campaign(caller: Caller, request: CreateCampaign) -> Message:
    check_may_create(caller, request.key, request.id)
    name = (request.name or "").strip()
    if request.fight is not None:
        return await _from_fight(caller, request, request.fight, name)
    if request.token is not None or request.party is not None:
        raise invalid("Name the fight that the campaign starts from, or else give no token and no party.")
    services, id = caller.services, campaign_id((request.key or "").encode(), request.id)
    if not request.key:
        await services.quota.admit(id)
    # The request's own id would give the GM's token to whoever read the log, so its digest stands in.
    founding = crossing.found(id, name or UNNAMED, seal_of(replace(request, key=None)))
    await services.campaigns.create(id, Secrets.fresh(), founding)
    async with services.campaigns.inspect(id) as live:
        if live.timeline.commit(1).closed.id != founding.id:
            raise Refused("conflict", "That id was already used to make another campaign.")
        log.info("campaign created", campaign=id)
        # A resend gets the tokens that it got before, even if they have been revoked since.
        return {"campaign": id, "tokens": live.signer.links(Membership())}


async def _from_fight(caller: Caller, request: CreateCampaign, fight: str, name: str) -> Message:
    """The fight's links and seats become the campaign's, so nobody has anything to do."""
    services = caller.services
    async with services.visit(fight, request.token or "", caller.connection.address) as (live, grant):
        if grant.holder != GM:
            raise Refused("forbidden", "Only a fight's GM can make a campaign of it.")
        id, command_id = campaign_id(live.secrets.tokens, live.id), live.signer.disguise("found", request.id)
        if (enrolment := live.membership.campaign) is None:
            if not request.key:
                await services.quota.admit(id)
            party = _likely_party(live) if request.party is None else request.party
            check_room(len(party))
            # Everyone is told the campaign's name, and that of a fight being prepared is a secret.
            name = name or (UNNAMED if live.membership.preparing else live.fight.game.settings.name)
            _try_founding(live, id, name, party)
            await live.queue.execute(crossing.enrol(id, command_id, name, party))
        elif not enrolment.founded or live.timeline.commit(enrolment.founded[0]).closed.id != command_id:
            raise illegal("This fight is in a campaign already.")
        await services.fights.attach(live)
        log.info("campaign created", campaign=id, fight=live.id)
        return {"campaign": id, "tokens": live.signer.links(live.seating)}


def _try_founding(live: LiveFight, id: str, name: str, party: tuple[str, ...]) -> None:
    """Raises `Refused`. Once it is enrolled, the fight does not open without its campaign."""
    enrolment = Enrolment(id, has_begun=True, party={each: each for each in party})
    CampaignTimeline().propose(
        crossing.founding(live.id, live.timeline, live.fight, name, enrolment), new_stamp()
    )


def _likely_party(live: LiveFight) -> tuple[str, ...]:
    """Everyone may read a party's sheets, so a closed one is taken only if there is no doubt what it is."""
    fight, side = live.fight, party_of(live.fight)
    seen = [each for each in fight.public.everyone(fight.game) if each.id in side]
    has_players = any(live.membership.is_players(each.id) for each in seen)
    return tuple(
        each.id
        for each in seen
        if fight.public.knows(each.id) or (not has_players and each.side.casefold() == SIDE)
    )
