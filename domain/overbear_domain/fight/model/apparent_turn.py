"""Whose turn it seems to be, and who seems to have won: neither may give a hidden combatant away."""

from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.sight import Sight


def sides_in_sight(game: AnyGame, sight: Sight) -> set[str]:
    return {combatant.side for combatant in sight.everyone(game)}


def sides_standing(game: AnyGame, sight: Sight) -> set[str]:
    seen = sight.everyone(game) if sight.unseen else game.combatants.values()
    return {each.side for each in seen if not each.conditions or OUT_OF_THE_FIGHT.isdisjoint(each.conditions)}


def apparent_turn(game: AnyGame, membership: Membership, sight: Sight) -> tuple[int, str | None]:
    """The round and the side. A hidden side's turn is shown as part of a neighbouring side's.

    A side that the GM plays is the better cover: he just seems to be thinking.
    """
    turn = game.turn
    if not sight.unseen or turn.side is None or turn.side in (seen := sides_in_sight(game, sight)):
        return turn.round, turn.side
    turns = [
        (round, side) for round in range(turn.round - 1, turn.round + 2) for side in turn.order_in(round)
    ]
    now = turns.index((turn.round, turn.side))
    later = [each for each in turns[now:] if each[1] in seen][:1]
    earlier = [each for each in turns[:now] if each[1] in seen and each[0] > 0][-1:]
    played = {combatant.side for combatant in sight.everyone(game) if membership.is_players(combatant.id)}
    covers = [each for each in later + earlier if each[1] not in played] or later
    return covers[0] if covers else (turn.round, None)


def victor(game: AnyGame, sight: Sight) -> str | None:
    """C10. The one side that has anyone left, when there was another."""
    if game.turn.side is None:
        return None
    standing = sides_standing(game, sight)
    contested = len(game.sides.added if sight.gm else game.sides.shown) > 1
    return standing.pop() if contested and len(standing) == 1 else None


def winner(game: AnyGame, membership: Membership, sight: Sight) -> str | None:
    """The side that has won: by the GM's word if he gave it, and otherwise on the board."""
    return membership.declared.victor if membership.declared else victor(game, sight)
