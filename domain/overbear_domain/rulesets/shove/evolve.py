"""What each event of `shove` does to the game."""

from collections.abc import Collection
from typing import assert_never

from msgspec.structs import replace

from overbear_domain.rulesets.shove import events as e
from overbear_domain.rulesets.shove.scene import seen_board, seen_combatant
from overbear_domain.rulesets.shove.state import Opening, ShoveCombatant, ShoveGame, Spending


def evolve(game: ShoveGame, event: e.ShoveEvent) -> ShoveGame:
    combatants = game.combatants
    match event:  # The commonest come first.
        case e.Acted():
            return game.having(*[replace(combatants[id], acted=True, supports=None) for id in event.ids])
        case e.Struck() | e.Blocked():
            return game
        case e.Moved():
            return game.changing(event.who, at=event.to)
        case e.Engaged():
            who, target = combatants[event.who], combatants[event.target]
            return game.having(_linking(who, target.id), _linking(target, who.id))
        case e.Disengaged():
            others = [_unlinking(combatants[id], (event.who,)) for id in event.others]
            return game.having(_unlinking(combatants[event.who], set(event.others)), *others)
        case e.Shoved():
            return _holding(game, Spending(event.who, event.involved), event.impact)
        case e.ImpactSpent():
            spending = game.board.spending
            assert spending is not None
            damage_done = spending.damage_done or event.effect == "damage"
            return _holding(game, replace(spending, damage_done=damage_done), event.left)
        case e.ImpactDropped():
            return _holding(game, Spending(event.who, ()), 0)
        case e.Pushed():
            return _involving(game.changing(event.who, at=event.to), event.collided)
        case e.Unsettled() | e.Recovered():
            changes: dict[str, bool] = {event.condition: isinstance(event, e.Unsettled)}
            if event.condition == "displaced":
                changes["recovering"] = False
            return game.changing(event.who, **changes)
        case e.PressureGained():
            pressed = {*combatants[event.who].pressure_next, event.target}
            return game.changing(event.who, pressure_next=tuple(sorted(pressed)))
        case e.PressureUsed() | e.PressureLapsed():
            return game.changing(event.who, pressure=())
        case e.OpeningMade() | e.OpeningNarrowed():
            return _with_opening(game, event.opening)
        case e.Forgotten():
            gone = frozenset({event.who})
            rest = {id: seen_combatant(combatant, gone) for id, combatant in combatants.items()}
            return replace(game, combatants=rest, board=seen_board(game.board, gone))
        case e.TerrainPainted():
            painted = set(event.zones)
            terrain = {zone: kind for zone, kind in game.board.terrain.items() if zone not in painted}
            terrain |= dict.fromkeys(event.zones, event.kind) if event.kind else {}
            return replace(game, board=replace(game.board, terrain=terrain))
        case e.Fell():
            return game.changing(event.who, gone="fallen", at=event.edge)
        case _:
            assert_never(event)


def _linking(combatant: ShoveCombatant, id: str) -> ShoveCombatant:
    if id in combatant.engaged:
        return combatant
    return replace(combatant, engaged=tuple(sorted((*combatant.engaged, id))))


def _unlinking(combatant: ShoveCombatant, ids: Collection[str]) -> ShoveCombatant:
    return replace(combatant, engaged=tuple([id for id in combatant.engaged if id not in ids]))


def _holding(game: ShoveGame, spending: Spending, impact: int) -> ShoveGame:
    """The decision lasts as long as there is Impact left."""
    board = replace(game.board, spending=spending if impact else None)
    return replace(game.changing(spending.actor, impact=impact), board=board)


def _involving(game: ShoveGame, ids: tuple[str, ...]) -> ShoveGame:
    if not ids or (spending := game.board.spending) is None:
        return game
    involved = tuple(dict.fromkeys(spending.involved + ids))
    return replace(game, board=replace(game.board, spending=replace(spending, involved=involved)))


def _with_opening(game: ShoveGame, opening: Opening) -> ShoveGame:
    others = tuple(each for each in game.board.openings if not each.same_way(opening))
    return replace(game, board=replace(game.board, openings=(*others, opening) if opening.turns else others))
