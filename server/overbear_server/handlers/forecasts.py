"""The GM's `forecast`, and the `cancel` that ends one early."""

import secrets

from overbear_domain.analysis.simulation import check_has_two_sides
from overbear_domain.analysis.summary import Summary, Tally
from overbear_domain.analysis.weighing import check_can_be_weighed, with_party
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.handlers.caller import Caller, Later
from overbear_server.handlers.gm import moment_of, party_of
from overbear_server.jobs.forecasts import RunningForecast
from overbear_server.jobs.play_outs import position_of
from overbear_server.live.fight import LiveFight
from overbear_server.wire.requests import Cancel, Forecast


async def forecast(caller: Caller, request: Forecast) -> Later:
    live, services = await caller.gms_fight(with_past=request.at is not None), caller.services
    seconds = request.seconds or limits.FORECAST_SECONDS
    if request.fights > limits.FORECAST_FIGHTS:
        raise Refused("limit", f"A forecast plays {limits.FORECAST_FIGHTS:,} fights at most.")
    if seconds > limits.FORECAST_SECONDS:
        raise Refused("limit", f"A forecast takes {limits.FORECAST_SECONDS} seconds at most.")
    with caller.working():
        fight = moment_of(live, request.at)
        fight, party = _encounter(live, fight) if request.party else (fight, [])
        check_has_two_sides(fight)
        tally = Tally(fight, secrets.randbits(32) if request.seed is None else request.seed, party)
        running = RunningForecast(position_of(fight), tally, request.fights, seconds)
    own = caller.forecasts = caller.forecasts or {}
    own[running] = request.id

    def report_progress(summary: Summary) -> None:
        counts = {"done": summary.fights, "total": request.fights}
        caller.send({"type": "progress", "request": request.id, **counts, "forecast": summary})

    async def finish() -> Message:
        _admit(services.forecasts, running, live.id)
        try:
            ending = await running.play(services.scheduler, live.id, report_progress)
        finally:
            del own[running]
            services.forecasts.pop(running, None)
        return {"forecast": tally.summary(), "ended": ending}

    return finish


def cancel(caller: Caller, request: Cancel) -> Message:
    """One that has been answered already, or was never asked, needs no cancelling."""
    for running, id in (caller.forecasts or {}).items():
        if id == request.request:
            running.end("cancelled")
    return {}


def _encounter(live: LiveFight, fight: Fight) -> tuple[Fight, list[str]]:
    """The fight with the party in it, and their ids. Where players face players, nobody is the party."""
    if live.campaign and fight.membership.campaign and not fight.membership.campaign.has_begun:
        fight = with_party(fight, live.campaign.state)
    enrolment, everyone = fight.membership.campaign, fight.game.combatants
    ids = set(enrolment.party.values() if enrolment else ()) & everyone.keys() or party_of(fight)
    party = [id for id in everyone if id in ids]
    check_can_be_weighed(fight, party)
    has_foes = {everyone[id].side for id in party} != set(fight.game.manned_sides())
    return fight, party if has_foes else []


def _admit(under_way: dict[RunningForecast, str], running: RunningForecast, fight: str) -> None:
    """A fight's oldest forecast makes way for its newest. A full server lets nobody's make way."""
    of_this_fight = [each for each, id in under_way.items() if id == fight]
    if len(of_this_fight) >= limits.FORECASTS_A_FIGHT:
        of_this_fight[0].end("busy")
        del under_way[of_this_fight[0]]
    if len(under_way) >= limits.FORECASTS:
        running.end("busy")
    else:
        under_way[running] = fight
