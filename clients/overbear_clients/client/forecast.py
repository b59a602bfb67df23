"""A forecast on this machine's cores, with no server."""

from collections.abc import Callable
from contextlib import aclosing
from typing import TYPE_CHECKING, Any

import msgspec

from overbear_domain.refusal import invalid

if TYPE_CHECKING:
    from overbear_domain import Skirmish
    from overbear_domain.analysis.simulation import HitDice
    from overbear_domain.analysis.summary import Summary
    from overbear_domain.fight.model.state import Fight

MOST_CORES = 256


async def forecast(
    skirmish: "Skirmish",
    fights: int = 1000,
    *,
    seconds: float | None = None,
    cores: int | None = None,
    on_progress: Callable[[dict[str, Any]], object] | None = None,
) -> dict[str, Any]:
    """As `Skirmish.forecast`, but on several cores, and with the fights that `seconds` left time for."""
    from overbear_domain.skirmish import state_of

    def report(summary: "Summary") -> None:
        if on_progress is not None:
            on_progress(_as_data(summary))

    return _as_data(await play_out(state_of(skirmish), fights, skirmish.seed, seconds, cores, report))


async def play_out(
    fight: "Fight",
    fights: int,
    seed: int,
    seconds: float | None,
    cores: int | None,
    on_progress: Callable[["Summary"], None],
    hit_dice: "HitDice | None" = None,
) -> "Summary":
    """Raises `Refused`."""
    # These bring in the rules, which a client that only sits at a table should not wait for.
    from overbear_domain.analysis.simulation import check_has_two_sides
    from overbear_domain.analysis.summary import Tally
    from overbear_server.jobs.cores import available_cores
    from overbear_server.jobs.forecasts import RunningForecast
    from overbear_server.jobs.play_outs import position_of
    from overbear_server.jobs.scheduler import Scheduler

    if fights < 1:
        raise invalid("Simulate at least one fight.")
    if seconds is not None and not seconds > 0:
        raise invalid("Allow more than 0 seconds.")
    if cores is not None and not 1 <= cores <= MOST_CORES:
        raise invalid(f"Use from 1 to {MOST_CORES} cores.")
    check_has_two_sides(fight)
    running = RunningForecast(position_of(fight), Tally(fight, seed), fights, seconds, hit_dice)
    async with aclosing(Scheduler(cores or available_cores(), niceness=0)) as scheduler:
        await running.play(scheduler, "this process", on_progress)
    return running.tally.summary()


def _as_data(summary: "Summary") -> dict[str, Any]:
    return dict(msgspec.json.decode(msgspec.json.encode(summary)))
