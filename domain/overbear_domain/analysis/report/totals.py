"""Adds a fight up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from overbear_domain.analysis.report.luck import Luck, Spread, luck, spread
from overbear_domain.analysis.report.moments import Moment, moments
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.history import looking_back, past_updates
from overbear_domain.fight.projection.updates import Update
from overbear_domain.seats import Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, Value

POINTS = 400
"""The most points in one line of a chart."""


class Record(Value):
    """One combatant's fight."""

    id: str
    name: str
    side: str
    dealt: int
    taken: int
    hit_points: tuple[tuple[int, int], ...]
    """The `seq` and the new figure at each change, for as long as the viewer could read his sheet."""
    luck: Luck


class Report(Value):
    name: str
    rules: str
    status: str
    victor: str | None
    seq: int
    round: int
    undone: int
    """How many moves were taken back. Nothing else here counts them."""
    sides: tuple[str, ...]
    rounds: tuple[tuple[int, int], ...]
    """The `seq` at which each round began, and its number."""
    combatants: tuple[Record, ...]
    dice: tuple[Spread, ...]


@dataclass(slots=True)
class _Account:
    shown: Message
    dealt: int = 0
    taken: int = 0
    hit_points: list[tuple[int, int]] = field(default_factory=list)
    attempts: list[tuple[bool, float | None]] = field(default_factory=list)
    dice: list[tuple[int, int]] = field(default_factory=list)

    def record(self) -> Record:
        id, name, side = (self.shown[key] for key in ("id", "name", "side"))
        points = _thinned(self.hit_points)
        return Record(id, name, side, self.dealt, self.taken, points, luck(self.attempts, self.dice))


class _Tally:
    def __init__(self) -> None:
        self.accounts: dict[str | None, _Account] = {}
        self.rounds: list[tuple[int, int]] = []
        self.faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.typed: Counter[int] = Counter()

    def add(self, moment: Moment, before: Message) -> None:
        seq, view = moment.update.seq, moment.view
        if view["round"] > moment.round:
            self.rounds.append((seq, view["round"]))
        if view["combatants"] is not before:
            for id, shown in view["combatants"].items():
                if shown is not before.get(id):
                    self._redraw(seq, id, shown)
        for line in moment.update.events:
            self._count_damage(line)
            self._count_rolls(line)

    def _redraw(self, seq: int, id: str, shown: Message) -> None:
        account = self.accounts.setdefault(id, _Account(shown))
        account.shown = shown
        if "hp" in shown and (not account.hit_points or account.hit_points[-1][1] != shown["hp"]):
            account.hit_points.append((seq, shown["hp"]))

    def _count_damage(self, line: StoryLine) -> None:
        if line.type == "Wounded" and line.amount:
            if victim := self.accounts.get(line.who):
                victim.taken += line.amount
            if dealer := self.accounts.get(line.by):
                dealer.dealt += line.amount

    def _count_rolls(self, line: StoryLine) -> None:
        for roll in line.rolls:
            if not roll.faces:
                continue
            if line.typed:
                self.typed[roll.sides] += len(roll.faces)
            else:
                self.faces[roll.sides].update(roll.faces)
            roller = self.accounts.get(roll.of[0] if roll.of else line.who)
            if roller and roll.hit is not None:
                roller.attempts.append((roll.hit, float(Fraction(roll.chance)) if roll.chance else None))
                roller.dice += [(roll.sides, face) for face in roll.faces]


def report(timeline: Timeline, viewer: Viewer) -> Report:
    return report_on(list(past_updates(timeline.steps(), looking_back(timeline.fight, viewer))))


def report_on(updates: Sequence[Update]) -> Report:
    tally, undone = _Tally(), 0
    view: Message = {"combatants": {}}
    for moment in moments(updates):
        undone += moment.undone
        if moment.stands:
            tally.add(moment, view["combatants"])
        view = moment.view
    records = tuple(account.record() for account in tally.accounts.values())
    kinds = sorted(tally.faces.keys() | tally.typed.keys(), reverse=True)
    return Report(
        name=view["name"],
        rules=view["rules"],
        status=view["status"],
        victor=view["victor"],
        seq=len(updates),
        round=view["round"],
        undone=undone,
        sides=tuple(dict.fromkeys([*view["sides"], *(record.side for record in records)])),
        rounds=_thinned(tally.rounds),
        combatants=records,
        dice=tuple(spread(sides, tally.faces[sides], tally.typed[sides]) for sides in kinds),
    )


def _thinned(points: Sequence[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Evenly, keeping the first and the last."""
    if len(points) <= POINTS:
        return tuple(points)
    return tuple(points[index * (len(points) - 1) // (POINTS - 1)] for index in range(POINTS))
