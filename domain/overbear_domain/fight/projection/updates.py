"""Each step as an update for each audience. Filtering comes before the diff, so a patch cannot leak."""

from collections.abc import Callable

from msgspec import Struct

from overbear_domain.fight.decide.choices import EveryonesChoices, everyones_choices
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
    """For spectators, and for every player who is not in `seats`."""
    seats: dict[str, Update]
    """For the players whose choices changed, who were whispered to, or who have a hidden combatant."""

    def of(self, seat: str | None) -> Update:
        """A spectator has no seat."""
        return self.gm if seat == GM else self.seats.get(seat or "", self.public)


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
    seats = {}
    for seat in private_seats(step):
        if seat != GM:
            own_patch = changes_for_player(step.before, step.after, seat, patch)
            seats[seat] = Update(seq, hash, time, story_of(step).for_player(seat, told), own_patch)
    if players_had != players_have:
        for seat in players_had | players_have:
            if (had := players_had.get(seat, {})) != (has := players_have.get(seat, {})):
                if seat not in seats:
                    seats[seat] = Update(seq, hash, time, told, patch.copy())
                diff(had, has, "/choices", seats[seat].patch)
    gm = Update(seq, hash, time, projection.gm_lines, projection.gm_patch)
    projection.updates = Updates(gm, Update(seq, hash, time, told, patch), seats)


PROJECTION_STAGES: tuple[Callable[[Projection], None], ...] = (
    narrate_for_gm,
    diff_views,
    list_choices,
    assemble,
)
