"""The moments of a fight at which its chances can be weighed, as the GM or the public knows them."""

from hashlib import sha256
from typing import Literal

import msgspec
from msgspec.structs import replace

from overbear_domain.analysis.chances.public import as_the_public_knows, closed_in_view
from overbear_domain.fight.decide.creation import fork_command
from overbear_domain.fight.decide.parsing import read_command
from overbear_domain.fight.model.apparent_turn import apparent_turn, victor
from overbear_domain.fight.model.commands import Action
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.events import Undone
from overbear_domain.fight.model.game import Settings
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.refusal import Refused
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, Value

MOST_MOMENTS = 1_200
MOST_SHEETS = 20_000
"""In all the moments together, so a crowded fight has fewer."""
MOST_BYTES = 32 * 1024 * 1024
HEADLINE_LENGTH = 200

Cause = Literal["move", "choice", "dice", "gm", "other"]
"""A move with dice, a move with none, dice that nobody chose to roll, the GM's hand, or none of these."""


class Moment(Value):
    seq: int
    round: int
    """The one in which the commit was made."""
    position: bytes
    """What the commit left, packed as the `create` of a fork."""
    key: str
    """A digest of the position. Estimates are kept under it, so none can be taken for another's."""
    sides: tuple[str, ...]
    victor: str | None
    is_next: bool
    """Whether this one commit is all that lies between it and the moment before."""
    is_key: bool
    headline: str
    cause: Cause
    move: Message | None
    """If the cause is a move: its command."""

    @property
    def move_key(self) -> str:
        return sha256(msgspec.msgpack.encode(self.move, order="sorted")).hexdigest()[:20]


class Course(Value):
    """A fight as it finally went. Moves that were undone are no part of it."""

    moments: list[Moment]
    crowd: int
    """The most combatants that it ever had."""


class _Change(Value):
    seq: int
    is_known: bool
    is_key: bool
    crowd: int


def course_of(timeline: Timeline, *, is_public: bool) -> Course:
    changes = _standing_changes(timeline, is_public)
    crowd = max((change.crowd for change in changes if change.is_known), default=1)
    if not any(change.is_known for change in changes):
        return Course([], crowd)
    last = next(change for change in reversed(changes) if change.is_known)
    size = len(_packed(_as_known(timeline.at(last.seq), is_public)))
    most = min(MOST_MOMENTS, MOST_SHEETS // max(crowd, 1), MOST_BYTES // size)
    kept = {changes[index].seq: index for index in _thinned(changes, max(most, 8))}
    moments, previous = [], None
    for step in timeline.steps(min(kept) - 1):
        if (index := kept.get(step.commit.seq)) is not None:
            moment = _moment(step, is_public, is_next=previous == index - 1)
            if moment.victor or len(moment.sides) > 1:
                moments.append(moment)
                previous = index
    return Course(moments, crowd)


def stride_for(length: int, most: int) -> int:
    """A power of two, so that as a fight grows, what is kept of it was kept before."""
    return 1 << max(0, (length - 1) // most).bit_length()


def _standing_changes(timeline: Timeline, is_public: bool) -> list[_Change]:
    changes: list[_Change] = []
    for step in timeline.steps():
        before, after, commit = step.before, step.after, step.commit
        if type(first := commit.closed.events[0]) is Undone:
            while (first.noticed or not is_public) and changes and changes[-1].seq >= first.seq:
                changes.pop()
        elif after.game.turn.side is not None:
            is_change = after.game is not before.game or commit.seq == 1
            crowd, is_known = len(after.game.combatants), True
            if is_public:
                is_opened = closed_in_view(before) and not closed_in_view(after)
                is_change = bool(commit.open.told and (is_change or is_opened))
                crowd -= len(after.public.unseen)
                is_known = not closed_in_view(after) and not after.public.waiting
            if is_change:
                changes.append(
                    _Change(commit.seq, is_known, any(line.key for line in commit.open.told), crowd)
                )
    return changes


def _thinned(changes: list[_Change], most: int) -> set[int]:
    """The indexes of evenly spaced changes, and of key ones with the change before each."""
    known = [index for index, change in enumerate(changes) if change.is_known]
    if len(known) <= most:
        return set(known)
    key = [index for index in known if changes[index].is_key and index and changes[index - 1].is_known]
    key = key[:: stride_for(len(key), most // 4)]
    return {*known[:: stride_for(len(known), most // 2)], known[-1], *key, *(index - 1 for index in key)}


def _moment(step: Step, is_public: bool, *, is_next: bool) -> Moment:
    before, commit, fight = step.before, step.commit, _as_known(step.after, is_public)
    sight = before.public if is_public else GM_SIGHT
    lines = commit.open.told if is_public else story_of(step).for_gm()
    position, game, cause = _packed(fight), fight.game, _cause(step, lines, is_public)
    return Moment(
        seq=commit.seq,
        round=apparent_turn(before.game, before.membership, sight)[0] or game.turn.round,
        position=position,
        key=sha256(position).hexdigest()[:20],
        sides=game.manned_sides() if game.turn.side is not None else (),
        victor=victor(game, GM_SIGHT),
        is_next=is_next,
        is_key=any(line.key for line in lines),
        headline=_headline(lines),
        cause=cause,
        move=commit.closed.command if cause == "move" else None,
    )


def _as_known(fight: Fight, is_public: bool) -> Fight:
    return as_the_public_knows(fight) if is_public else fight


def _packed(fight: Fight) -> bytes:
    """Without what has no bearing on play, so that a new name or picture needs no new estimate."""
    game = fight.game
    plain = [
        replace(each, note="", image=None, open=False, hidden=False) for each in game.combatants.values()
    ]
    game = replace(game.having(*plain), map=None, settings=Settings("chances"))
    command = fork_command(replace(fight, game=game), "chances")
    return msgspec.msgpack.encode(
        {name: command[name] for name in command if name not in ("origin", "parent")}
    )


def _cause(step: Step, lines: tuple[StoryLine, ...], is_public: bool) -> Cause:
    before, commit = step.before, step.commit
    has_dice = bool(commit.open.dice if is_public else commit.closed.dice)
    try:
        command = read_command(before.rules, commit.closed.command)
    except Refused:  # A fork's `create`, or what an earlier release took and this one would not.
        command = None
    if isinstance(command, Action) and not (is_public and command.actor in before.public.unseen):
        return "move" if has_dice else "choice"
    if has_dice:
        return "dice"
    return "gm" if any(line.gm for line in lines) else "other"


def _headline(lines: tuple[StoryLine, ...]) -> str:
    """What was done, and the first thing of note that came of it."""
    told = [line for line in lines if line.type != "TurnStarted"] or lines
    noted = [line for line in told[1:] if line.key and not told[0].key]
    text = " ".join(line.text for line in [*told[:1], *noted[:1]]).removesuffix(".")
    return text if len(text) <= HEADLINE_LENGTH else f"{text[: HEADLINE_LENGTH - 1]}…"
