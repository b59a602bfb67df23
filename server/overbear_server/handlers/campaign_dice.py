"""Each player's dice over a whole campaign."""

from contextlib import suppress

import msgspec

from overbear_domain.campaign.model.state import Result
from overbear_domain.refusal import Refused
from overbear_domain.values import Message
from overbear_server.handlers.caller import Caller, Later
from overbear_server.handlers.services import Services
from overbear_server.jobs import dice as jobs

_KEPT_AS = "dice-1"
"""Give it another number whenever a tally changes its form or its meaning."""


class _Tallies(msgspec.Struct, frozen=True):
    head: str
    """The hash of the last commit that was counted."""
    public: bytes
    gms: bytes


async def dice(caller: Caller) -> Later:
    """The GM and his referee get the secret dice too. Everyone else gets the public's figures."""
    if (place := caller.in_campaign) is None:
        raise Refused("not_found", "That is asked of a campaign. A fight's dice are in its report.")
    await place.sync()
    services = caller.services
    services.count_job(caller.connection.address)
    sees_secrets = place.subscriber.viewer.role in ("gm", "referee")
    begun = {id: each.result for id, each in place.live.state.fights.items() if each.has_begun}

    async def finish() -> Message:
        found = [await _tallies(services, id, result) for id, result in begun.items()]
        packed = [each.gms if sees_secrets else each.public for each in found if each]
        players = await services.pool.run(jobs.compare_players, packed)
        return {"players": players, "fights": len(packed), "missing": len(begun) - len(packed)}

    return finish


async def _tallies(services: Services, id: str, result: Result | None) -> _Tallies | None:
    """None for a deleted or damaged fight. A finished one counts up to its finish, and is counted once."""
    if result and (stored := await services.store.values.get(id, _KEPT_AS)):
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            if (kept := msgspec.msgpack.decode(stored, type=_Tallies)).head == result.hash:
                return kept
    try:
        async with services.fights.inspect(id) as live:
            commits = live.timeline.packed[: result.seq if result else None]
            head = live.timeline.commit(len(commits)).hash
    except Refused as refused:
        if refused.code == "unavailable":
            raise
        return None
    tallies = _Tallies(head, *await services.pool.run(jobs.tally_players, commits=commits))
    if result:
        await services.store.values.put(id, _KEPT_AS, msgspec.msgpack.encode(tallies))
    return tallies
