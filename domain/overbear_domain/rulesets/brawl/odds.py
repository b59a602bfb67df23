"""The exact odds of each command, from the same values that its roll uses."""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.odds import Distribution, FaceNeeded, Odds, Outcomes, certain, mixed
from overbear_domain.dice.sums import sums
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.rolls import Damage, ToHit, with_gms_say
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.blows import KNOCK_OUT_DIE, hold_would_take
from overbear_domain.rulesets.brawl.contests import Break, bind_roll, strength_roll
from overbear_domain.rulesets.brawl.options import BlowRow, Options
from overbear_domain.rulesets.brawl.powers import use_odds
from overbear_domain.rulesets.brawl.state import (
    Brawler,
    BrawlGame,
    members_on,
    still_coming,
    victim_of,
)
from overbear_domain.rulesets.brawl.strokes import stroke_of


def odds(game: BrawlGame, command: c.BrawlAction, sight: Sight) -> Odds | None:
    options, combatants, actor = game.options, game.combatants, game.combatants[command.actor]
    match command:
        case c.Attack():
            return stroke_of(game, command).odds("Attack")
        case c.Punch():
            return _punch(options, actor, combatants[command.target], command.modifier)
        case c.Wrestle():
            return _wrestle(options, actor, combatants[command.target], command.modifier)
        case c.Overbear():
            attackers = [actor, *[combatants[id] for id in command.allies]]
            return _pile(options, attackers, combatants[command.target], command.modifier)
        case c.Swipe():
            if command.target is not None:
                return stroke_of(game, command).odds("Swipe")
            assert game.board.rush
            return _pile(options, still_coming(game, game.board.rush), actor, game.board.rush.modifier)
        case c.BreakFree():
            return _break(Break(actor, members_on(game, actor)))
        case c.Press():
            victim = victim_of(game, actor)
            return _pile(options, members_on(game, victim), victim, command.modifier)
        case c.Bind():
            roll = bind_roll(actor)
            dex, die = roll.figure, FaceNeeded(roll.sides, roll.figure.value, under=True)
            return Odds("Bind, at or under DEX", roll.chance, roll.of, (), dex.value, (dex,), die=die)
        case c.Use():
            return use_odds(game, command)
        case c.JoinPile() | c.Release() | c.Untie():
            return None
        case _:
            assert_never(command)


def _pile(options: Options, attackers: Sequence[Brawler], victim: Brawler, modifier: int) -> Odds | None:
    return with_gms_say(rolls.pile_roll(options, attackers, victim), modifier).odds() if attackers else None


def _dealt(chance: Fraction, damage: Damage) -> tuple[str, Distribution]:
    return "Damage", mixed((1 - chance, certain(0)), (chance, damage.distribution()))


def _rows_hit(options: Options, actor: Brawler, to_hit: ToHit) -> list[BlowRow]:
    """One for each face of the d20 that hits."""
    return [rolls.row_for(options, actor, to_hit, face) for face in range(to_hit.lowest_hit, 21)]


def _punch(options: Options, actor: Brawler, target: Brawler, modifier: int) -> Odds:
    def outcomes(rows: Sequence[BlowRow]) -> Outcomes:
        knock_out = Fraction(sum(row.knock_out for row in rows), 20 * 100)
        turns = mixed((1 - knock_out, certain(0)), (knock_out, sums(Notation.of(1, KNOCK_OUT_DIE))))
        damage = _dealt(Fraction(len(rows), 20), rolls.punch_damage(options, actor))
        return [damage, ("Turns lost to a knock-out", turns)]

    if actor.holding:
        rows = [options.blow(face) for face in range(1, 21)]
        return Odds("Punch", Fraction(1), (actor.id,), outcomes=lambda: outcomes(rows))
    to_hit = with_gms_say(rolls.punch_roll(options, actor, target), modifier)
    return to_hit.odds(lambda: outcomes(_rows_hit(options, actor, to_hit)))


def _wrestle(options: Options, actor: Brawler, target: Brawler, modifier: int) -> Odds:
    to_hit = with_gms_say(rolls.wrestle_roll(options, actor, target), modifier)

    def outcomes() -> Outcomes:
        holds = sum(row.hold for row in _rows_hit(options, actor, to_hit))
        hold = Fraction(holds * hold_would_take(options, actor, target), 20)
        damage = _dealt(to_hit.chance, rolls.wrestle_damage(options, actor))
        return [damage, ("Holds taken", mixed((1 - hold, certain(0)), (hold, certain(1))))]

    return to_hit.odds(outcomes)


def _break(contest: Break) -> Odds:
    def outcomes() -> Outcomes:
        return [("Points by which he breaks; 0 fails", contest.margins)]

    strength = strength_roll(contest.victim).figure
    return Odds("Break, under STR", contest.chance, contest.of, (), strength.value, (strength,), outcomes)
