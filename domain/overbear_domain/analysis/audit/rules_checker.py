"""On a GM's copy: decides every command again, with the recorded dice, and compares."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from overbear_domain.analysis.audit.replay_checker import Shown, Views
from overbear_domain.analysis.audit.verdict import Finding
from overbear_domain.dice.sources import Dice, RolledDie
from overbear_domain.fight.decide.creation import create, options_of, position_of
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.decide.parsing import read_command
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model.commit import REVISION, Closed, Commit, Open, Step
from overbear_domain.fight.model.events import Created, Said
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.changes import changes
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.fight.projection.view import view
from overbear_domain.fight.stream.replay import replay
from overbear_domain.fight.stream.senders import is_private, may_witness, open_seat
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease, canonical, pack
from overbear_domain.log.witnessing import command_hash
from overbear_domain.refusal import Refused, UnknownName
from overbear_domain.seats import GM, SERVER, SPECTATOR, THE_GM, Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, parse
from overbear_domain.words import counted

_STORED = ("seq", "prev", "hash", "open", "closed")
_NOTHING_SHOWN: Message = {"patch": []}
_WORDING = frozenset({"text"})
_ROLL_WORDING = frozenset({"label", "note"})
_MODIFIER_WORDING = frozenset({"name", "rule", "ruling"})


class Differs(Exception):
    """What this release's rules make of a command is not what was recorded."""


class RulesChecker:
    def __init__(self) -> None:
        self.timeline = Timeline()
        self._ids: set[tuple[str, str]] = set()
        self._reworded: list[int] = []
        self.whispers: set[int] = set()
        """The sealed commits of a published copy."""

    def read(self, commit: Message) -> Step:
        """Takes in a commit whose hash holds. Raises `UnusableCommit`."""
        return self.timeline.read(pack({part: commit[part] for part in _STORED}))

    def pass_over(self, commit: Message) -> None:
        """Takes a sealed commit for a whisper. If it changed the game, those that follow will not hold."""
        seq, timeline = commit["seq"], self.timeline
        if commit["open"].keys() != {"time"} or commit.get("shown", _NOTHING_SHOWN) != _NOTHING_SHOWN:
            raise Damaged(seq, "is sealed in a published copy, and is more than a whisper")
        whisper = Closed("", SERVER, commit["hash"], REVISION, {}, (Said("", "", between=(SERVER,)),))
        stand_in = Commit(seq, commit["prev"], commit["hash"], msgspec.convert(commit["open"], Open), whisper)
        timeline.accept(replay(timeline.fight, stand_in, pack(stand_in), timeline.at))
        self.whispers.add(seq)

    def follow(self, step: Step) -> None:
        """Raises `UnusableCommit`."""
        seq, closed, rules = step.commit.seq, step.commit.closed, step.after.rules
        if (closed.seat, closed.id) in self._ids:
            raise Damaged(seq, "repeats the id of an earlier command")
        self._ids.add((closed.seat, closed.id))
        _check_parts_agree(step)
        _check_witnessed(step)
        if closed.revision != REVISION:
            raise Damaged(seq, f"claims revision {closed.revision} of the rules, which never existed")
        try:
            self._compare(seq, _typed(rules, self._decide(step)), _typed(rules, closed.events), "events")
            self._compare(seq, story_of(step).for_public(), step.commit.open.told, "public story")
        except UnknownName as refused:
            raise NeedsLaterRelease.having(seq, refused.unknown) from None
        except Refused as refused:
            raise Damaged(seq, f"is refused by the rules ({refused})") from None
        except Differs as difference:
            raise Damaged(seq, str(difference)) from None

    def _decide(self, step: Step) -> Sequence[object]:
        before, opened, closed = step.before, step.commit.open, step.commit.closed
        if step.commit.seq == 1:
            creation = parse(closed.command, c.Create)
            expected = (SERVER, before.id, before.rules.name, (), False)
            if (closed.seat, creation.fight, creation.rules, closed.dice, closed.gms_hand) != expected:
                raise Differs("is not the server's creation of this fight")
            return [create(before.rules, creation)]
        command = read_command(before.rules, closed.command)
        if closed.typed and closed.seat != GM and not before.game.settings.player_dice:
            raise Differs("has a player's typed dice, which the GM had not allowed")
        stirs = closed.seat in before.membership.seats and not is_private(before, command)
        if opened.entropy != (closed.id if stirs else None):
            raise Differs("stirs something other than its player's id into the dice")
        dice = Dice(_Recorded(closed.dice))
        execution = decide(before, closed.seat, command, dice, self.timeline.at, closed.id)
        if tuple(dice.rolled) != closed.dice:
            raise Differs("records other dice than the rules roll")
        if execution.gms_hand != closed.gms_hand:
            raise Differs("is wrongly marked as to whether it is the GM's hand")
        return execution.events

    def _compare(self, seq: int, due: Sequence[object], recorded: Sequence[object], what: str) -> None:
        if canonical(due) == canonical(recorded):
            return
        if _facts(due) != _facts(recorded):
            raise Differs(f"differs from the rules in its {what}")
        if seq not in self._reworded[-1:]:
            self._reworded.append(seq)

    def follow_shown(self, step: Step, shown: Shown, views: Views) -> None:
        """Holds a replay against the fight. `views` are those that the commit leads to."""
        seq, opened = step.commit.seq, step.commit.open
        try:
            events = opened.told if shown.events is None else shown.events
            self._compare(seq, story_of(step).for_gm(), events, "replayed story")
        except Differs as difference:
            raise Damaged(seq, str(difference)) from None
        gm_patch, public_patch = changes(step.before, step.after)
        is_whole = seq == 1 or opened.view > 0
        if views.gm is not None and (is_whole or canonical(gm_patch) != canonical(shown.patch)):
            _check_view(step, views.gm, THE_GM)
        if views.public is not None and (is_whole or canonical(public_patch) != canonical(opened.patch)):
            _check_view(step, views.public, SPECTATOR)

    def finding(self) -> Finding:
        decided = counted(self.timeline.seq - len(self.whispers), "command")
        return Finding(
            "rules", (f"The rules were followed: {decided} decided again, with the same outcome.",)
        )

    def notes(self) -> list[str]:
        if not self._reworded:
            return []
        return [f"This release would word {_some(self._reworded)} otherwise. The facts agree."]


