"""Adds a fight up: each combatant's damage, hit points and luck, and how each kind of die fell."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import convert

from overbear_domain.analysis.report.luck import Attempt, Luck, Spread, luck, spread
from overbear_domain.analysis.report.moments import Moment, moments
from overbear_domain.analysis.report.players import DiceCounter, PlayerDice, against_chance
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.result import Declared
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
    """The `seq` and the new figure at each change, since his sheet was opened. Empty if it is closed."""
    luck: Luck
    undone: int
    """His rolls that could fail, and were taken back. `luck` leaves them out."""
    removed: int | None
    """The `seq` at which the GM took him out of the fight."""


class Report(Value):
    name: str
    rules: str
    status: str
    victor: str | None
    seq: int
    round: int
    """The round in which the victor won, and without one the round now."""
    undone: int
    """How many moves were taken back. The damage, the luck and the dice leave them out."""
    undone_rolls: int
    """Those of them in which dice were rolled."""
    sides: tuple[str, ...]
    rounds: tuple[tuple[int, int], ...]
    """The `seq` at which each round began, and its number."""
    combatants: tuple[CombatantReport, ...]
    dice: tuple[Spread, ...]
    players: tuple[PlayerDice, ...]
    declared: Declared | None
    """The GM's result, which `victor` follows."""
    colours: dict[str, str]
    """By side, once the GM has picked any."""


@dataclass(slots=True)
class _CombatantTotals:
    shown: Message
    dealt: int = 0
    taken: int = 0
    hit_points: list[tuple[int, int]] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    undone: int = 0
    removed: int | None = None

    def note(self, seq: int, shown: Message) -> None:
        self.shown = shown
        if "hp" not in shown:
            self.hit_points.clear()
        elif not self.hit_points or self.hit_points[-1][1] != shown["hp"]:
            self.hit_points.append((seq, shown["hp"]))

    def report(self) -> CombatantReport:
        id, name, side = (self.shown[key] for key in ("id", "name", "side"))
        points = _thinned(self.hit_points)
        return CombatantReport(
            id, name, side, self.dealt, self.taken, points, luck(self.attempts), self.undone, self.removed
        )


class _FightTotals:
    def __init__(self) -> None:
        self.everyone: list[_CombatantTotals] = []
        self.rounds: list[tuple[int, int]] = []
        self.won_in = 0
        self.faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.typed: Counter[int] = Counter()
        self._by_id: dict[str | None, _CombatantTotals] = {}
        """The latest to have each id, which a removal frees for someone else."""
        self._view: Message = {"combatants": {}, "round": 0, "victor": None}

    def add(self, moment: Moment) -> None:
        if moment.settled:
            self._note_rounds(moment)
            self._note_combatants(moment)
            self._view = moment.view
        for line in moment.update.events if moment.stands else ():
            self._count_damage(line)
            self._count_rolls(line)
        for line in moment.update.events if moment.undone else ():
            for roll in line.rolls:
                if roll.faces and roll.hit is not None and (roller := self._roller(line, roll)):
                    roller.undone += 1

    def _roller(self, line: StoryLine, roll: Roll) -> _CombatantTotals | None:
        return self._by_id.get(roll.of[0] if roll.of else line.who)

    def _note_rounds(self, moment: Moment) -> None:
        view = moment.view
        if view["round"] > (self.rounds[-1][1] if self.rounds else 0):
            self.rounds.append((moment.update.seq, view["round"]))
        if view["victor"] != self._view["victor"]:
            # The winning blow often ends its turn, so the view that it leads to may be a round on.
            self.won_in = self._view["round"] or view["round"]

    def _note_combatants(self, moment: Moment) -> None:
        seq, before, now = moment.update.seq, self._view["combatants"], moment.view["combatants"]
        if now is before:
            return
        told = {line.type for line in moment.update.events}
        for id in before.keys() - now.keys():
            if "Removed" in told:
                self._by_id[id].removed = seq
            else:  # He has dropped out of sight, and his sheet with him.
                self._by_id[id].hit_points.clear()
        for id, shown in now.items():
            if shown is before.get(id):
                continue
            totals = self._by_id.get(id)
            if totals is None or (id not in before and _is_a_newcomer(totals, told)):
                self.everyone.append(totals := _CombatantTotals(shown))
                self._by_id[id] = totals
            totals.removed = None
            totals.note(seq, shown)

    def _count_damage(self, line: StoryLine) -> None:
        if line.type == "Wounded" and line.amount:
            if victim := self._by_id.get(line.who):
                victim.taken += line.amount
            if dealer := self._by_id.get(line.by):
                dealer.dealt += line.amount

    def _count_rolls(self, line: StoryLine) -> None:
        for roll in line.rolls:
            if not roll.faces:
                continue
            if line.typed:
                self.typed[roll.sides] += len(roll.faces)
            else:
                self.faces[roll.sides].update(roll.faces)
            if roll.hit is not None and (roller := self._roller(line, roll)):
                roller.attempts.append(Attempt(roll, line.opposing_pool(roll)))


def _is_a_newcomer(last_with_his_id: _CombatantTotals, told: set[str]) -> bool:
    """Anyone else has come out of hiding, or been brought back."""
    return "Added" in told or (last_with_his_id.removed is not None and "Edited" in told)


def report(timeline: Timeline, viewer: Viewer) -> Report:
    return report_on(list(past_updates(timeline.steps(), history_viewer(timeline.fight, viewer))))


def report_on(updates: Sequence[Update]) -> Report:
    totals, undone, undone_rolls = _FightTotals(), 0, 0
    players = DiceCounter()
    view: Message = {}
    for moment in moments(updates):
        undone += moment.undone
        undone_rolls += moment.undone and any(
            roll.faces for line in moment.update.events for roll in line.rolls
        )
        totals.add(moment)
        players.add(moment)
        view = moment.view
    combatants = tuple(each.report() for each in totals.everyone)
    kinds = sorted(totals.faces.keys() | totals.typed.keys(), reverse=True)
    return Report(
        name=view["name"],
        rules=view["rules"],
        status=view["status"],
        victor=view["victor"],
        seq=len(updates),
        declared=convert(view["declared"], Declared) if "declared" in view else None,
        colours=view.get("colours", {}),
        round=view["round"] if view["victor"] is None else totals.won_in,
        undone=undone,
        undone_rolls=undone_rolls,
        sides=tuple(dict.fromkeys([*view["sides"], *(each.side for each in combatants)])),
        rounds=_thinned(totals.rounds),
        combatants=combatants,
        dice=tuple(spread(sides, totals.faces[sides], totals.typed[sides]) for sides in kinds),
        players=against_chance(players.tallies),
    )


def _thinned(points: Sequence[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Evenly, keeping the first and the last."""
    if len(points) <= POINTS:
        return tuple(points)
    return tuple(points[index * (len(points) - 1) // (POINTS - 1)] for index in range(POINTS))
