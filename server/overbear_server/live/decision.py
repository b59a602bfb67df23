"""All that is done for one command before its append, as stages for the pipeline.

Projecting and encoding come before the append too, while the processor's cache still holds the step.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic

from overbear_server.live.aggregate import Aggregate, Projection, Proposal, Stages, Step
from overbear_server.live.audience import Audience, Broadcast
from overbear_server.live.subscriber import Subscriber


class Decision(Generic[Step]):
    """The work record of one command, from its proposal to its encoded updates."""

    projection: Projection
    broadcast: Broadcast[Step]
    """Set by the last stage."""

    def __init__(
        self,
        proposal: Proposal[Step],
        aggregate: Aggregate[Step],
        audience: Audience[Step],
        sender: Subscriber | None,
    ) -> None:
        self.proposal = proposal
        self.aggregate = aggregate
        self.audience = audience
        self.sender = sender


@cache  # The pipeline batches the work that has the same stages.
def decision_stages(proposal_stages: Stages, projection_stages: Stages) -> Stages:
    """An aggregate's two lists of stages as one list, whose record is a `Decision`."""
    return (
        *map(_on_proposal, proposal_stages),
        _start_projection,
        *map(_on_projection, projection_stages),
        _encode,
    )


def _on_proposal(stage: Callable[[Any], None]) -> Callable[[Decision[Any]], None]:
    return lambda decision: stage(decision.proposal)


def _start_projection(decision: Decision[Step]) -> None:
    decision.projection = decision.aggregate.new_projection(decision.proposal.step)


def _on_projection(stage: Callable[[Any], None]) -> Callable[[Decision[Any]], None]:
    return lambda decision: stage(decision.projection)


def _encode(decision: Decision[Step]) -> None:
    step, updates = decision.proposal.step, decision.projection.updates
    decision.broadcast = decision.audience.prepare(step, updates, decision.sender)
    del decision.proposal, decision.projection  # Freeing them later, out of the cache, is slower.
