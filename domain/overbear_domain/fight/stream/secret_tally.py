"""Counting, commit by commit, the undos, edits and typed dice that the public was not told of."""

from collections.abc import Iterator

from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.apparent_turn import apparent_turn
from overbear_domain.fight.model.commit import AnyCommit, Open
from overbear_domain.fight.model.secret_acts import ROUTINE, Kind, SecretTally
from overbear_domain.fight.model.state import Fight
from overbear_domain.values import Message

_PART_OF_APPEARING = {"hidden", "open", "at", "note", "image"}
_NO_EDIT = ({"note"}, {"image"}, {"note", "image"})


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
        if _hides_a_part(first) or not (_tells_of_the_gm(opened) or _changed_by(first) in _NO_EDIT):
            yield "GM edit"
    elif _has_figures_of_his_own(closed.command) and not _tells_of_the_gm(opened):
        yield "GM edit"


def _tells_of_the_gm(opened: Open) -> bool:
    return any(line.gm for line in opened.told)


def _has_figures_of_his_own(action: Message) -> bool:
    """A one-off modifier, or a power that is on no sheet."""
    return bool(action.get("modifier")) or type(action.get("power")) is dict


def _changed_by(event: e.Event) -> set[str]:
    return {name for name, _, _ in event.changes} if isinstance(event, e.Edited) else set()


def _hides_a_part(edit: e.Event) -> bool:
    """Whether it does more than the public is told of, such as healing a foe as he appears."""
    if isinstance(edit, e.Added):
        return any(each.hidden for each in edit.combatants)
    return "hidden" in (changed := _changed_by(edit)) and not changed <= _PART_OF_APPEARING
