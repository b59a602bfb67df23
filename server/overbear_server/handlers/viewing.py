"""What anyone at a table may ask. Each answer is filtered for the one who asks."""

from itertools import islice

from overbear_domain.fight.decide.choices import aims_of, each_move, verbs_of
from overbear_domain.fight.decide.odds import odds
from overbear_domain.fight.decide.seating import player_name
from overbear_domain.fight.projection.history import history_viewer, past_updates
from overbear_domain.fight.projection.view import view
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.description import in_brief
from overbear_domain.seats import GM, Viewer
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.handlers.caller import Caller, Joined, Later
from overbear_server.handlers.move_list import within_budget
from overbear_server.jobs import definitions as jobs
from overbear_server.live.subscriber import viewer_of
from overbear_server.wire.requests import History, Moves, Odds, View


async def view_at(caller: Caller, request: View) -> Message:
    is_live = request.at is None
    joined = await caller.synced(with_past=not is_live)
    viewer = _viewer_for(joined, request.seen_as, is_live=is_live)
    with caller.working():
        fight = joined.live.fight if request.at is None else joined.live.timeline.at(request.at)
        return {"seq": fight.seq, "view": view(fight, viewer, live=is_live)}


async def history(caller: Caller, request: History) -> Message:
    joined = await caller.synced(with_past=False)
    viewer = _viewer_for(joined, request.seen_as, is_live=False)
    timeline = await joined.live.timeline_of(request.after, request.after + _most(request.limit))
    length = _fitting(timeline.packed_after(request.after, _most(request.limit)))
    return {
        "updates": await caller.collect(islice(past_updates(timeline.steps(request.after), viewer), length))
    }


async def list_moves(caller: Caller, request: Moves) -> Message:
    joined = await caller.synced(with_past=False)
    fight = joined.live.fight
    listed = await caller.collect(within_budget(each_move(fight, joined.subscriber.viewer, request.actor)))
    moves = [move for move in listed if move is not None]
    with caller.working():
        aims = aims_of(fight, joined.subscriber.viewer, request.actor, moves)
    return {"moves": moves, "verbs": verbs_of(fight, request.actor, moves), **aims}


async def odds_of(caller: Caller, request: Odds) -> Message:
    joined = await caller.synced(with_past=False)
    with caller.working():
        return odds(joined.live.fight, joined.subscriber.viewer, request.command)


def brief(caller: Caller) -> Message:
    fight = caller.joined.live.fight
    return {"brief": in_brief(fight.rules, fight.game.options)}


async def report(caller: Caller) -> Later:
    joined = await caller.synced()
    caller.services.count_job(caller.connection.address)
    commits, viewer = joined.live.timeline.packed.copy(), joined.subscriber.viewer

    async def finish() -> Message:
        return {"report": await caller.services.pool.run(jobs.report, viewer, commits=commits)}

    return finish


def _viewer_for(joined: Joined, seen_as: str | None, *, is_live: bool) -> Viewer:
    """The viewer's own, unless the GM is previewing another's."""
    fight, viewer = joined.live.fight, joined.subscriber.viewer
    if seen_as is not None:
        if viewer.role != "gm":
            raise Refused("forbidden", "Only the GM can look through another's eyes.")
        if seen_as not in (GM, "spectator"):
            player_name(fight.membership, seen_as)
        viewer = viewer_of(seen_as)
    return viewer if is_live else history_viewer(fight, viewer)


def page_length(packed: list[bytes], after: int, limit: int | None) -> int:
    return _fitting(packed[after : after + _most(limit)])


def _most(limit: int | None) -> int:
    return min(limit or limits.HISTORY_PAGE, limits.HISTORY_PAGE)


def _fitting(commits: list[bytes]) -> int:
    """At least one commit if there is one. Their stored size stands in for that of their updates."""
    length = size = 0
    for commit in commits:
        size += len(commit)
        if length and size > limits.HISTORY_PAGE_BYTES:
            break
        length += 1
    return length
