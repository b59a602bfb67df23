"""A contest of two dice pools, as one value that serves the dice, the odds and the explanation (S6)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from overbear_domain.dice.odds import Distribution, written
from overbear_domain.dice.roll import Modifier, Roll, nonzero, sum_of
from overbear_domain.dice.sources import Dice
from overbear_domain.rulesets.shove.options import Options
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame, linked
from overbear_domain.values import Value

Pool = tuple[Modifier, ...]
"""Every die of a pool, by where it comes from."""

MOST_EFFECT_DICE = 10


class Contest(Value):
    label: str
    options: Options
    attack: Pool
    defence: Pool
    attackers: tuple[str, ...]
    """The actor, and any hidden helper, whose die must not be seen."""
    defenders: tuple[str, ...]
    """The defender, and everyone on whom his pool rests."""

    @property
    def of(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.attackers + self.defenders))

    @property
    def impact(self) -> Distribution:
        return _impact(sum_of(self.attack), sum_of(self.defence), self.options.die, self.options.success)

    @property
    def chance(self) -> Fraction:
        """Of any Impact at all."""
        return 1 - self.impact[0]

    def make(self, dice: Dice) -> tuple[int, tuple[Roll, Roll]]:
        """The Impact, and the rolls: the actor's pool, then the defender's."""
        die, least = self.options.die, self.options.success
        pushing = dice.rolled_for(self.label.lower(), self.attackers[0]).pool(sum_of(self.attack), die)
        holding = dice.rolled_for("defence", self.defenders[0]).pool(sum_of(self.defence), die)
        scored, held = (sum(face >= least for face in faces) for faces in (pushing, holding))
        attack = Roll(
            self.label,
            die,
            pushing,
            self.of,
            self.attack,
            total=scored,
            hit=scored > held,
            chance=written(self.chance),
            note=f"Ruling: each {least} or more is a success. Those beyond the defender's are Impact (S6).",
            success=least,
        )
        defenders = tuple(dict.fromkeys(self.defenders + self.attackers))
        defence = Roll("Defence", die, holding, defenders, self.defence, total=held, success=least)
        return max(0, scored - held), (attack, defence)


def shove_contest(
    game: ShoveGame, actor: ShoveCombatant, target: ShoveCombatant, allies: Sequence[ShoveCombatant]
) -> Contest:
    """S6, S7. The better of Athletics and Melee, Vigor, and a die for each helper."""
    skill = _best(("Athletics", actor.athletics), ("Melee", actor.melee))
    own = nonzero(Modifier(*skill, "S6"), Modifier("Vigor", actor.vigor, "S6"))
    attack = _pool(
        game.options, actor, (*own, *_effects(game, actor), *(_help(actor, ally) for ally in allies))
    )
    attackers = (actor.id, *(ally.id for ally in allies if ally.hidden))
    defence, defenders = _defence(game, target)
    return Contest("Shove", game.options, attack, defence, attackers, defenders)


def strike_contest(game: ShoveGame, actor: ShoveCombatant, target: ShoveCombatant) -> Contest:
    """S14. Melee and Vigor, against the same defence as a shove meets."""
    own = nonzero(
        Modifier("Melee", actor.melee, "S14", ruling=True), Modifier("Vigor", actor.vigor, "S14", ruling=True)
    )
    defence, defenders = _defence(game, target)
    attack = _pool(game.options, actor, own + _effects(game, actor))
    return Contest("Strike", game.options, attack, defence, (actor.id,), defenders)


def _effects(game: ShoveGame, actor: ShoveCombatant) -> Pool:
    """S15. A die for each point to hit."""
    if not actor.effects or "effects_in_pools" not in game.corrections:
        return ()
    terms = nonzero(*(Modifier(effect.name, effect.hit, "S15", ruling=True) for effect in actor.effects))
    beyond = max(0, sum_of(terms) - MOST_EFFECT_DICE)
    return terms + nonzero(
        Modifier(f"Effects add {MOST_EFFECT_DICE} dice at most", -beyond, "S15", ruling=True)
    )


def damage_bonuses(game: ShoveGame, actor: ShoveCombatant) -> tuple[Modifier, ...]:
    """S15. What effects add to a strike that has Impact."""
    if not actor.effects or "effects_in_pools" not in game.corrections:
        return ()
    return nonzero(*(Modifier(effect.name, effect.damage, "S15", ruling=True) for effect in actor.effects))


def strike_damage(impact: int, bonuses: tuple[Modifier, ...]) -> int:
    """S14, S15. A strike with any Impact does at least 1."""
    return max(1, impact + sum_of(bonuses)) if impact else 0


def why_no_help(actor: ShoveCombatant, ally: ShoveCombatant) -> str | None:
    """S7, S11. A helper must be steady and in the shover's zone, and the shover not displaced."""
    if ally.at != actor.at:
        return "from another zone"
    if not ally.steady:
        return "while prone" if ally.prone else "while displaced"
    return f"while {actor.name} is displaced" if actor.displaced else None


