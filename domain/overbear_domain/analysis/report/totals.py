"""Adds a fight up: each combatant's damage, hit points and luck, and how each kind of die fell."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from overbear_domain.analysis.report.luck import Luck, Spread, luck, spread
from overbear_domain.analysis.report.moments import Moment, moments
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.history import history_viewer, past_updates
from overbear_domain.fight.projection.updates import Update
from overbear_domain.seats import Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, Value

POINTS = 400
"""The most points in one line of a chart."""


class CombatantReport(Value):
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
    combatants: tuple[CombatantReport, ...]
    dice: tuple[Spread, ...]


@dataclass(slots=True)
class _CombatantTotals:
    shown: Message
    dealt: int = 0
    taken: int = 0
    hit_points: list[tuple[int, int]] = field(default_factory=list)
    attempts: list[tuple[bool, float | None]] = field(default_factory=list)
    dice: list[tuple[int, int]] = field(default_factory=list)

    def report(self) -> CombatantReport:
        id, name, side = (self.shown[key] for key in ("id", "name", "side"))
        points = _thinned(self.hit_points)
        return CombatantReport(id, name, side, self.dealt, self.taken, points, luck(self.attempts, self.dice))


class _FightTotals:
    def __init__(self) -> None:
        self.combatants: dict[str | None, _CombatantTotals] = {}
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
                    self._note_view(seq, id, shown)
        for line in moment.update.events:
            self._count_damage(line)
            self._count_rolls(line)

    def _note_view(self, seq: int, id: str, shown: Message) -> None:
        totals = self.combatants.setdefault(id, _CombatantTotals(shown))
        totals.shown = shown
        if "hp" in shown and (not totals.hit_points or totals.hit_points[-1][1] != shown["hp"]):
            totals.hit_points.append((seq, shown["hp"]))

    def _count_damage(self, line: StoryLine) -> None:
        if line.type == "Wounded" and line.amount:
            if victim := self.combatants.get(line.who):
                victim.taken += line.amount
            if dealer := self.combatants.get(line.by):
                dealer.dealt += line.amount

    def _count_rolls(self, line: StoryLine) -> None:
        for roll in line.rolls:
            if not roll.faces:
                continue
            if line.typed:
                self.typed[roll.sides] += len(roll.faces)
            else:
                self.faces[roll.sides].update(roll.faces)
            roller = self.combatants.get(roll.of[0] if roll.of else line.who)
            if roller and roll.hit is not None:
                roller.attempts.append((roll.hit, float(Fraction(roll.chance)) if roll.chance else None))
                roller.dice += [(roll.sides, face) for face in roll.faces]


def report(timeline: Timeline, viewer: Viewer) -> Report:
    return report_on(list(past_updates(timeline.steps(), history_viewer(timeline.fight, viewer))))


def report_on(updates: Sequence[Update]) -> Report:
    totals, undone = _FightTotals(), 0
    view: Message = {"combatants": {}}
    for moment in moments(updates):
        undone += moment.undone
        if moment.stands:
            totals.add(moment, view["combatants"])
        view = moment.view
    combatants = tuple(each.report() for each in totals.combatants.values())
    kinds = sorted(totals.faces.keys() | totals.typed.keys(), reverse=True)
    return Report(
        name=view["name"],
        rules=view["rules"],
        status=view["status"],
        victor=view["victor"],
        seq=len(updates),
        round=view["round"],
        undone=undone,
        sides=tuple(dict.fromkeys([*view["sides"], *(each.side for each in combatants)])),
        rounds=_thinned(totals.rounds),
        combatants=combatants,
        dice=tuple(spread(sides, totals.faces[sides], totals.typed[sides]) for sides in kinds),
    )


def _thinned(points: Sequence[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Evenly, keeping the first and the last."""
    if len(points) <= POINTS:
        return tuple(points)
    return tuple(points[index * (len(points) - 1) // (POINTS - 1)] for index in range(POINTS))
