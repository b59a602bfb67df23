"""A stored commit back into a step. Nothing is decided again: its events are only folded in."""

from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from overbear_domain.dice.chain import Draws
from overbear_domain.fight.evolve.fold import Fold
from overbear_domain.fight.model.commit import AnyCommit, Commit, Step
from overbear_domain.fight.model.events import CommonEvent
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.state import Fight, LatestCommits, StateAt
from overbear_domain.fight.stream.secret_tally import tally_after


@cache
def commit_decoder(rules: Rules) -> msgspec.msgpack.Decoder[AnyCommit]:
    common: Any = CommonEvent
    commit: Any = Commit
    return msgspec.msgpack.Decoder(commit[common[rules.combatant] | rules.events])


def replay(before: Fight, commit: AnyCommit, packed: bytes, state_at: StateAt) -> Step:
    fold = Fold(before, state_at)
    for event in commit.closed.events:
        fold.apply(event)
    latest = fold.latest(bool(commit.open.told), commit.closed.seat)
    return Step(before, committed(before, fold.state(), latest, commit), commit, packed)


def committed(before: Fight, after: Fight, latest: LatestCommits, commit: AnyCommit) -> Fight:
    """The folded state with what its commit adds: a hash, the dice moved on, and its secrets counted."""
    after = replace(after, hash=commit.hash, draws=_draws_after(after.draws, commit), latest=latest)
    if commit.open.view:
        after = replace(after, view_edition=commit.open.view)
    if commit.closed.gms_hand or commit.closed.typed or before.public.unseen:
        after = replace(after, secret_tally=tally_after(before, commit))
    return after


def _draws_after(draws: Draws, commit: AnyCommit) -> Draws:
    opened, closed = commit.open, commit.closed
    if opened.pledge is not None:
        draws = draws.pledged(opened.pledge)
    if opened.entropy is not None:
        draws = draws.stirred(opened.entropy)
    if opened.witnessed is not None and (answers := opened.witnessed.entropy):
        draws = draws.stirred(answers)
    if opened.draw is not None:
        draws = draws.drawn(opened.draw)
    if len(closed.dice) > len(opened.dice) and closed.draws_its_secret_dice:
        draws = draws.drawn_in_secret()
    return draws
