"""What a combatant on the hex map can do now."""

from collections.abc import Iterator, Sequence

from overbear_domain.fight.model.ruleset import Move
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.hex.commands import Attack, Overbear, Walk
from overbear_domain.rulesets.hex.map import direction, neighbours
from overbear_domain.rulesets.hex.melee import has_whole_turn, heavy_enough, why_no_attack
from overbear_domain.rulesets.hex.movement import reach
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, being_overborne, filled, free_hex_behind
from overbear_domain.rulesets.hex.verbs import walk_warning


def choices(game: HexGame, combatants: Sequence[HexCombatant], sight: Sight) -> dict[str, tuple[str, ...]]:
    found = {}
    taken: dict[str, HexCombatant] = {}
    for combatant in combatants:
        if combatant.at and (combatant.ap or combatant.attacks_made or combatant.overbears_left):
            taken = taken or filled(game, sight)
            found[combatant.id] = _verbs(game, combatant, game.board.floor_around(combatant.at), taken, sight)
    return found


def _verbs(
    game: HexGame,
    combatant: HexCombatant,
    around: frozenset[str],
    taken: dict[str, HexCombatant],
    sight: Sight,
) -> tuple[str, ...]:
    verbs: tuple[str, ...] = ()
    occupied = taken.keys() & around
    for hex in occupied:
        if _may_overbear(game, combatant, taken[hex], sight):
            verbs = ("overbear",)
            break
    if occupied and not why_no_attack(game, combatant):
        verbs += ("attack",)
    if combatant.ap and len(occupied) < len(around):
        verbs += ("move",)
    return verbs


def _may_overbear(game: HexGame, combatant: HexCombatant, target: HexCombatant, sight: Sight) -> bool:
    current = being_overborne(game, combatant)
    if not (has_whole_turn(game.options, combatant) if current is None else current is target):
        return False
    # A weight on a closed sheet is not given away unasked.
    return target.id in sight.closed or heavy_enough(game.options, combatant, target)


def moves(game: HexGame, combatant: HexCombatant, verb: str, sight: Sight) -> Iterator[Move]:
    if combatant.at is None:
        return
    taken = filled(game, sight)
    if verb == "move":
        foes = (each for each in taken.values() if each.side != combatant.side and not each.down)
        next_to = {hex: f", next to {foe.name}" for foe in foes if foe.at for hex in neighbours(foe.at)}
        warnings = [walk_warning(game, combatant, cost) for cost in range(combatant.ap + 1)]
        for hex, path in reach(game, combatant, sight).items():
            detail = f"{direction(combatant.at, hex)}, {len(path)} AP{next_to.get(hex, '')}"
            preview = {"path": path, "cost": len(path), "detail": detail}
            yield Move(Walk(combatant.id, hex), f"Move to {hex}", preview, warning=warnings[len(path)])
        return
    beside = [taken[hex] for hex in neighbours(combatant.at) if hex in taken]
    for target in sorted(beside, key=lambda each: (each.side == combatant.side, each.down)):
        if verb == "attack":
            yield Move(Attack(combatant.id, target.id), f"Attack {target.name}")
        else:
            push = free_hex_behind(game, target, combatant, sight)
            yield Move(Overbear(combatant.id, target.id), f"Overbear {target.name}", {"push": push})
