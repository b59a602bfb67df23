"""Where a fork or an import came from, and whether that fight's log bears it out."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from overbear_domain.analysis.audit.replay_checker import Views
from overbear_domain.analysis.audit.verdict import Finding, Notice, Remark, Unreadable, Verdict
from overbear_domain.fight.model.commands import Origin
from overbear_domain.log.hash_chain import Damaged
from overbear_domain.values import Value
from overbear_domain.words import counted

_NOT_CARRIED_OVER = {"seat", "offered"}


class Descent(Value):
    """One claim to go on from a moment of another fight."""

    origin: Origin
    remark: Remark
    """Of the commit that makes the claim."""

    @property
    def is_fork(self) -> bool:
        return self.remark.kind == "fork"


class OriginLog(Value):
    """The other fight's audit, and what it had at that moment."""

    verdict: Verdict
    notices: Sequence[Notice]
    hash: str | None
    views: Views


def unchecked(descent: Descent) -> str:
    what = (
        "fork starts where its origin stood" if descent.is_fork else "import is its origin as that was played"
    )
    return f"That this {what}, and what was done there. Audit the two logs together."


def check_origin(descent: Descent, first: Views, other: OriginLog) -> tuple[Finding, list[Notice]]:
    """`first` are a fork's first views. Raises `Damaged`, or `Unreadable` if the other log cannot tell."""
    origin, seq, verdict = descent.origin, descent.remark.seq, other.verdict
    if verdict.fault:
        raise Damaged(seq, f"comes from a log that is not sound ({str(verdict.fault).rstrip('.')})")
    if verdict.fight != origin.fight:
        raise Unreadable("The second log is not of the fight that this one comes from.")
    if other.hash is None:
        raise Unreadable(f"The origin's log stops short of its commit {origin.seq}. Export it again.")
    if other.hash != origin.hash:
        raise Damaged(seq, "goes on from a moment that its origin never had")
    proved = [f"It goes on from commit {origin.seq} of its origin, whose log is sound."]
    lacks = []
    if descent.is_fork and _same_position(seq, first, other.views):
        proved.append("Everyone whom these copies show starts as he stood there.")
    elif descent.is_fork:
        lacks.append("That everyone starts as he stood there. These copies do not show it.")
    if descent.is_fork and verdict.sealed and verdict.copy == "public":
        lacks.append(f"What happened in the origin's {counted(verdict.sealed, 'sealed commit')}.")
    return Finding("origin", tuple(proved), tuple(lacks)), _notices(descent, other)


def _notices(descent: Descent, other: OriginLog) -> list[Notice]:
    """An import holds its origin's commits already, up to the moment that it goes on from."""
    left_behind = other.verdict.commits - descent.origin.seq
    notices = [
        Notice(descent.remark.seq, f"In the origin, {each.text[0].lower()}{each.text[1:]}", ())
        for each in other.notices
        if descent.is_fork or each.seq > descent.origin.seq
    ]
    if left_behind:
        text = f"The origin went on for {counted(left_behind, 'commit')} more, which this fight leaves out."
        notices.append(Notice.of(replace(descent.remark, text=text)))
    return notices


def _same_position(seq: int, fork: Views, origin: Views) -> bool:
    """False if the two copies have no sight in common. Raises `Damaged`."""
    pairs = [(fork.gm, origin.gm)]
    if fork.public and origin.public and not (fork.public.get("preparing") or origin.public.get("preparing")):
        pairs += [] if origin.public["settings"]["published"] else [(fork.public, origin.public)]
    compared = [(one, other) for one, other in pairs if one and other]
    for one, other in compared:
        has_same_people = one["combatants"].keys() == other["combatants"].keys()
        if not has_same_people or not all(_agree(one[part], other[part]) for part in ("combatants", "board")):
            raise Damaged(seq, "starts from another position than its origin had")
    return bool(compared)


def _agree(one: Any, other: Any) -> bool:
    """Where both say something. Seats do not carry over, so a sheet may be open in only one."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_agree(one[key], other[key]) for key in (one.keys() & other.keys()) - _NOT_CARRIED_OVER)
    return bool(one == other)
