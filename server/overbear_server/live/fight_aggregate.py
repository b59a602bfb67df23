"""A fight as the command queue and the audience see it: the domain's timeline, with its dice."""

from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.events import Undone
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.projection.choices_cache import ChoicesCache
from overbear_domain.fight.projection.updates import PROJECTION_STAGES, Projection
from overbear_domain.fight.stream.proposal import PROPOSAL_STAGES, Proposal
from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.log.witnessing import Witnessed
from overbear_domain.timeline import Timeline
from overbear_server.live.aggregate import Aggregate
from overbear_server.live.campaign_aggregate import CampaignAggregate
from overbear_server.live.creation import entry_of, recovery_envelope
from overbear_server.live.pauses import LARGE_COMMIT_BYTES
from overbear_server.live.secrets import Secrets
from overbear_server.store import Entry, Head

_COMMITS_BETWEEN_PAUSES = 16
_CROWD = 50


class FightAggregate(Aggregate[Step]):
    noun = "fight"
    proposal_stages = PROPOSAL_STAGES
    projection_stages = PROJECTION_STAGES

    def __init__(self, secrets: Secrets) -> None:
        self.timeline = Timeline()
        self._dice_secret = DiceSecret(secrets.dice)
        self._choices_cache = ChoicesCache()
        self.campaign: CampaignAggregate | None = None

    @property
    def head(self) -> Head | None:
        timeline = self.timeline
        return Head(timeline.seq, timeline.hash) if timeline.seq else None

    @property
    def seating(self) -> Membership:
        return self.campaign.seating if self.campaign else self.timeline.fight.membership

    @property
    def borrows_seating(self) -> bool:
        return self.timeline.fight.membership.campaign is not None

    def new_proposal(self, envelope: CommandEnvelope, stamp: Stamp) -> Proposal | Repeat:
        return self.timeline.new_proposal(envelope, stamp, self._dice_secret)

    def witnessed_in(self, step: Step) -> Witnessed | None:
        return step.commit.open.witnessed

    def new_projection(self, step: Step) -> Projection:
        return Projection(step, self._choices_cache)

    def entry_of(self, step: Step) -> Entry:
        return entry_of(step)

    def accept(self, step: Step) -> None:
        self.timeline.accept(step)

    def read(self, packed: bytes) -> Step:
        return self.timeline.read(packed)

    def reset(self) -> None:
        self.timeline = Timeline()

    def is_slow_to_read(self, step: Step) -> bool:
        """It asks no clock, so that a simulated server takes the same course from the same seed."""
        return (
            step.commit.seq % _COMMITS_BETWEEN_PAUSES == 0
            or len(step.packed) > LARGE_COMMIT_BYTES
            or len(step.after.game.combatants) > _CROWD
            or isinstance(step.commit.closed.events[0], Undone)
        )

    def opens_history(self, step: Step) -> bool:
        return step.after.membership.published and not step.before.membership.published

    def command_after_loss(self) -> CommandEnvelope:
        return recovery_envelope("rollback")
