"""How the views changed, found by identity: whatever is still the same value is not drawn again."""

from itertools import dropwhile

from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.projection.view import (
    EVIDENT,
    show_board,
    show_combatant,
    show_fight,
    show_table,
    show_turn,
)
from overbear_domain.patch import Patch, diff, pointer


def changes(before: Fight, after: Fight, public_only: bool = False) -> tuple[Patch, Patch]:
    """The patch for the GM's view, unfinished if `public_only`, and for the public's, choices aside.

    As a rule his begins with the public's, so that a commit need store only the rest.
    """
    was, game, pending = before.game, after.game, after.rules.pending
    gm: Patch = []
    public: Patch = []
    withheld: Patch = []
    parts = []
    roster_changed = game.roster_changed_since(was)
    sight_changed = after.public is not before.public or after.membership is not before.membership
    # What a restored game shares with this one depends on secrets, which the patch's order would tell.
    is_undo = after.latest.undoable < before.latest.undoable
    if roster_changed or sight_changed or is_undo or after.public.waiting:
        parts.append(show_fight)
    else:
        standing_changed = False
        for new in game.changed_since(was):
            _combatant_changes(after, old := was.combatants[new.id], new, gm, public, withheld)
            standing_changed |= new.conditions is not old.conditions or new.tested != old.tested
        if standing_changed or game.settings is not was.settings or game.turn.order is not was.turn.order:
            parts.append(show_table)
        if game.board is not was.board or game.map is not was.map:
            parts.append(show_board)
        if game.turn is not was.turn or pending(game) != pending(was):
            parts.append(show_turn)
    for show in parts:
        start = len(public)
        diff(show(before, before.public), show(after, after.public), "", public)
        if show is show_turn and not after.public.unseen:
            gm += public[start:]
        elif not public_only:
            diff(show(before, GM_SIGHT), show(after, GM_SIGHT), "", gm)
    if roster_changed and len(game.removed) < len(was.removed):
        _keep_order(before, after, GM_SIGHT, GM_SIGHT, gm)
        _keep_order(before, after, before.public, after.public, public)
    return gm + withheld, public


def _keep_order(before: Fight, after: Fight, sight_before: Sight, sight: Sight, patch: Patch) -> None:
    """A patch adds a key at the end. For someone to return to his place, his followers are added again."""
    known = {each.id for each in sight_before.everyone(before.game)}
    for follower in list(dropwhile(lambda each: each.id in known, sight.everyone(after.game)))[1:]:
        path = f"/combatants/{pointer(follower.id)}"
        patch.append({"op": "remove", "path": path})
        patch.append({"op": "add", "path": path, "value": show_combatant(after, follower, sight)})


def changes_for_player(before: Fight, after: Fight, seat: str, public: Patch) -> Patch:
    """A copy of the `public` patch, unless he has a hidden combatant."""
    if seat in before.own_sights or seat in after.own_sights:
        return changes(before.seen_from(seat), after.seen_from(seat), public_only=True)[1]
    return public.copy()


def _combatant_changes(
    fight: Fight, old: Combatant, new: Combatant, gm: Patch, public: Patch, withheld: Patch
) -> None:
    """Only an edit changes a sheet, so most commits leave no more than a few figures to compare.

    The figures that are for the GM alone go into `withheld`.
    """
    rules, sight, id = fight.rules, fight.public, new.id
    path = f"/combatants/{pointer(id)}"
    seen = id not in sight.unseen
    if new.supports != old.supports:
        diff(show_combatant(fight, old, GM_SIGHT), show_combatant(fight, new, GM_SIGHT), path, gm)
        if seen:
            diff(show_combatant(fight, old, sight), show_combatant(fight, new, sight), path, public)
        return
    names = rules.changed_by_play
    if new.hp != old.hp:
        names += ("hp", "health")
    if new.done != old.done or new.conditions is not old.conditions or new.effects is not old.effects:
        names += ("done", "conditions", "effects")
    own = rules.show(new, GM_SIGHT) if rules.show else {}
    for name in names:
        if (value := getattr(new, name)) != getattr(old, name) and name not in own:
            change = {"op": "replace", "path": f"{path}/{name}", "value": value}
            if id not in sight.closed or (seen and (name in rules.evident or name in EVIDENT)):
                gm.append(change)
                public.append(change)
            else:
                withheld.append(change)
    # What the GM is shown holds all that anyone is, so if it stands, so does the public's.
    if rules.show and own != (was := rules.show(old, GM_SIGHT)):
        diff(was, own, path, gm)
        if seen:
            diff(rules.show(old, sight), rules.show(new, sight), path, public)
