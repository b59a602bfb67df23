"""The least Impact that drives a shove's target into a drop or a fire, or puts him down (S9, S10, S16)."""

from collections.abc import Iterator
from typing import Literal

from overbear_domain.rulesets.shove.options import Options
from overbear_domain.rulesets.shove.scene import Scene
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.terrain import FIRE_DAMAGE, hazard_in
from overbear_domain.rulesets.shove.zones import along_lane, along_rank

Fate = Literal["drop", "fire", "down"]

MOST_PUSHES = 8
"""How many zones a target's way is followed for. The search grows with the cube of it."""


def hazards_behind(game: ShoveGame, target: ShoveCombatant) -> Iterator[tuple[str, int]]:
    """Each drop or fire next to the target, and its cost. A shove leaves him one link, to the actor (S8)."""
    for zone, cost in _pushes(game.options, target.at, 1, by_the_actor=True) if game.board.terrain else ():
        if hazard_in(game, zone):
            yield zone, cost


def least_costs(scene: Scene, actor: ShoveCombatant, target: ShoveCombatant) -> dict[Fate, int]:
    """For each fate that can be reached, push by push."""
    options, terrain = scene.game.options, scene.game.board.terrain
    found: list[tuple[int, Fate]] = [(options.damage_cost, "down")] if target.hp == 1 else []
    # The cost of having him in a zone with so many hit points, after as many pushes as have been tried.
    costs = {(target.at, target.hp): 0}
    for pushes in range(MOST_PUSHES if terrain else 0):
        earlier, costs = costs, {}
        for (zone, hp), spent in earlier.items():
            links = _collisions(scene, zone, actor, target) if pushes else 1
            for to, price in _pushes(options, zone, links, by_the_actor=zone == target.at):
                ground, cost = terrain.get(to), spent + price
                left = hp - FIRE_DAMAGE if ground == "fire" else hp
                if ground == "drop" or ground == "fire":
                    found.append((cost, ground))
                if ground == "fire" and left <= 1:
                    found.append((cost + options.damage_cost if left == 1 else cost, "down"))
                if ground not in ("wall", "drop") and left > 0:
                    costs[to, left] = min(cost, costs.get((to, left), cost))
    least: dict[Fate, int] = {}
    for cost, fate in sorted(found):
        least.setdefault(fate, cost)
    return least


def _collisions(scene: Scene, zone: str, actor: ShoveCombatant, target: ShoveCombatant) -> int:
    """S10. The links that he gains when pushed there. By then the actor is in the zone where he began."""
    bystanders = len(scene.crowd(zone)) - (actor.at == zone) - (target.at == zone)
    return bystanders + (zone == target.at)


def _pushes(options: Options, zone: str, links: int, by_the_actor: bool) -> Iterator[tuple[str, int]]:
    """Each next zone, at its cheapest: one `reach` or `split`, or a `move` once his links are ended."""
    by_moving = min(options.move_cost, links * options.break_cost) + options.move_cost
    for to in along_lane(options, zone):
        yield to, min(by_moving, options.reach_cost) if by_the_actor else by_moving
    for to in along_rank(options, zone):
        yield to, min(by_moving, options.split_cost) if links else by_moving
