"""What a combatant on the hex map can do now."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from operator import ge

from overbear_domain import limits
from overbear_domain.fight.model.ruleset import Move
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.arms import (
    attack_label,
    is_kindly,
    targets_listed,
    usable_powers,
    usable_weapons,
)
from overbear_domain.rulesets.hex import previews
from overbear_domain.rulesets.hex.aim import is_in_range
from overbear_domain.rulesets.hex.commands import Attack, Overbear, Use, Walk
from overbear_domain.rulesets.hex.map import distance, neighbours
from overbear_domain.rulesets.hex.movement import doors_beside, pace_of, reach, why_no_door
from overbear_domain.rulesets.hex.powers import use_preview
from overbear_domain.rulesets.hex.rolls import weight_percent
from overbear_domain.rulesets.hex.sight_line import in_sight
from overbear_domain.rulesets.hex.state import (
    HexCombatant,
    HexGame,
    being_overborne,
    beside,
    can_attack,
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


def affected(was: HexGame, game: HexGame) -> dict[str, HexCombatant]:
    """Whoever has changed or stands beside one who has, and whoever can strike from further off."""
    side, found = game.turn.side, {}
    near: set[str] = set()
    for changed in game.changed_since(was):
        if changed.side == side:
            found[changed.id] = changed
        if changed.at:
            near.update(neighbours(changed.at))
        if (left := was.combatants[changed.id].at) and left != changed.at:
            near.update(neighbours(left))
    for each in game.combatants.values():
        if each.side == side and (each.at in near or each.weapons or each.range or each.reach):
            found[each.id] = each
    return found


def _verbs(
    game: HexGame, combatant: HexCombatant, around: frozenset[str], taken: Taken, sight: Sight
) -> tuple[str, ...]:
    """It runs for everyone in turn after every commit, so a plain sheet on a bare map takes the short way."""
    verbs: tuple[str, ...] = ()
    options, terrain, occupied = game.options, game.board.terrain, taken.keys() & around
    is_fresh = has_whole_turn(options, combatant)
    if combatant.overbears_left and (current := being_overborne(game, combatant)):
        if sight.sees(current.id) and _may_budge(game, combatant, current, sight):
            verbs = ("overbear",)
    elif is_fresh:
        for hex in occupied:
            if _may_budge(game, combatant, taken[hex], sight):
                verbs = ("overbear",)
                break
    if can_attack(game, combatant):
        has_arsenal = combatant.weapons or combatant.range or combatant.reach
        if _has_a_target(game, combatant, occupied, taken) if has_arsenal else occupied:
            verbs += ("attack",)
    if is_fresh and combatant.powers and usable_powers(combatant):
        verbs += ("use",)
    if combatant.ap and len(occupied) < len(around):
        is_plain = not (terrain or options.leave_melee_cost)
        if is_plain or _can_pay_for_a_step(game, combatant, around, taken):
            verbs += ("move",)
    if terrain and any(not why_no_door(game, each, sight) for each in doors_beside(game, combatant)):
        verbs += ("door",)
    return verbs


def _may_budge(game: HexGame, combatant: HexCombatant, target: HexCombatant, sight: Sight) -> bool:
    """A weight on a closed sheet is not given away unasked."""
    partner = fouled_with(game, target) if target.fouled else None
    if target.id in sight.closed or (partner and partner.id in sight.closed):
        return True
    return weight_percent(combatant, target, partner) >= game.options.weight[0].percent


def _has_a_target(game: HexGame, combatant: HexCombatant, occupied: set[str], taken: Taken) -> bool:
    start, weapons = combatant.at or "", usable_weapons(combatant)
    if occupied and any(weapon.melee_reach for weapon in weapons):
        return True
    furthest = max(weapon.furthest for weapon in weapons)
    return any(1 < distance(start, hex) <= furthest and in_sight(game.board, start, hex) for hex in taken)


def _can_pay_for_a_step(game: HexGame, combatant: HexCombatant, around: frozenset[str], taken: Taken) -> bool:
    shortest = min(game.board.length((hex,)) for hex in around if hex not in taken)
    if combatant.ap >= shortest + game.options.leave_melee_cost:
        return True  # Even beside a foe, which spares looking for one.
    return combatant.ap >= pace_of(game, combatant).cost(shortest)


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
            yield from _attacks(game, combatant, sight)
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
    """Foes first, and otherwise clockwise from straight up."""
    side, clockwise = combatant.side, neighbours(combatant.at or "").index
    return sorted(
        beside(game, combatant, sight), key=lambda each: (each.side == side, each.hp <= 0, clockwise(each.at))
    )


def _attacks(game: HexGame, combatant: HexCombatant, sight: Sight) -> Iterator[Move]:
    for weapon in (weapons := usable_weapons(combatant)):
        if weapon.reach or weapon.range:
            in_range = _ranked(game, combatant, partial(is_in_range, weapon), sight)
            targets = _first_in_sight(game, combatant, in_range, targets_listed(weapons))
        else:
            targets = _neighbours(game, combatant, sight)
        for target in targets:
            preview = previews.of_attack(game, combatant, target, weapon, sight)
            yield Move(
                Attack(combatant.id, target.id, weapon.name or None), attack_label(weapon, target), preview
            )


def _uses(game: HexGame, combatant: HexCombatant, sight: Sight) -> Iterator[Move]:
    for power in (powers := usable_powers(combatant)):
        in_range = _ranked(game, combatant, partial(ge, power.range), sight, friends_first=is_kindly(power))
        for target in _first_in_sight(game, combatant, in_range, targets_listed(powers)):
            command = Use(combatant.id, power.name, target.id)
            yield Move(command, f"Use {power.name} on {target.name}", use_preview(game, command, sight))


def _ranked(
    game: HexGame,
    combatant: HexCombatant,
    in_range: Callable[[int], bool],
    sight: Sight,
    friends_first: bool = False,
) -> list[HexCombatant]:
    """Those in range: foes who are standing first, or else friends, and then the nearest."""
    start, side = combatant.at or "", combatant.side
    ranks = sorted(
        ((each.side == side) != friends_first, each.hp <= 0 and not friends_first, apart, each.id)
        for each in sight.everyone(game)
        if each.at and in_range(apart := distance(start, each.at))
    )
    return [game.combatants[rank[-1]] for rank in ranks]


def _first_in_sight(
    game: HexGame, combatant: HexCombatant, ranked: list[HexCombatant], most: int
) -> list[HexCombatant]:
    """Any out of sight come last, so that the player learns why not."""
    seen: list[HexCombatant] = []
    blocked: list[HexCombatant] = []
    for each in ranked:
        (seen if in_sight(game.board, combatant.at or "", each.at or "") else blocked).append(each)
        if len(seen) == most:
            break
    return (seen + blocked)[:most]
