"""What a fighter on the hex map can do now."""

from collections.abc import Iterator

from overbear_domain.fight.ruleset import Move
from overbear_domain.fight.sight import Sight
from overbear_domain.hex.commands import Attack, Overbear, Walk
from overbear_domain.hex.map import neighbours
from overbear_domain.hex.melee import has_whole_turn, heavy_enough, why_no_attack
from overbear_domain.hex.movement import reach
from overbear_domain.hex.state import Fighter, HexGame, being_overborne, filled, free_hex_behind

VERBS = ("overbear", "attack", "move")


def choices(game: HexGame, fighter: Fighter, sight: Sight) -> tuple[str, ...]:
    if fighter.at is None or not (fighter.ap or fighter.attacks_made or fighter.overbears_left):
        return ()
    taken, around = filled(game, sight), neighbours(fighter.at)
    beside = [taken[hex] for hex in around if hex in taken]
    verbs = []
    if beside and _may_overbear(game, fighter, beside, sight):
        verbs.append("overbear")
    if beside and not why_no_attack(game, fighter):
        verbs.append("attack")
    if fighter.ap and any(hex not in taken and game.board.is_floor(hex) for hex in around):
        verbs.append("move")
    return tuple(verbs)


def _may_overbear(game: HexGame, fighter: Fighter, beside: list[Fighter], sight: Sight) -> bool:
    if (current := being_overborne(game, fighter)) is not None:
        beside = [current] if sight.sees(current.id) else []
    elif not has_whole_turn(game.options, fighter):
        return False
    # A weight on a closed sheet is not given away unasked.
    return any(each.id in sight.closed or heavy_enough(game.options, fighter, each) for each in beside)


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
