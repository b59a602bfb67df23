"""A fight's past, as one viewer is shown it."""

from collections.abc import Iterable, Iterator

from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.projection.changes import changes, changes_for_player
from overbear_domain.fight.projection.narration import private_seats, story_of
from overbear_domain.fight.projection.updates import Update
from overbear_domain.fight.projection.view import view
from overbear_domain.patch import diff
from overbear_domain.seats import Viewer


def past_updates(steps: Iterable[Step], viewer: Viewer) -> Iterator[Update]:
    """The updates as that viewer got them live, less the choices."""
    for step in steps:
        commit = step.commit
        gm_patch, patch = changes(step.before, step.after)
        if viewer.role == "gm":
            events, patch = story_of(step).for_gm(viewer.seat), gm_patch
        elif (listener := viewer.listener) is not None and listener in private_seats(step):
            events = story_of(step).for_player(listener)
            patch = changes_for_player(step.before, step.after, listener, patch)
        else:
            events = commit.open.told
        if commit.seq == 1:
            diff({}, view(step.after, viewer, live=False), "", patch)
        yield Update(commit.seq, commit.hash, commit.open.time, events, patch, commit.open.witnessed)


def history_viewer(fight: Fight, viewer: Viewer) -> Viewer:
    """A referee sees the past as the GM does, but hears it from his own seat. Once published, all do."""
    return Viewer("gm", viewer.seat) if fight.membership.published or viewer.role == "referee" else viewer
