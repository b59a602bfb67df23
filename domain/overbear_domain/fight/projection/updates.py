"""Each step as an update for each audience. Filtering comes before the diff, so a patch cannot leak."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from overbear_domain.fight.decide.choices import Choices, EveryonesChoices
from overbear_domain.fight.model.commit import VIEW_EDITION, Step
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.changes import changes, changes_for_player
from overbear_domain.fight.projection.choices_cache import ChoicesCache
from overbear_domain.fight.projection.figures import with_figures
from overbear_domain.fight.projection.narration import private_seats, story_of
from overbear_domain.log.witnessing import Witnessed
from overbear_domain.patch import Patch, diff
from overbear_domain.seats import GM, REFEREE
from overbear_domain.values import Value


class Update(Struct, frozen=True, gc=False, tag="update", omit_defaults=True):
    seq: int
    hash: str
    time: int
    events: tuple[StoryLine, ...]
    patch: Patch
    witnessed: Witnessed | None = None


class Updates(Value):
    public: Update
    """For spectators, and for every player who is in neither `seats` nor `on_demand`."""
    seats: dict[str, Update]
    """For the GM, and for the players whose choices changed."""
    on_demand: Mapping[str, Callable[[], Update]]
    """For those who were whispered to, or have a hidden combatant. Each takes a projection of its own."""

    def of(self, seat: str | None) -> Update:
        """A spectator has no seat."""
        if seat in self.seats:
            return self.seats[seat]
        if seat is not None and seat in self.on_demand:
            return self.on_demand[seat]()
        return _for_referee(self.seats[GM]) if seat == REFEREE else self.public


def _for_referee(gm: Update) -> Update:
    events = tuple([line for line in gm.events if not (line.type == "Said" and line.to)])
    return replace(gm, events=events, patch=[op for op in gm.patch if not op["path"].startswith("/choices")])


@dataclass(slots=True, eq=False)
class Projection:
    """The work record of one step. Each of `PROJECTION_STAGES` fills in its own fields."""

    step: Step
    choices_cache: ChoicesCache
    # list_choices
    choices_before: EveryonesChoices = field(init=False)
    choices_after: EveryonesChoices = field(init=False)
    # assemble
    updates: Updates = field(init=False)


def _displays(step: Step) -> tuple[tuple[StoryLine, ...], Patch, Patch]:
    """The GM's lines and patch, and the public's patch.

    The commit holds them, unless they are for another edition of the view.
    """
    opened, closed = step.commit.open, step.commit.closed
    if step.before.view_edition == step.after.view_edition == VIEW_EDITION:
        gm_lines = opened.told if closed.told is None else closed.told
        if closed.with_figures:
            gm_lines = with_figures(opened.told, closed.events)
        gm_patch = (opened.patch if closed.patch is None else closed.patch) + closed.further_patch
        return gm_lines, gm_patch, opened.patch
    return story_of(step).for_gm(), *changes(step.before, step.after)


def list_choices(projection: Projection) -> None:
    step, cache = projection.step, projection.choices_cache
    projection.choices_before, projection.choices_after = cache.around(step.before, step.after)


def assemble(projection: Projection) -> None:
    """A player gets an update of his own only if his choices changed, or he knows more than the public."""
    step = projection.step
    gm_lines, gm_patch, patch = _displays(step)
    seq, hash, opened = step.commit.seq, step.commit.hash, step.commit.open
    time, told, witnessed = opened.time, opened.told, opened.witnessed
    gm_had, players_had = projection.choices_before
    gm_has, players_have = projection.choices_after
    diff(gm_had, gm_has, "/choices", gm_patch)
    seats, on_demand = {GM: Update(seq, hash, time, gm_lines, gm_patch, witnessed)}, {}
    for seat in private_seats(step):
        if seat != GM:
            had, has = players_had.get(seat, {}), players_have.get(seat, {})
            on_demand[seat] = partial(_private_update, step, seat, patch, had, has)
    if players_had != players_have:
        for seat in players_had | players_have:
            had, has = players_had.get(seat, {}), players_have.get(seat, {})
            if had != has and seat not in on_demand:
                seats[seat] = Update(seq, hash, time, told, patch.copy(), witnessed)
                diff(had, has, "/choices", seats[seat].patch)
    projection.updates = Updates(Update(seq, hash, time, told, patch, witnessed), seats, on_demand)


def _private_update(step: Step, seat: str, public_patch: Patch, had: Choices, has: Choices) -> Update:
    commit = step.commit
    patch = changes_for_player(step.before, step.after, seat, public_patch)
    diff(had, has, "/choices", patch)
    lines = story_of(step).for_player(seat, commit.open.told)
    return Update(commit.seq, commit.hash, commit.open.time, lines, patch, commit.open.witnessed)


PROJECTION_STAGES: tuple[Callable[[Projection], None], ...] = (list_choices, assemble)
