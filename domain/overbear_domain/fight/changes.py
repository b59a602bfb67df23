"""How the views changed, found by identity: whatever is still the same value is not drawn again."""

from itertools import compress
from operator import ne

from overbear_domain.fight.combatant import Combatant
from overbear_domain.fight.patch import Patch, diff, pointer
from overbear_domain.fight.sight import GM_SIGHT
from overbear_domain.fight.state import Fight
from overbear_domain.fight.view import (
    PLAIN,
    fields_shown,
    show_board,
    show_combatant,
    show_fight,
    show_table,
    show_turn,
)


def changes(before: Fight, after: Fight) -> tuple[Patch, Patch]:
    """The patch for the GM's view and for the public's, choices aside."""
    was, game = before.game, after.game
    gm: Patch = []
    public: Patch = []
    parts = []
    if after.public is not before.public or after.ledger is not before.ledger or _recast(before, after):
        parts.append(show_fight)
    else:
        standing_changed = False
        for old, new in zip(was.fighters.values(), game.fighters.values(), strict=True):
            if new is not old:
                _combatant_changes(after, old, new, gm, public)
                standing_changed |= new.conditions is not old.conditions
        if standing_changed or game.settings is not was.settings or game.turn.order is not was.turn.order:
            parts.append(show_table)
        if game.board is not was.board:
            parts.append(show_board)
        if game.turn is not was.turn or after.rules.pending(game) != after.rules.pending(was):
            parts.append(show_turn)
    for show in parts:
        diff(show(before, GM_SIGHT), show(after, GM_SIGHT), "", gm)
        diff(show(before, before.public), show(after, after.public), "", public)
    return gm, public


def _recast(before: Fight, after: Fight) -> bool:
    """Whether anyone came, went or was edited: each gives the game new `sides` or another count."""
    return after.game.sides is not before.game.sides or len(after.game.fighters) != len(before.game.fighters)


def _combatant_changes(fight: Fight, old: Combatant, new: Combatant, gm: Patch, public: Patch) -> None:
    rules, sight, path = fight.rules, fight.public, f"/combatants/{pointer(new.id)}"
    seen = new.id not in sight.unseen
    if new.supports != old.supports:
        diff(show_combatant(fight, old, GM_SIGHT), show_combatant(fight, new, GM_SIGHT), path, gm)
        if seen:
            diff(show_combatant(fight, old, sight), show_combatant(fight, new, sight), path, public)
        return
    names, read = fields_shown(rules)
    values, own = read(new), rules.show(new, GM_SIGHT)
    for index in compress(range(len(names)), map(ne, read(old), values)):
        if (name := names[index]) not in own:
            change = {"op": "replace", "path": f"{path}/{name}", "value": values[index]}
            gm.append(change)
            if new.id not in sight.closed or (seen and name in PLAIN):
                public.append(change)
    # What the GM is shown holds all that anyone is, so if it stands, so does the public's.
    if own != (was := rules.show(old, GM_SIGHT)):
        diff(was, own, path, gm)
        if seen:
            diff(rules.show(old, sight), rules.show(new, sight), path, public)
