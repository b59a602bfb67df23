"""Bots fight it out many times, with no server and no log."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from statistics import mean, median

from msgspec.structs import replace

from overbear_domain.analysis.bots import next_move
from overbear_domain.dice.notation import Notation
from overbear_domain.dice.sources import Dice
from overbear_domain.dice.throw import roll_hit_points
from overbear_domain.fight.decide.creation import create, initial_state
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.model.apparent_turn import victor
from overbear_domain.fight.model.commands import Add, Command, Create, EndTurn, Start
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import invalid
from overbear_domain.seats import BOT, GM
from overbear_domain.values import Message, Value, parse, plain

LAST_ROUND = 100
"""A fight that nobody has won by the end of this round counts as undecided."""

_Z_95 = 1.959964

HitDice = Mapping[str, Notation]
"""By id: those whose hit points are rolled afresh for each fight."""


class Result(Value):
    victor: str | None
    rounds: int


class Wins(Value):
    wins: int
    share: float
    low: float
    high: float
    """Wilson's 95% interval for the share."""


class Rounds(Value):
    mean: float
    median: float
    least: int
    most: int


class Summary(Value):
    rules: str
    fights: int
    seed: int
    sides: dict[str, Wins]
    undecided: int
    rounds: Rounds


def muster(rules: Rules, combatants: Sequence[Message], options: Message | str | None = None) -> Fight:
    """A fight that is ready to start. Raises `Refused`."""
    creation = Create("simulation", rules.name, options=options, corrections=CORRECTIONS)
    fight = initial_state("simulation", rules, create(rules, creation))
    add = parse({"combatants": plain(list(combatants))}, Add, "The roster")
    return decide(fight, GM, add, Dice(lambda sides, secret: 1)).state()


def simulate(
    fight: Fight,
    fights: int,
    seed: int,
    progress: Callable[[int], object] | None = None,
    hit_dice: HitDice | None = None,
) -> Summary:
    """Plays on from this moment `fights` times. `progress` hears how many are done. Raises `Refused`."""
    results = []
    for result in play_out(fight, range(fights), seed, hit_dice):
        results.append(result)
        if progress:
            progress(len(results))
    return summarise(fight, results, seed)


def play_out(fight: Fight, numbers: range, seed: int, hit_dice: HitDice | None = None) -> Iterator[Result]:
    """Each fight's dice follow from the seed and its number, so the work can be split and gives the same."""
    if len(fight.game.manned_sides()) < 2:
        raise invalid("It takes at least two sides to simulate a fight.")
    game = fight.game.having(*[replace(each, hidden=False) for each in fight.game.combatants.values()])
    fight = replace(
        fight, game=game, membership=Membership(owners=dict.fromkeys(game.combatants, BOT)), public=Sight()
    )
    for number in numbers:
        random = Random(f"{seed}/{number}")
        rolled = {id: roll_hit_points(dice, random.randint) for id, dice in (hit_dice or {}).items()}
        fresh = [replace(game.combatants[id], hp=hp, max_hp=hp) for id, hp in rolled.items()]
        yield _one_fight(replace(fight, game=game.having(*fresh)), random)


def _one_fight(fight: Fight, random: Random) -> Result:
    def after(fight: Fight, seat: str, command: Command) -> Fight:
        return decide(fight, seat, command, Dice(lambda sides, secret: random.randint(1, sides))).state()

    if fight.game.turn.side is None:
        fight = after(fight, GM, Start())
    first = last = fight.game.turn.round
    while not (side := victor(fight.game, GM_SIGHT)) and fight.game.turn.round < first + LAST_ROUND:
        last = fight.game.turn.round
        command = next_move(fight, fight.game.combatants)
        fight = after(fight, BOT, command) if command else after(fight, GM, EndTurn())
    return Result(side, last - first + 1)


def summarise(fight: Fight, results: Sequence[Result], seed: int) -> Summary:
    if not results:
        raise invalid("Simulate at least one fight.")
    won, rounds = Counter(each.victor for each in results), [each.rounds for each in results]
    sides = {side: _wins(won[side], len(results)) for side in fight.game.manned_sides()}
    spread = Rounds(round(mean(rounds), 2), median(rounds), min(rounds), max(rounds))
    return Summary(fight.rules.name, len(results), seed, sides, won[None], spread)


def _wins(wins: int, fights: int) -> Wins:
    share, pull = wins / fights, _Z_95**2 / fights
    centre = (share + pull / 2) / (1 + pull)
    margin = _Z_95 * sqrt(share * (1 - share) / fights + pull / (4 * fights)) / (1 + pull)
    return Wins(wins, round(share, 4), round(max(centre - margin, 0), 4), round(min(centre + margin, 1), 4))
