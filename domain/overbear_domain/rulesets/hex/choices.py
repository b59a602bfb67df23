"""What a fighter on the hex map can do now."""

from collections.abc import Iterator, Sequence

from overbear_domain.fight.model.ruleset import Move
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.hex.commands import Attack, Overbear, Walk
from overbear_domain.rulesets.hex.map import neighbours
from overbear_domain.rulesets.hex.melee import has_whole_turn, heavy_enough, why_no_attack
from overbear_domain.rulesets.hex.movement import reach
from overbear_domain.rulesets.hex.state import Fighter, HexGame, being_overborne, filled, free_hex_behind

VERBS = ("overbear", "attack", "move")


def choices(game: HexGame, fighters: Sequence[Fighter], sight: Sight) -> dict[str, tuple[str, ...]]:
    found = {}
    taken: dict[str, Fighter] = {}
    for fighter in fighters:
        if fighter.at and (fighter.ap or fighter.attacks_made or fighter.overbears_left):
            taken = taken or filled(game, sight)
            found[fighter.id] = _verbs(game, fighter, game.board.floor_around(fighter.at), taken, sight)
    return found


def _verbs(
    game: HexGame, fighter: Fighter, around: frozenset[str], taken: dict[str, Fighter], sight: Sight
) -> tuple[str, ...]:
    verbs: tuple[str, ...] = ()
    occupied = taken.keys() & around
    for hex in occupied:
        if _may_overbear(game, fighter, taken[hex], sight):
            verbs = ("overbear",)
            break
    if occupied and not why_no_attack(game, fighter):
        verbs += ("attack",)
    if fighter.ap and len(occupied) < len(around):
        verbs += ("move",)
    return verbs


def _may_overbear(game: HexGame, fighter: Fighter, target: Fighter, sight: Sight) -> bool:
    current = being_overborne(game, fighter)
    if not (has_whole_turn(game.options, fighter) if current is None else current is target):
        return False
    # A weight on a closed sheet is not given away unasked.
    return target.id in sight.closed or heavy_enough(game.options, fighter, target)


def moves(game: HexGame, fighter: Fighter, verb: str, sight: Sight) -> Iterator[Move]:
    if fighter.at is None:
        return
    if verb == "move":
        for hex, path in reach(game, fighter, sight).items():
            yield Move(Walk(fighter.id, hex), f"Move to {hex}", {"path": path, "cost": len(path)})
        return
    taken = filled(game, sight)
    beside = [taken[hex] for hex in neighbours(fighter.at) if hex in taken]
    for target in sorted(beside, key=lambda each: (each.side == fighter.side, each.down)):
        if verb == "attack":
            yield Move(Attack(fighter.id, target.id), f"Attack {target.name}")
        else:
            push = free_hex_behind(game, target, fighter, sight)
            yield Move(Overbear(fighter.id, target.id), f"Overbear {target.name}", {"push": push})
