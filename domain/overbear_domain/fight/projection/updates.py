"""Each step as an update for each audience. Filtering comes before the diff, so a patch cannot leak."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct

from overbear_domain.fight.decide.choices import Choices, EveryonesChoices, everyones_choices
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.changes import changes, changes_for_player
from overbear_domain.fight.projection.narration import private_seats, story_of
from overbear_domain.patch import Patch, diff
from overbear_domain.seats import GM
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
    """For spectators, and for every player who is in neither `seats` nor `on_demand`."""
    seats: dict[str, Update]
    """For the players whose choices changed."""
    on_demand: Mapping[str, Callable[[], Update]]
    """For those who were whispered to, or have a hidden combatant. Each takes a projection of its own."""

    def of(self, seat: str | None) -> Update:
        """A spectator has no seat."""
        if seat is None:
            return self.public
        if seat in self.on_demand:
            return self.on_demand[seat]()
        return self.gm if seat == GM else self.seats.get(seat, self.public)


class ChoicesCache:
    """Remembers the choices of the latest state, so the step that follows it need not list them again."""

    def __init__(self) -> None:
        self._latest: Fight | None = None
        self._choices: EveryonesChoices = {}, {}

    def of(self, fight: Fight) -> EveryonesChoices:
        if fight is not self._latest:
            self._choices, self._latest = everyones_choices(fight), fight
        return self._choices


class Projection:
    """The work record of one step. Each of `PROJECTION_STAGES` fills in its own fields."""

    # narrate_for_gm
    gm_lines: tuple[StoryLine, ...]
    # diff_views
    gm_patch: Patch
    public_patch: Patch
    # list_choices
    choices_before: EveryonesChoices
    choices_after: EveryonesChoices
    # assemble
    updates: Updates

    def __init__(self, step: Step, choices_cache: ChoicesCache) -> None:
        self.step = step
        self.choices_cache = choices_cache


def narrate_for_gm(projection: Projection) -> None:
    """The public's lines are in the commit already."""
    projection.gm_lines = story_of(projection.step).for_gm()


def diff_views(projection: Projection) -> None:
    projection.gm_patch, projection.public_patch = changes(projection.step.before, projection.step.after)


def list_choices(projection: Projection) -> None:
    projection.choices_before = projection.choices_cache.of(projection.step.before)
    projection.choices_after = projection.choices_cache.of(projection.step.after)


def assemble(projection: Projection) -> None:
    """A player gets an update of his own only if his choices changed, or he knows more than the public."""
    step, patch = projection.step, projection.public_patch
    seq, hash, time, told = step.commit.seq, step.commit.hash, step.commit.open.time, step.commit.open.told
    gm_had, players_had = projection.choices_before
    gm_has, players_have = projection.choices_after
    diff(gm_had, gm_has, "/choices", projection.gm_patch)
    seats, on_demand = {}, {}
    for seat in private_seats(step):
        if seat != GM:
            had, has = players_had.get(seat, {}), players_have.get(seat, {})
            on_demand[seat] = partial(_private_update, step, seat, patch, had, has)
    if players_had != players_have:
        for seat in players_had | players_have:
            had, has = players_had.get(seat, {}), players_have.get(seat, {})
            if had != has and seat not in on_demand:
                seats[seat] = Update(seq, hash, time, told, patch.copy())
                diff(had, has, "/choices", seats[seat].patch)
    gm = Update(seq, hash, time, projection.gm_lines, projection.gm_patch)
    projection.updates = Updates(gm, Update(seq, hash, time, told, patch), seats, on_demand)


def _private_update(step: Step, seat: str, public_patch: Patch, had: Choices, has: Choices) -> Update:
    commit = step.commit
    patch = changes_for_player(step.before, step.after, seat, public_patch)
    diff(had, has, "/choices", patch)
    lines = story_of(step).for_player(seat, commit.open.told)
    return Update(commit.seq, commit.hash, commit.open.time, lines, patch)


PROJECTION_STAGES: tuple[Callable[[Projection], None], ...] = (
    narrate_for_gm,
    diff_views,
    list_choices,
    assemble,
)
