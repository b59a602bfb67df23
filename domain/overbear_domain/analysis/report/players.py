"""Each player's dice against what chance expects. It asks how high they fell, and not what for."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Literal

from msgspec import Struct

from overbear_domain.analysis.report.moments import Moment, moments
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.history import history_viewer, past_updates
from overbear_domain.seats import BOT, Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import Value
from overbear_domain.words import counted

FAIR = 10.5
"""What any fair die averages on the scale of a d20."""
FEW_DICE = 20
"""Below this the normal curve is too rough a guide, and nothing is judged."""
FALSE_ALARMS = 0.05
"""The share of fair tables at which anyone at all is called high or low."""

_RAREST = 10_000
_NORMAL = NormalDist()

Kind = Literal["player", "gm", "bot"]
Verdict = Literal["too few", "ordinary", "high", "low"]
Roller = tuple[Kind, str]
_THE_GM: Roller = ("gm", "GM")
_BOTS: Roller = ("bot", "Bots")


class Tally(Struct):
    """One roller's dice as sums, so that the tallies of several fights can be added."""

    kind: Kind
    name: str
    dice: int = 0
    """The server's, undone or not."""
    height: float = 0
    """The sum of their faces, each on the scale of a d20."""
    variance: float = 0
    """Of that sum, on fair dice."""
    undone: int = 0
    undone_height: float = 0
    d20s: int = 0
    twenties: int = 0
    ones: int = 0
    typed: int = 0
    typed_height: float = 0

    def count(self, roll: Roll, *, typed: bool, undone: bool) -> None:
        dice = len(roll.faces)
        height = 20 * (sum(roll.faces) - dice / 2) / roll.sides + dice / 2
        if typed:
            self.typed += dice
            self.typed_height += height
            return
        self.dice += dice
        self.height += height
        self.variance += dice * 400 * (1 - 1 / roll.sides**2) / 12
        if undone:
            self.undone += dice
            self.undone_height += height
        if roll.sides == 20:
            self.d20s += dice
            self.twenties += roll.faces.count(20)
            self.ones += roll.faces.count(1)

    def add(self, other: "Tally") -> None:
        for figure in self.__struct_fields__:
            if figure not in ("kind", "name"):
                setattr(self, figure, getattr(self, figure) + getattr(other, figure))


class PlayerDice(Value):
    kind: Kind
    name: str
    dice: int
    """The server's. Undone ones count, since leaving out those that someone disliked would bend the rest."""
    mean: float | None
    """On the scale of a d20."""
    usual: tuple[float, float] | None
    """Where a fair mean lies, allowing for how many rollers are judged. None for too few dice."""
    verdict: Verdict
    undone: int
    typed: int
    """Physical dice, which are in none of the other figures."""
    words: str


def tallies_of(timeline: Timeline, viewer: Viewer) -> list[Tally]:
    counter = DiceCounter()
    for moment in moments(list(past_updates(timeline.steps(), history_viewer(timeline.fight, viewer)))):
        counter.add(moment)
    return counter.tallies


class DiceCounter:
    """Gives each die to whoever had the combatant who rolled it, whoever sent the move."""

    def __init__(self) -> None:
        self._by_roller: dict[Roller, Tally] = {}

    @property
    def tallies(self) -> list[Tally]:
        return list(self._by_roller.values())

    def add(self, moment: Moment) -> None:
        for line in moment.update.events:
            for roll in line.rolls:
                if roll.faces and roll.sides > 1:
                    roller = _roller(moment, line, roll)
                    tally = self._by_roller.setdefault(roller, Tally(*roller))
                    tally.count(roll, typed=line.typed, undone=moment.undone)


def _roller(moment: Moment, line: StoryLine, roll: Roll) -> Roller:
    """By name, which no two seats share. So a player who lost his seat and took another keeps his row."""
    if line.type == "Rolled" and line.speaker:
        return _THE_GM if line.speaker == "GM" else ("player", line.speaker)
    seat = moment.view["combatants"].get(roll.of[0] if roll.of else line.who, {}).get("seat")
    if seat in moment.view["seats"]:
        return "player", moment.view["seats"][seat]["name"]
    return _BOTS if seat == BOT else _THE_GM


def against_chance(tallies: Iterable[Tally]) -> tuple[PlayerDice, ...]:
    """The players by name, then the GM, then the bots. A roller may have a tally for each of many fights."""
    totals: dict[Roller, Tally] = {}
    for tally in tallies:
        totals.setdefault((tally.kind, tally.name), Tally(tally.kind, tally.name)).add(tally)
    order = sorted(
        totals.values(), key=lambda each: (each.kind == "bot", each.kind == "gm", each.name.casefold())
    )
    judged = sum(each.dice >= FEW_DICE for each in order)
    return tuple(_judge(each, judged) for each in order)


def _judge(tally: Tally, judged: int) -> PlayerDice:
    mean = tally.height / tally.dice if tally.dice else None
    usual = None
    verdict: Verdict = "too few"
    finding = "Too few to judge." if tally.dice else "The server rolled none."
    if mean is not None and tally.dice >= FEW_DICE:
        error = sqrt(tally.variance) / tally.dice
        # Šidák's correction: the more rollers are looked at, the further one must stray to stand out.
        margin = error * _NORMAL.inv_cdf((1 + (1 - FALSE_ALARMS) ** (1 / judged)) / 2)
        usual = round(FAIR - margin, 2), round(FAIR + margin, 2)
        verdict, finding = "ordinary", "Nothing that chance does not explain."
        if abs(mean - FAIR) > margin:
            verdict = "high" if mean > FAIR else "low"
            rarity = 1 - (1 - 2 * _NORMAL.cdf(-abs(mean - FAIR) / error)) ** judged
            finding = f"Unusually {verdict}: with fair dice, someone strays so far {_how_often(rarity)}."
    words = " ".join([finding, *_asides(tally)])
    rounded = None if mean is None else round(mean, 2)
    return PlayerDice(
        tally.kind, tally.name, tally.dice, rounded, usual, verdict, tally.undone, tally.typed, words
    )


def _how_often(chance: float) -> str:
    if chance < 1 / _RAREST:
        return f"at fewer than one such table in {_RAREST:,}"
    return f"at about one such table in {float(f'{1 / chance:.2g}'):,.0f}"


def _asides(tally: Tally) -> Sequence[str]:
    asides = []
    if tally.d20s >= FEW_DICE:
        naturals = f"{counted(tally.twenties, 'twenty', 'twenties')} and {counted(tally.ones, 'one')}"
        asides.append(f"{naturals} on {tally.d20s} d20s, where chance expects {tally.d20s / 20:.1f} of each.")
    if tally.undone:
        undone = counted(tally.undone, "undone die", "undone dice")
        asides.append(f"Counted: {undone}, averaging {tally.undone_height / tally.undone:.1f}.")
    if tally.typed:
        typed = counted(tally.typed, "typed die", "typed dice")
        asides.append(f"Not counted: {typed}, averaging {tally.typed_height / tally.typed:.1f}.")
    return asides
