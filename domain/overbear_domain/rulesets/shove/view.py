"""What viewers are shown of `shove`."""

from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.options import Options
from overbear_domain.rulesets.shove.scene import seen_board, seen_combatant
from overbear_domain.rulesets.shove.state import Board, ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.zones import check_zone, steps_between
from overbear_domain.values import Message
from overbear_domain.words import counted


def show(combatant: ShoveCombatant, sight: Sight) -> Message:
    seen = seen_combatant(combatant, sight.unseen)
    usable = () if seen.acted else seen.pressure
    shown: Message = {
        "at": None if seen.gone else seen.at,
        "home": seen.home,
        "engaged": seen.engaged,
        "impact": seen.impact,
        "pressure": tuple(sorted({*usable, *seen.pressure_next})),
    }
    return shown | {"acted": seen.acted} if sight.knows(seen.id) else shown


def show_board(options: Options, board: Board, sight: Sight) -> Message:
    seen = seen_board(board, sight.unseen)
    return {
        "lanes": options.lanes,
        "ranks": options.ranks,
        "involved": seen.spending.involved if seen.spending else (),
        "openings": [{"zone": each.zone, "side": each.side, "turns": each.turns} for each in seen.openings],
        **(
            {"terrain": {zone: {"kind": kind} for zone, kind in board.terrain.items()}}
            if board.terrain
            else {}
        ),
    }


def measure(game: ShoveGame, at: str, to: str) -> tuple[int, str]:
    """S2 names the distances."""
    check_zone(game.options, at)
    check_zone(game.options, to)
    steps = steps_between(at, to)
    return steps, f"{('Close', 'Reach', 'Far')[min(steps, 2)]}, {counted(steps, 'zone')} away"
