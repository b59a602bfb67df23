"""A campaign as the command queue and the audience see it."""

from collections.abc import Callable

from msgspec import Struct

from overbear_domain.campaign.model.commit import Step
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.campaign.updates import update_of
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.projection.updates import Update
from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.seats import GM
from overbear_server.live.aggregate import Aggregate
from overbear_server.live.creation import recovery_envelope
from overbear_server.live.pauses import LARGE_COMMIT_BYTES
from overbear_server.store import Entry, Head

_COMMITS_BETWEEN_PAUSES = 16


class _Proposal:
    step: Step

    def __init__(self, timeline: CampaignTimeline, envelope: CommandEnvelope, stamp: Stamp) -> None:
        self.timeline, self.envelope, self.stamp = timeline, envelope, stamp

    def decide(self) -> None:
        self.step = self.timeline.propose(self.envelope, self.stamp)


class _Updates(Struct, frozen=True):
    gm: Update
    public: Update
    on_demand: tuple[str, ...] = ()

    def of(self, seat: str | None) -> Update:
        return self.gm if seat == GM else self.public


class _Projection:
    updates: _Updates

    def __init__(self, step: Step) -> None:
        self.step = step

    def project(self) -> None:
        self.updates = _Updates(update_of(self.step, is_gm=True), update_of(self.step, is_gm=False))


class CampaignAggregate(Aggregate[Step]):
    noun = "campaign"
    proposal_stages = (_Proposal.decide,)
    projection_stages = (_Projection.project,)

    def __init__(self, on_reseating: Callable[[], None], on_reset: Callable[[], None]) -> None:
        self.timeline = CampaignTimeline()
        self._on_reseating, self._on_reset = on_reseating, on_reset

    @property
    def head(self) -> Head | None:
        timeline = self.timeline
        return Head(timeline.seq, timeline.hash) if timeline.packed else None

    @property
    def seating(self) -> Membership:
        return self.timeline.campaign.membership

    def new_proposal(self, envelope: CommandEnvelope, stamp: Stamp) -> _Proposal | Repeat:
        return self.timeline.repeat_of(envelope) or _Proposal(self.timeline, envelope, stamp)

    def witnessed_in(self, step: Step) -> None:
        return None

    def new_projection(self, step: Step) -> _Projection:
        return _Projection(step)

    def entry_of(self, step: Step) -> Entry:
        return campaign_entry(step)

    def accept(self, step: Step) -> None:
        self.timeline.accept(step)
        self._took_in(step)

    def read(self, packed: bytes) -> Step:
        self._took_in(step := self.timeline.read(packed))
        return step

    def reset(self) -> None:
        self._on_reset()
        self.timeline = CampaignTimeline()

    def is_slow_to_read(self, step: Step) -> bool:
        return step.commit.seq % _COMMITS_BETWEEN_PAUSES == 0 or len(step.packed) > LARGE_COMMIT_BYTES

    def opens_history(self, step: Step) -> bool:
        return False

    def command_after_loss(self) -> CommandEnvelope:
        return recovery_envelope("rollback")

    def _took_in(self, step: Step) -> None:
        if step.after.membership is not step.before.membership:
            self._on_reseating()


def campaign_entry(step: Step) -> Entry:
    return Entry(step.commit.seq, step.commit.hash, step.packed)
