"""Whether a bot strikes or shoves, whom, and with whose help."""

from functools import lru_cache
from math import inf
from operator import attrgetter

from overbear_domain.dice.roll import sum_of
from overbear_domain.fight.model.ruleset import LegalMoves
from overbear_domain.rulesets.shove.bot.outlook import A_DIE, FINISHING, foes_in, hazard_worth, is_burning
from overbear_domain.rulesets.shove.choices import able_to_help
from overbear_domain.rulesets.shove.commands import Shove, Strike
from overbear_domain.rulesets.shove.hazard_costs import hazards_behind
from overbear_domain.rulesets.shove.pools import defence_pool, impact_of, shove_pool, strike_pool
from overbear_domain.rulesets.shove.scene import Scene
from overbear_domain.rulesets.shove.state import ShoveCombatant
from overbear_domain.rulesets.shove.zones import adjacent
from overbear_domain.values import Value

_SHOVE_POINTS = (0.0, 1.0, 2.2, 2.6, 2.9)
"""By Impact: the one point of damage, then a foe knocked prone, then lesser upsets."""

_TARGETS_WEIGHED = 4
_HIT_POINTS = attrgetter("hp")


class _Mark(Value):
    """All that decides what a pool of dice is worth against one foe."""

    die: int
    success: int
    defence: int
    """In dice."""
    shields: int
    """How many of those come from the shields that are linked to him."""
    hp: int
    prone: bool
    hazard_worth: float
    hazard_cost: int
    """The Impact that drives him into the worst hazard next to him."""


class _Team:
    """Those who might shove with the actor. Their pools are counted once, and only if they are weighed."""

    def __init__(self, scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> None:
        self._game, self._actor = scene.game, actor
        able, most = able_to_help(scene, actor), scene.game.options.helpers
        offering, willing = [], []
        for ally in able:
            if ally.supports == actor.id:
                offering.append(ally)
            # Calling on a hidden ally would show the table that someone is there.
            elif (actor.hidden or not ally.hidden) and not ally.routed and legal.may_enlist(ally):
                willing.append(ally)
        if len(willing) > 1:
            willing.sort(key=lambda ally: ally.melee + ally.vigor)
        self._helpers = (offering + willing)[:most]
        self._offering = min(len(offering), most)
        self._dice = sum_of(shove_pool(scene.game, actor, offering[:most]))
        self._further: dict[int, tuple[int, int]] = {}

    def best_shove(self, mark: _Mark) -> tuple[float, int]:
        """Its worth, and how many help. An ally joins in if his die adds more than his own blow would."""
        best, forgone = _shove_worth(self._dice, mark), 0.0
        for helping in range(self._offering, len(self._helpers)):
            together, alone = self._further.get(helping) or self._count_next(helping)
            forgone += _strike_worth(alone, mark)
            if (worth := _shove_worth(together, mark) - forgone) <= best:
                return best, helping
            best = worth
        return best, len(self._helpers)

    def first(self, count: int) -> tuple[str, ...]:
        return tuple([ally.id for ally in self._helpers[:count]])

    def _count_next(self, helping: int) -> tuple[int, int]:
        """The dice of the shove with one more helper, and those of his own strike."""
        together = shove_pool(self._game, self._actor, self._helpers[: helping + 1])
        self._further[helping] = sum_of(together), sum_of(strike_pool(self._game, self._helpers[helping]))
        return self._further[helping]


def best_attack(
    scene: Scene, actor: ShoveCombatant, at_hand: list[ShoveCombatant], legal: LegalMoves
) -> Shove | Strike | None:
    """On one of the weakest few of the foes in his zone, or within his reach."""
    if not (foes := at_hand + _in_reach(scene, actor) if actor.reach_shove else at_hand):
        return None
    team, own_dice = _Team(scene, actor, legal), sum_of(strike_pool(scene.game, actor))
    best: Shove | Strike | None = None
    most = -inf
    for foe in sorted(foes, key=_HIT_POINTS)[:_TARGETS_WEIGHED]:
        mark = _mark(scene, foe)
        if foe.at == actor.at and (worth := _strike_worth(own_dice, mark)) > most:
            best, most = Strike(actor.id, foe.id), worth
        worth, helping = team.best_shove(mark)
        if worth > most:
            best, most = Shove(actor.id, foe.id, team.first(helping)), worth
    return best


def _in_reach(scene: Scene, actor: ShoveCombatant) -> list[ShoveCombatant]:
    """Not those in a fire, since he would step in."""
    zones = [zone for zone in adjacent(scene.game.options, actor.at) if not is_burning(scene, zone)]
    return [foe for zone in zones for foe in foes_in(scene, zone, actor)]


def _mark(scene: Scene, foe: ShoveCombatant) -> _Mark:
    game = scene.game
    pool, rests_on = defence_pool(game, foe)
    shields = sum([term.rule == "S3" for term in pool]) if len(rests_on) > 1 else 0
    gain, cost = 0.0, 0
    if game.board.terrain:
        hazards = [(hazard_worth(scene, foe, zone), cost) for zone, cost in hazards_behind(game, foe)]
        gain, cost = max(hazards, default=(gain, cost))
    return _Mark(game.options.die, game.options.success, sum_of(pool), shields, foe.hp, foe.prone, gain, cost)


@lru_cache(maxsize=4096)
def _strike_worth(dice: int, mark: _Mark) -> float:
    return sum(
        chance * (damage if damage < mark.hp else mark.hp + FINISHING)
        for damage, chance in _spread(dice, mark)
    )


@lru_cache(maxsize=4096)
def _shove_worth(dice: int, mark: _Mark) -> float:
    spread, most = _spread(dice, mark), 1 if mark.prone else len(_SHOVE_POINTS) - 1
    # Whatever the roll, the shields that were linked to the target stop guarding him (S8).
    worth = 2 * A_DIE * mark.shields
    worth += mark.hazard_worth * sum(chance for impact, chance in spread if impact >= mark.hazard_cost)
    return worth + sum(chance * _SHOVE_POINTS[min(impact, most)] for impact, chance in spread)


def _spread(dice: int, mark: _Mark) -> list[tuple[int, float]]:
    """Each Impact that so many dice may win, with its chance."""
    exact = impact_of(dice, mark.defence, mark.die, mark.success)
    return [(impact, float(chance)) for impact, chance in exact.items()]
