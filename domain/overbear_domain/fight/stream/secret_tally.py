"""Counting, commit by commit, the undos, edits and typed dice that the public was not told of."""

from collections.abc import Iterator

from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.apparent_turn import apparent_turn
from overbear_domain.fight.model.commit import AnyCommit
from overbear_domain.fight.model.secret_acts import ROUTINE, Kind, SecretTally
from overbear_domain.fight.model.state import Fight

_PART_OF_APPEARING = {"hidden", "open", "at"}


def tally_after(before: Fight, commit: AnyCommit) -> SecretTally:
    tally = before.secret_tally
    if not tally.has_started:
        if before.game.turn.side is None:
            return tally
        tally = SecretTally(has_started=True)
    for kind in _secret_acts(commit):
        round, _ = apparent_turn(before.game, before.membership, before.public)
        tally = tally.counting(round, kind)
    return tally


def _secret_acts(commit: AnyCommit) -> Iterator[Kind]:
    opened, closed, first = commit.open, commit.closed, commit.closed.events[0]
    if closed.typed and not opened.typed:
        yield "typed dice"
    if type(first) is e.Undone:
        if not first.noticed:
            yield "undo"
    elif closed.gms_hand and first.__struct_config__.tag not in ROUTINE:
        if _hides_a_part(first) or not any(line.gm for line in opened.told):
            yield "GM edit"
    elif closed.command.get("modifier") and not opened.dice:
        yield "GM edit"


def _hides_a_part(edit: e.Event) -> bool:
    """Whether it does more than the public is told of, such as healing a foe as he appears."""
    if isinstance(edit, e.Added):
        return any(each.hidden for each in edit.combatants)
    if isinstance(edit, e.Edited):
        changed = {name for name, _, _ in edit.changes}
        return "hidden" in changed and not changed <= _PART_OF_APPEARING
    return False
