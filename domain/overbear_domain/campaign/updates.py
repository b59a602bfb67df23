"""Each step as an update for the GM, and one for everyone else."""

from overbear_domain.campaign.model.commit import Step
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.campaign.narration import tell
from overbear_domain.campaign.view import view
from overbear_domain.fight.projection.updates import Update
from overbear_domain.patch import Patch, diff


def changes(before: Campaign, after: Campaign, *, is_gm: bool) -> Patch:
    """The first commit's builds the whole view from nothing."""
    patch: Patch = []
    fights = after.fights is not before.fights or not before.seq
    old = view(before, is_gm=is_gm, fights=fights) if before.seq else {}
    diff(old, view(after, is_gm=is_gm, fights=fights), "", patch)
    return patch


def update_of(step: Step, *, is_gm: bool) -> Update:
    commit = step.commit
    lines = tell(step.before, step.after, commit.closed.events, is_gm=True) if is_gm else commit.open.told
    return Update(
        commit.seq, commit.hash, commit.open.time, lines, changes(step.before, step.after, is_gm=is_gm)
    )
