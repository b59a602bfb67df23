"""The graph of each side's chances, for a request or an export. Asking for it is what starts the work."""

from overbear_domain.analysis.chances.graph import Chances
from overbear_domain.analysis.chances.public import why_withheld
from overbear_domain.fight.model.apparent_turn import victor
from overbear_domain.fight.model.state import Fight
from overbear_domain.seats import Viewer
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.handlers.caller import Caller
from overbear_server.handlers.services import Services
from overbear_server.jobs.graph_store import Subject
from overbear_server.live.fight import LiveFight

VIEWERS_A_SECOND = 50
"""A crowd is told to ask no more often than this, all together."""


async def chances(caller: Caller) -> Message:
    joined = await caller.synced()
    found = await _chances(caller.services, joined.live, joined.subscriber.viewer)
    return {"chances": found, "again_in": 1 + joined.live.visitors // VIEWERS_A_SECOND}


async def chances_to_export(services: Services, live: LiveFight, viewer: Viewer) -> Chances | None:
    """For a fight that is over it starts the work, and gives that a moment. Any other has what is kept."""
    fight = live.fight
    is_over = fight.membership.finished or victor(fight.game, fight.sight_of(viewer)) is not None
    found = await _chances(services, live, viewer, starts_work=is_over)
    if is_over and found.state == "working" and (subject := _subject(live, viewer)):
        await services.graphs.wait_for(subject, limits.GRAPH_EXPORT_SECONDS)
        found = await _chances(services, live, viewer)
    if live.fight is not fight:  # The export is of the fight as it was.
        found = Chances("working")
    return found if is_over or found.state != "working" else None


async def _chances(services: Services, live: LiveFight, viewer: Viewer, starts_work: bool = True) -> Chances:
    withheld = why_withheld(live.fight)
    if (subject := _subject(live, viewer)) is None:
        return Chances("withheld", withheld=withheld)
    if live.fight.game.turn.side is None:
        return Chances("ready", withheld=withheld)
    kept = await services.graphs.kept(live, subject)
    if kept.state == "working" and starts_work:
        services.graphs.work_on(subject)
    return Chances(kept.state, kept.graph.points, kept.graph.turning_points, withheld)


def _subject(live: LiveFight, viewer: Viewer) -> Subject | None:
    if _knows_all(live.fight, viewer):
        return Subject(live.id, is_public=False)
    return None if why_withheld(live.fight) else Subject(live.id, is_public=True)


def _knows_all(fight: Fight, viewer: Viewer) -> bool:
    return fight.sight_of(viewer).gm or fight.membership.published
