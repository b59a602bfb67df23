"""What a combatant on the hex map can do now."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from overbear_domain import limits
from overbear_domain.fight.model.ruleset import Move
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.arms import attack_label, is_kindly, usable_powers, usable_weapons
from overbear_domain.rulesets.adnd.weapons import Weapon
from overbear_domain.rulesets.hex import previews
from overbear_domain.rulesets.hex.aim import is_in_range
from overbear_domain.rulesets.hex.commands import Attack, Overbear, Use, Walk
from overbear_domain.rulesets.hex.map import distance, neighbours
from overbear_domain.rulesets.hex.melee import heavy_enough, why_no_attack
from overbear_domain.rulesets.hex.movement import doors_beside, pace_of, reach, why_no_door
from overbear_domain.rulesets.hex.powers import use_preview
from overbear_domain.rulesets.hex.sight_line import sight_line
from overbear_domain.rulesets.hex.state import (
    HexCombatant,
    HexGame,
    being_overborne,
    beside,
    filled,
    fouled_with,
    has_whole_turn,
)
from overbear_domain.rulesets.hex.verbs import walk_warning

Taken = dict[str, HexCombatant]


def choices(game: HexGame, combatants: Sequence[HexCombatant], sight: Sight) -> dict[str, tuple[str, ...]]:
    found = {}
    taken: Taken = {}
    for combatant in combatants:
        if combatant.at and (combatant.ap or combatant.attacks_made or combatant.overbears_left):
            taken = taken or filled(game, sight)
            found[combatant.id] = _verbs(game, combatant, game.board.floor_around(combatant.at), taken, sight)
    return found


def _verbs(
    game: HexGame, combatant: HexCombatant, around: frozenset[str], taken: Taken, sight: Sight
) -> tuple[str, ...]:
    verbs: tuple[str, ...] = ()
    occupied = taken.keys() & around
    if occupied and _may_overbear(game, combatant, occupied, taken, sight):
        verbs = ("overbear",)
    if combatant.weapons or combatant.range or combatant.reach:
        if not why_no_attack(game, combatant) and _has_a_target(game, combatant, taken):
            verbs += ("attack",)
    elif occupied and not why_no_attack(game, combatant):
        verbs += ("attack",)
    if combatant.powers and has_whole_turn(game.options, combatant) and usable_powers(combatant):
        verbs += ("use",)
    if combatant.ap and len(occupied) < len(around) and _can_pay_for_a_step(game, combatant, around, taken):
        verbs += ("move",)
    if game.board.terrain and any(
        not why_no_door(game, each, sight) for each in doors_beside(game, combatant)
    ):
        verbs += ("door",)
    return verbs


def _may_overbear(
    game: HexGame, combatant: HexCombatant, occupied: set[str], taken: Taken, sight: Sight
) -> bool:
    if (current := being_overborne(game, combatant)) is not None:
        return sight.sees(current.id) and _may_budge(game, combatant, current, sight)
    if has_whole_turn(game.options, combatant):
        for hex in occupied:
            if _may_budge(game, combatant, taken[hex], sight):
                return True
    return False


def _may_budge(game: HexGame, combatant: HexCombatant, target: HexCombatant, sight: Sight) -> bool:
    """A weight on a closed sheet is not given away unasked."""
    partner = fouled_with(game, target) if target.fouled else None
    if target.id in sight.closed or (partner and partner.id in sight.closed):
        return True
    return heavy_enough(game.options, combatant, target, partner)


def _has_a_target(game: HexGame, combatant: HexCombatant, taken: Taken) -> bool:
    start = combatant.at
    assert start
    return any(
        is_in_range(weapon, distance(start, hex)) and sight_line(game.board, start, hex) is not None
        for weapon in usable_weapons(combatant)
        for hex in taken
    )


def _can_pay_for_a_step(game: HexGame, combatant: HexCombatant, around: frozenset[str], taken: Taken) -> bool:
    if not (game.board.terrain or game.options.leave_melee_cost):
        return True
    shortest = min(game.board.length((hex,)) for hex in around if hex not in taken)
    return combatant.ap >= shortest + game.options.leave_melee_cost or combatant.ap >= pace_of(
        game, combatant
    ).cost(shortest)


def moves(game: HexGame, combatant: HexCombatant, verb: str, sight: Sight) -> Iterator[Move]:
    if combatant.at is None:
        return
    match verb:
        case "move":
            yield from _walks(game, combatant, sight)
        case "overbear":
            for target in _neighbours(game, combatant, sight):
                preview = previews.of_overbear(game, combatant, target, sight)
                yield Move(Overbear(combatant.id, target.id), f"Overbear {target.name}", preview)
        case "attack":
            for weapon in usable_weapons(combatant):
                yield from _attacks(game, combatant, weapon, sight)
        case "use" if has_whole_turn(game.options, combatant):
            yield from _uses(game, combatant, sight)
        case "door":
            for command in doors_beside(game, combatant):
                label = f"{'Open' if command.open else 'Close'} the door in {command.at}"
                refused = why_no_door(game, command, sight)
                yield Move(command, label, None if refused else previews.of_door(command), refused=refused)


def _walks(game: HexGame, combatant: HexCombatant, sight: Sight) -> Iterator[Move]:
    foes = (each for each in filled(game, sight).values() if each.side != combatant.side and not each.down)
    next_to = {hex: f", next to {foe.name}" for foe in foes if foe.at for hex in neighbours(foe.at)}
    warnings = [walk_warning(game, combatant, cost) for cost in range(combatant.ap + 1)]
    for hex, path, cost in islice(reach(game, combatant, sight), limits.WALKS_LISTED):
        preview = previews.of_walk(game, combatant, path, cost, next_to.get(hex, ""))
        yield Move(Walk(combatant.id, hex), f"Move to {hex}", preview, warning=warnings[cost])


def _neighbours(game: HexGame, combatant: HexCombatant, sight: Sight) -> list[HexCombatant]:
    return sorted(beside(game, combatant, sight), key=lambda each: (each.side == combatant.side, each.down))


def _attacks(game: HexGame, combatant: HexCombatant, weapon: Weapon, sight: Sight) -> Iterator[Move]:
    if weapon.furthest == 1:
        targets = _neighbours(game, combatant, sight)
    else:
        targets = _nearest(game, combatant, lambda apart: is_in_range(weapon, apart), sight)
    for target in targets:
        preview = previews.of_attack(game, combatant, target, weapon, sight)
        yield Move(
            Attack(combatant.id, target.id, weapon.name or None), attack_label(weapon, target), preview
        )


def _uses(game: HexGame, combatant: HexCombatant, sight: Sight) -> Iterator[Move]:
    for power in usable_powers(combatant):
        for target in _nearest(game, combatant, power.range.__ge__, sight, friends_first=is_kindly(power)):
            command = Use(combatant.id, power.name, target.id)
            yield Move(command, f"Use {power.name} on {target.name}", use_preview(game, command, sight))


def _nearest(
    game: HexGame,
    combatant: HexCombatant,
    in_range: Callable[[int], bool],
    sight: Sight,
    friends_first: bool = False,
) -> list[HexCombatant]:
    """The likeliest targets in range. Those out of sight come last, so that the player learns why not."""
    start = combatant.at
    assert start
    ranked = sorted(
        (
            (each.side == combatant.side) != friends_first,
            each.down and not friends_first,
            apart,
            each.at,
            each.id,
        )
        for each in sight.everyone(game)
        if each.at and in_range(apart := distance(start, each.at))
    )
    seen: list[HexCombatant] = []
    blocked: list[HexCombatant] = []
    for *_, at, id in ranked:
        (blocked if sight_line(game.board, start, at) is None else seen).append(game.combatants[id])
        if len(seen) == limits.TARGETS_LISTED:
            break
    return (seen + blocked)[: limits.TARGETS_LISTED]
