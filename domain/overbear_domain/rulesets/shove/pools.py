"""A contest of two dice pools, as one value that serves the dice, the odds and the explanation (S6)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from operator import attrgetter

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
        return impact_of(sum_of(self.attack), sum_of(self.defence), self.options.die, self.options.success)

    @property
    def chance(self) -> Fraction:
        """Of any Impact at all."""
        return _chance(sum_of(self.attack), sum_of(self.defence), self.options.die, self.options.success)

    def make(self, dice: Dice) -> tuple[int, tuple[Roll, Roll]]:
        """The Impact, and the rolls: the actor's pool, then the defender's."""
        die, least = self.options.die, self.options.success
        attacking, defending = sum_of(self.attack), sum_of(self.defence)
        pushing = dice.rolled_for(self.label.lower(), self.attackers[0]).pool(attacking, die)
        holding = dice.rolled_for("defence", self.defenders[0]).pool(defending, die)
        scored, held = _successes(pushing, least), _successes(holding, least)
        attack = Roll(
            self.label,
            die,
            pushing,
            self.of,
            self.attack,
            total=scored,
            hit=scored > held,
            chance=written(_chance(attacking, defending, die, least)),
            note=f"Ruling: each {least} or more is a success. Those beyond the defender's are Impact (S6).",
            success=least,
        )
        defenders = tuple(dict.fromkeys(self.defenders + self.attackers))
        defence = Roll("Defence", die, holding, defenders, self.defence, total=held, success=least)
        return max(0, scored - held), (attack, defence)


def shove_contest(
    game: ShoveGame, actor: ShoveCombatant, target: ShoveCombatant, allies: Sequence[ShoveCombatant]
) -> Contest:
    attackers = (actor.id, *[ally.id for ally in allies if ally.hidden])
    defence, defenders = defence_pool(game, target)
    return Contest("Shove", game.options, shove_pool(game, actor, allies), defence, attackers, defenders)


def strike_contest(game: ShoveGame, actor: ShoveCombatant, target: ShoveCombatant) -> Contest:
    """S14. It meets the same defence as a shove."""
    defence, defenders = defence_pool(game, target)
    return Contest("Strike", game.options, strike_pool(game, actor), defence, (actor.id,), defenders)


def shove_pool(game: ShoveGame, actor: ShoveCombatant, allies: Sequence[ShoveCombatant]) -> Pool:
    """S6, S7. The better of Athletics and Melee, Vigor, and a die for each helper."""
    terms = _shoving(actor.athletics, actor.melee, actor.vigor) + _effects(game, actor)
    for ally in allies:
        terms += (_help(actor, ally),)
    return _pool(game.options, actor, terms)


@lru_cache(maxsize=1024)
def _shoving(athletics: int, melee: int, vigor: int) -> Pool:
    skill = _best(("Athletics", athletics), ("Melee", melee))
    return nonzero(Modifier(*skill, "S6"), Modifier("Vigor", vigor, "S6"))


def strike_pool(game: ShoveGame, actor: ShoveCombatant) -> Pool:
    """S14. Melee and Vigor."""
    return _pool(game.options, actor, _striking(actor.melee, actor.vigor) + _effects(game, actor))


@lru_cache(maxsize=1024)
def _striking(melee: int, vigor: int) -> Pool:
    return nonzero(Modifier("Melee", melee, "S14", ruling=True), Modifier("Vigor", vigor, "S14", ruling=True))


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


def defence_pool(game: ShoveGame, defender: ShoveCombatant) -> tuple[Pool, tuple[str, ...]]:
    """S3, S6. With everyone on whom it rests, the defender first."""
    hampered = "prone" if defender.prone else "Engaged" if defender.engaged else None
    terms = _holding(defender.athletics, defender.endurance, defender.evasion, defender.vigor, hampered)
    rests_on = [defender.id]
    if defender.engaged:
        links = map(game.combatants.__getitem__, defender.engaged)
        allies = [each for each in links if each.side == defender.side and each.steady]
        if allies and not defender.displaced:
            shields, bearers = _shield_wall(game.options, allies)
            terms += shields
            rests_on += bearers
        if defender.athletics < defender.evasion > defender.endurance and not defender.prone:
            # With nobody in view to be Engaged with, the loss of Evasion would give the hidden away.
            first = defender.engaged[0]
            if first not in rests_on and all(each.hidden for each in linked(game, defender)):
                rests_on.append(first)
    ids = tuple(rests_on)
    return _pool(game.options, defender, terms, ids), ids


def _shield_wall(options: Options, allies: list[ShoveCombatant]) -> tuple[Pool, list[str]]:
    """S3. Its dice, and whose sheets they rest on: that an ally has no shield is a fact of his sheet too.

    The hidden are counted last, so that the roll is a secret only if one of them changes it.
    """
    bearers = sorted([ally for ally in allies if ally.shield], key=attrgetter("hidden"))
    wall = bearers[: options.shield_wall]
    dice = tuple([Modifier(f"{ally.name}'s shield", 1, "S3", ruling=True, of=(ally.id,)) for ally in wall])
    ids = [ally.id for ally in wall]
    return dice, ids + [ally.id for ally in allies if not ally.hidden and ally.id not in ids]


@lru_cache(maxsize=1024)
def _holding(athletics: int, endurance: int, evasion: int, vigor: int, hampered: str | None) -> Pool:
    """S6. His best skill, and Vigor. `hampered` says what keeps him from evading."""
    name, dice = _best(("Athletics", athletics), ("Endurance", endurance))
    if evasion <= dice:
        skill = nonzero(Modifier(name, dice, "S6"))
    elif hampered:
        skill = (Modifier(f"{name} (no Evasion while {hampered})", dice, "S6", ruling=True),)
    else:
        skill = (Modifier("Evasion", evasion, "S6"),)
    return skill + nonzero(Modifier("Vigor", vigor, "S6", ruling=True))


def _best(*skills: tuple[str, int]) -> tuple[str, int]:
    return max(skills, key=lambda skill: skill[1])


def _pool(options: Options, roller: ShoveCombatant, terms: Pool, of: tuple[str, ...] = ()) -> Pool:
    if roller.prone or roller.off_balance:
        terms += _hindrances(options, roller)
    if (short := 1 - sum_of(terms)) > 0:
        return (*terms, Modifier("A pool is at least one die", short, "S6", ruling=True, of=of))
    return terms


def _hindrances(options: Options, roller: ShoveCombatant) -> Pool:
    """S11. Being prone or off balance costs dice."""
    return nonzero(
        Modifier("Prone", -options.prone_dice * roller.prone, "S11", ruling=True),
        Modifier("Off balance", -options.off_balance_dice * roller.off_balance, "S11", ruling=True),
    )


def _successes(faces: tuple[int, ...], least: int) -> int:
    return len([face for face in faces if face >= least])


@lru_cache(maxsize=512)
def _chance(attack: int, defence: int, die: int, least: int) -> Fraction:
    return 1 - impact_of(attack, defence, die, least)[0]


@lru_cache(maxsize=512)
def impact_of(attack: int, defence: int, die: int, least: int) -> Distribution:
    """Of so many dice against so many. The ways are counted in whole numbers, far quicker than fractions."""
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
