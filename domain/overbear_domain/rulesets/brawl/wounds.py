"""Real and temporary damage, and getting over it (B8, B9)."""

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.events import Wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.brawl.events import Bruised, Recovered
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame

_POINTS_TO_A_REAL_ONE = 4


def wound(target: Brawler, actor: Brawler, damage: tuple[Roll, ...]) -> Wounded:
    """All of it real, unless `Bruised` follows."""
    assert damage[0].total is not None
    return wounded(target, damage[0].total, actor.id, damage)


def bruise(target: Brawler, actor: Brawler, damage: tuple[Roll, ...]) -> Events:
    """B8. Every fourth point is real, counted across all the blows that he has taken."""
    yield (loss := wound(target, actor, damage))
    real, tally = divmod(target.tally + loss.amount, _POINTS_TO_A_REAL_ONE)
    # Hit points have a floor, and what never came off cannot come back.
    temporary = max(target.hp - loss.hp - real, 0)
    yield Bruised(target.id, temporary, target.temporary + temporary, tally)


def recover(game: BrawlGame, round: int) -> list[Recovered]:
    """B9. The down recover; the dead do not."""
    return [
        Recovered(each.id, each.hp + 1, each.temporary - 1)
        for each in game.combatants.values()
        if each.temporary and each.hit_in_round != round and not each.is_dead(game.options, each.temporary)
    ]


def fatal_hp(game: BrawlGame, combatant: Brawler) -> int:
    """C9. The hit points at which real damage kills him, given what he has lost that is temporary."""
    return combatant.fatal_hp(game.options) - combatant.temporary
