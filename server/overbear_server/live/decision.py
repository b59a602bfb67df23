"""All that is done for one command before its append, as a plan for the pipeline.

Projecting and encoding come before the append too, while the processor's cache still holds the step.
"""

from functools import cache
from operator import attrgetter
from typing import Generic

from msgspec import Struct

from overbear_server.live.aggregate import Aggregate, Projection, Proposal, Stages, Step
from overbear_server.live.audience import Audience, Broadcast
from overbear_server.live.pipeline import Phase, Plan
from overbear_server.live.subscriber import Subscriber


class Decision(Struct, Generic[Step], gc=False):
    """One command, from its proposal to its encoded updates."""

    proposal: Proposal[Step]
    aggregate: Aggregate[Step]
    audience: Audience[Step]
    sender: Subscriber | None
    projection: Projection | None = None
    broadcast: Broadcast[Step] | None = None
    """Set by the last stage."""


@cache  # The pipeline batches the work that has the same plan.
def decision_plan(proposal_stages: Stages, projection_stages: Stages) -> Plan:
    """For a `Decision` of an aggregate that has these stages."""
    return (
        Phase(attrgetter("proposal"), proposal_stages),
        Phase(_new_projection, projection_stages),
        Phase(lambda decision: decision, (_encode,)),
    )


def _new_projection(decision: Decision[Step]) -> Projection:
    decision.projection = decision.aggregate.new_projection(decision.proposal.step)
    return decision.projection


def _encode(decision: Decision[Step]) -> None:
    assert decision.projection is not None
    step, updates = decision.proposal.step, decision.projection.updates
    decision.broadcast = decision.audience.prepare(step, updates, decision.sender)
    del decision.proposal, decision.projection  # Freeing them later, out of the cache, is slower.