def _help(actor: ShoveCombatant, ally: ShoveCombatant) -> Modifier:
    if reason := why_no_help(actor, ally):
        return Modifier(f"{ally.name} cannot help {reason}", 0, "S7", ruling=True)
    return Modifier(f"Help from {ally.name}", 1, "S7", ruling=True)


def _defence(game: ShoveGame, defender: ShoveCombatant) -> tuple[Pool, tuple[str, ...]]:
    """S3, S6. The hidden are counted last, so that the roll is a secret only if one of them changes it."""
    links = sorted(linked(game, defender), key=lambda each: each.hidden)
    allies = (
        [] if defender.displaced else [each for each in links if each.side == defender.side and each.steady]
    )
    wall = [ally for ally in allies if ally.shield][: game.options.shield_wall]
    # That an ally has no shield is a fact of his sheet too.
    rests_on = [defender, *wall, *(ally for ally in allies if not ally.hidden)]

    name, dice = _best(("Athletics", defender.athletics), ("Endurance", defender.endurance))
    skill = Modifier(name, dice, "S6")
    if defender.evasion > dice:
        if defender.prone:
            skill = Modifier(f"{name} (no Evasion while prone)", dice, "S6", ruling=True)
        elif links:
            skill = Modifier(f"{name} (no Evasion while Engaged)", dice, "S6", ruling=True)
            rests_on += [each for each in links[:1] if each.hidden]
        else:
            skill = Modifier("Evasion", defender.evasion, "S6")

    terms = (
        *([skill] if skill.value or skill.ruling else []),
        *nonzero(Modifier("Vigor", defender.vigor, "S6", ruling=True)),
        *(Modifier(f"{ally.name}'s shield", 1, "S3", ruling=True, of=(ally.id,)) for ally in wall),
    )
    ids = tuple(dict.fromkeys(each.id for each in rests_on))
    return _pool(game.options, defender, terms, ids), ids


def _best(*skills: tuple[str, int]) -> tuple[str, int]:
    return max(skills, key=lambda skill: skill[1])


def _pool(options: Options, roller: ShoveCombatant, terms: Pool, of: tuple[str, ...] = ()) -> Pool:
    terms += nonzero(*_hindrances(options, roller))
    if (short := 1 - sum_of(terms)) > 0:
        return (*terms, Modifier("A pool is at least one die", short, "S6", ruling=True, of=of))
    return terms


def _hindrances(options: Options, roller: ShoveCombatant) -> Iterator[Modifier]:
    """S11. Being prone or off balance costs dice."""
    if roller.prone:
        yield Modifier("Prone", -options.prone_dice, "S11", ruling=True)
    if roller.off_balance:
        yield Modifier("Off balance", -options.off_balance_dice, "S11", ruling=True)


@lru_cache(maxsize=512)
def _impact(attack: int, defence: int, die: int, least: int) -> Distribution:
    """Counts the ways in whole numbers, which is far quicker than adding fractions."""
    ways = [0] * (attack + 1)
    holding = _ways_to_score(defence, die, least)
    for scored, pushes in enumerate(_ways_to_score(attack, die, least)):
        for held, holds in enumerate(holding):
            ways[max(0, scored - held)] += pushes * holds
    every_way = die ** (attack + defence)
    return {impact: Fraction(count, every_way) for impact, count in enumerate(ways)}


def _ways_to_score(dice: int, die: int, least: int) -> list[int]:
    good, bad = die - least + 1, least - 1
    return [comb(dice, scored) * good**scored * bad ** (dice - scored) for scored in range(dice + 1)]