class _Recorded:
    """A source of the recorded faces."""

    def __init__(self, dice: Sequence[RolledDie]) -> None:
        self._dice = iter(dice)

    def __call__(self, sides: int, secret: bool) -> int:
        recorded_sides, face, _ = next(self._dice, (0, 0, False))
        if recorded_sides != sides or not 1 <= face <= sides:
            raise Differs("records other dice than the rules roll")
        return face


def _check_view(step: Step, shown: Message, viewer: Viewer) -> None:
    due = msgspec.json.decode(canonical(view(step.after, viewer, live=False)))
    has_same_combatants = shown["combatants"].keys() == due["combatants"].keys()
    if has_same_combatants and is_part_of(shown, due):
        return
    if has_same_combatants and is_part_of(due, shown):
        raise NeedsLaterRelease.having(step.commit.seq, "a field in its picture")
    raise Damaged(step.commit.seq, "shows a picture that its events do not lead to")


def _check_witnessed(step: Step) -> None:
    opened, closed = step.commit.open, step.commit.closed
    if opened.witnessed is None:
        return
    if opened.witnessed.command != command_hash(closed.salt, closed.seat, closed.id, closed.command):
        raise Damaged(step.commit.seq, "carries out another command than its witnesses were shown")
    if not all(may_witness(step.before, each.seat, opened.entropy) for each in opened.witnessed.witnesses):
        raise Damaged(step.commit.seq, "has a witness who has no seat")


def _check_parts_agree(step: Step) -> None:
    opened, closed = step.commit.open, step.commit.closed
    dice = tuple((sides, face) for sides, face, secret in closed.dice if not secret)
    seat = open_seat(step.before, closed.seat, opened.entropy, bool(opened.told or dice))
    agree = (opened.dice, opened.seat, opened.typed) == (dice, seat, closed.typed and bool(dice))
    is_mixed = opened.typed and len(dice) < len(closed.dice)
    if not agree or (closed.typed and not closed.dice) or (closed.secrets_drawn and not is_mixed):
        raise Damaged(step.commit.seq, "gives other dice or another seat in its open part than in its closed")


def _typed(rules: Rules, events: Sequence[object]) -> Sequence[object]:
    """`Created` alone holds plain data, which lacks the defaults that were added after it was written."""
    match events:
        case [Created() as created]:
            rest = replace(created, options={}, position=None)
            return [rest, options_of(rules, created), position_of(rules, created)]
    return events


def _facts(events: Sequence[object]) -> list[Any]:
    """Events or lines, less what a later release may reword. What was said in talk is no mere wording."""
    plain = msgspec.json.decode(canonical(events))
    is_line = [isinstance(event, StoryLine) for event in events]
    return [_bare(each, _WORDING if line else frozenset()) for each, line in zip(plain, is_line, strict=True)]


def _bare(data: Any, wording: frozenset[str] = frozenset()) -> Any:
    if isinstance(data, list):
        return [_bare(item) for item in data]
    if not isinstance(data, dict):
        return data
    if {"sides", "faces"} <= data.keys():
        wording = _ROLL_WORDING
    elif {"value", "rule"} <= data.keys():
        wording = _MODIFIER_WORDING
    return {key: _bare(value) for key, value in data.items() if key not in wording}


def is_part_of(recorded: Any, now: Any) -> bool:
    """Equal, but for the fields that a later release has added."""
    if isinstance(recorded, dict) and isinstance(now, dict):
        return all(key in now and is_part_of(value, now[key]) for key, value in recorded.items())
    if isinstance(recorded, list) and isinstance(now, list):
        return len(recorded) == len(now) and all(map(is_part_of, recorded, now))
    return bool(recorded == now)


def _some(seqs: Sequence[int]) -> str:
    return f"commit {seqs[0]}" if len(seqs) == 1 else f"{len(seqs)} commits, from commit {seqs[0]} on,"
