"""Each step as an update for each audience. Filtering comes before the diff, so a patch cannot leak."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from overbear_domain.fight.decide.choices import Choices, everyones_choices
from overbear_domain.fight.model.membership import GM
from overbear_domain.fight.model.sight import Viewer
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.changes import changes
from overbear_domain.fight.projection.narration import confidants
from overbear_domain.fight.projection.view import view
from overbear_domain.fight.stream.step import Step
from overbear_domain.patch import Patch, diff
from overbear_domain.stages import Stages, complete
from overbear_domain.values import Value


class Update(Struct, frozen=True, gc=False, tag="update"):
    seq: int
    hash: str
    time: int
    events: tuple[StoryLine, ...]
    patch: Patch


class Updates(Value):
    gm: Update
    public: Update
    """For spectators, and for every player who is not in `seats`."""
    seats: dict[str, Update]
    """For the players whose choices changed, or who were whispered to."""

    def of(self, viewer: Viewer) -> Update:
        return self.gm if viewer.role == "gm" else self.seats.get(viewer.seat or "", self.public)


class Projection:
    """Gives any step's update for everyone at the table, and is quickest for one that follows the last."""

    def __init__(self) -> None:
        self._latest: Fight | None = None
        self._choices: tuple[Choices, dict[str, Choices]] = {}, {}

    def advance(self, step: Step) -> Updates:
        return complete(self.advancing(step))

    def advancing(self, step: Step) -> Stages[Updates]:
        commit, story = step.commit, step.story()
        gm_lines = story.for_gm()
        yield
        gm_patch, patch = changes(step.before, step.after)
        yield
        gm_had, players_had = self._choices if step.before is self._latest else everyones_choices(step.before)
        gm_has, players_have = self._choices = everyones_choices(step.after)
        self._latest = step.after
        yield
        seq, hash, time = commit.seq, commit.hash, commit.open.time
        diff(gm_had, gm_has, "/choices", gm_patch)
        public = Update(seq, hash, time, commit.open.told, patch)
        seats = {}
        if players_had != players_have:
            for seat in players_had | players_have:
                if (had := players_had.get(seat, {})) != (has := players_have.get(seat, {})):
                    seats[seat] = Update(seq, hash, time, public.events, patch.copy())
                    diff(had, has, "/choices", seats[seat].patch)
        for seat in confidants(commit.closed.events):
            seats[seat] = Update(seq, hash, time, story.for_public(seat), patch)
        return Updates(Update(seq, hash, time, gm_lines, gm_patch), public, seats)


def past_updates(steps: Iterable[Step], viewer: Viewer) -> Iterator[Update]:
    """The updates as that viewer got them live, less the choices."""
    for step in steps:
        commit = step.commit
        gm_patch, patch = changes(step.before, step.after)
        if viewer.role == "gm":
            events, patch = step.story().for_gm(), gm_patch
        elif viewer.seat in confidants(commit.closed.events):
            events = step.story().for_public(viewer.seat)
        else:
            events = commit.open.told
        if commit.seq == 1:
            diff({}, view(step.after, viewer, live=False), "", patch)
        yield Update(commit.seq, commit.hash, commit.open.time, events, patch)


def looking_back(fight: Fight, viewer: Viewer) -> Viewer:
    """Whose eyes a viewer has for the past: his own, until the GM opens the finished fight to everyone."""
    return Viewer("gm", GM) if fight.membership.published else viewer
