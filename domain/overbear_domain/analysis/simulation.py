"""Bots fight it out many times, with no server and no log."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from random import Random

from msgspec.structs import replace

from overbear_domain.analysis.bots import choose, move_in_turn
from overbear_domain.analysis.summary import Result, Summary, Tally
from overbear_domain.dice.notation import Notation
from overbear_domain.dice.sources import Dice, RolledDie, Source
from overbear_domain.dice.throw import roll_hit_points
from overbear_domain.fight.decide.creation import create, initial_state
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.decide.morale import bots_check
from overbear_domain.fight.model.apparent_turn import victor
from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT
from overbear_domain.fight.model.commands import Add, Command, Create, EndTurn, Start
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.fight.model.events import StateChanged
from overbear_domain.fight.model.game import AnyGame, Turn
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import invalid
from overbear_domain.seats import BOT, GM
from overbear_domain.values import Message, Value, parse, plain

LAST_ROUND = 100
"""A fight that nobody has won by the end of this round counts as undecided."""

_PRELUDES_KEPT = 24
"""One for each order in which four sides can go."""

_FELLED = frozenset({"down", "dead", "fallen"})

HitDice = Mapping[str, Notation]
"""By id: those whose hit points are rolled afresh for each fight."""

PlayOut = Iterator[Result | None]
"""Yields None before each command, where it can be paused, and then its result."""


def muster(rules: Rules, combatants: Sequence[Message], options: Message | str | None = None) -> Fight:
    """A fight that is ready to start. Raises `Refused`."""
    creation = Create("simulation", rules.name, options=options, corrections=CORRECTIONS)
    fight = initial_state("simulation", rules, create(rules, creation))
    add = parse({"combatants": plain(list(combatants))}, Add, "The roster")
    return decide(fight, GM, add, Dice(lambda sides, secret: 1)).state()


def simulate(fight: Fight, fights: int, seed: int, hit_dice: HitDice | None = None) -> Summary:
    """Plays on from this moment `fights` times. Raises `Refused`."""
    return summarise(fight, list(play_out(fight, range(fights), seed, hit_dice)), seed)


def summarise(fight: Fight, results: Sequence[Result], seed: int) -> Summary:
    if not results:
        raise invalid("Simulate at least one fight.")
    tally = Tally(fight, seed)
    tally.add(results)
    return tally.summary()


def play_out(fight: Fight, numbers: range, seed: int, hit_dice: HitDice | None = None) -> Iterator[Result]:
    play = play_outs(fight, seed, hit_dice)
    return (next(filter(None, play(number))) for number in numbers)


def check_has_two_sides(fight: Fight) -> None:
    if len(fight.game.manned_sides()) < 2:
        raise invalid("It takes at least two sides to simulate a fight.")


def play_outs(fight: Fight, seed: int, hit_dice: HitDice | None = None) -> Callable[[int], PlayOut]:
    """Gives each play-out by its number.

    Its dice follow from that and the seed, so the work can be split and gives the same.
    """
    fight = _left_to_bots(fight)
    game = fight.game

    preludes: dict[Turn, _Prelude] = {}

    def play(number: int) -> PlayOut:
        random = Random(f"{seed}/{number}")
        rolled = {id: roll_hit_points(dice, random.randint) for id, dice in (hit_dice or {}).items()}
        fresh = [replace(game.combatants[id], hp=hp, max_hp=hp) for id, hp in rolled.items()]
        return _one_fight(replace(fight, game=game.having(*fresh)), Dice(dice_source(random)), preludes)

    return play


def matched_play_outs(fight: Fight, seed: int, opening: Command | None = None) -> Callable[[int], PlayOut]:
    """As `play_outs`, for comparing one moment with another. An `opening` is made before the bots take over.

    Each combatant has dice of his own for each round. So play-outs of the same number stay alike even after
    they have parted, and two moments can be told apart with far fewer.
    """
    fight = _left_to_bots(fight)
    preludes: dict[Turn, _Prelude] = {}

    def play(number: int) -> PlayOut:
        rolled: list[RolledDie] = []

        @cache
        def dice_of(round: int, actor: str | None) -> Dice:
            return Dice(dice_source(Random(f"{seed}/{number}/{round}/{actor}")), rolled=rolled)

        return _one_fight(fight, dice_of(0, None), preludes, dice_of, opening)

    return play


def _left_to_bots(fight: Fight) -> Fight:
    check_has_two_sides(fight)
    game = fight.game.having(*[replace(each, hidden=False) for each in fight.game.combatants.values()])
    membership = Membership(owners=dict.fromkeys(game.combatants, BOT))
    return replace(fight, game=game, membership=membership, public=Sight())


class _Prelude(Value):
    """The moves before the first die, as when the sides close in. From one start they are always the same."""

    start: AnyGame
    end: Fight
    last_round: int


def _one_fight(
    fight: Fight,
    dice: Dice,
    preludes: dict[Turn, _Prelude],
    dice_of: Callable[[int, str | None], Dice] | None = None,
    opening: Command | None = None,
) -> PlayOut:
    everyone = fight.game.combatants
    changes: list[StateChanged] = []
    if opening is not None or fight.game.turn.side is None:
        if dice_of:
            dice = dice_of(fight.game.turn.round, getattr(opening, "actor", None))
        execution = decide(fight, GM, opening or Start(), dice)
        changes += [event for event in execution.events if type(event) is StateChanged]
        fight = execution.state()
    start, rolled_before = fight.game, len(dice.rolled)
    first = last = start.turn.round
    if (prelude := preludes.get(start.turn)) and prelude.start == start:
        fight, last = prelude.end, prelude.last_round
    is_prelude = start.turn in preludes or len(preludes) < _PRELUDES_KEPT

    side, check = victor(fight.game, GM_SIGHT), bots_check(fight.game, everyone)
    next_up: str | None = None
    while not side and (round := fight.game.turn.round) < first + LAST_ROUND:
        yield None
        last = round
        if check or next_up is None:
            command = check or move_in_turn(fight, everyone)
        else:
            actor = fight.game.combatants[next_up]
            command = choose(fight, actor, fight.sight_of_bot(actor.side))
        if dice_of:
            dice = dice_of(round, getattr(command, "actor", None))
        execution = decide(fight, BOT, command, dice) if command else decide(fight, GM, EndTurn(), dice)
        fight, check, next_up = execution.state(), None, execution.waits_for
        for event in execution.events:
            if type(event) is StateChanged:
                changes.append(event)
                # Nothing else can bring about a victory or call for a morale check.
                if OUT_OF_THE_FIGHT.isdisjoint(event.was) != OUT_OF_THE_FIGHT.isdisjoint(event.conditions):
                    side, check = victor(fight.game, GM_SIGHT), bots_check(fight.game, everyone)
        if is_prelude := is_prelude and not changes and len(dice.rolled) == rolled_before:
            preludes[start.turn] = _Prelude(start, fight, last)
    yield Result(side, last - first + 1, *_casualties(changes))


def dice_source(random: Random) -> Source:
    """The faces that `random.randint` would give, at a quarter of its cost."""

    random_bits = random.getrandbits

    def face(sides: int, secret: bool) -> int:
        while (drawn := random_bits(sides.bit_length())) >= sides:
            pass
        return drawn + 1

    return face


def _casualties(changes: list[StateChanged]) -> tuple[frozenset[str], frozenset[str]]:
    """Who went down, and which of those died."""
    felled = [each for each in changes if not _FELLED.isdisjoint(each.conditions)]
    killed = frozenset(each.who for each in felled if "dead" in each.conditions and "dead" not in each.was)
    return killed.union(each.who for each in felled if _FELLED.isdisjoint(each.was)), killed
