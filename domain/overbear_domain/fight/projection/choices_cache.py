"""Everyone's choices from one commit to the next. Only those that can have changed are listed again."""

from collections.abc import Iterable

from overbear_domain.fight.decide.choices import Choices, EveryonesChoices, everyones_choices
from overbear_domain.fight.model.state import Fight


class ChoicesCache:
    """Remembers the choices of the latest state, since the next step begins there."""

    __slots__ = ("_choices", "_latest")

    def __init__(self) -> None:
        self._latest: Fight | None = None
        self._choices: EveryonesChoices = {}, {}

    def around(self, before: Fight, after: Fight) -> tuple[EveryonesChoices, EveryonesChoices]:
        """Those on either side of one commit."""
        had = self._choices if before is self._latest else everyones_choices(before)
        self._choices, self._latest = _choices_after(before, after, had), after
        return had, self._choices


def _choices_after(before: Fight, after: Fight, had: EveryonesChoices) -> EveryonesChoices:
    was, game, rules = before.game, after.game, after.rules
    if after.membership is not before.membership or after.public is not before.public:
        return everyones_choices(after)
    if game is was:
        return had
    if (
        rules.affected is None
        or game.turn is not was.turn
        or game.board is not was.board
        or game.roster_changed_since(was)
        or after.own_sights
        or rules.joint
        or rules.pending(was)
        or rules.pending(game)
    ):
        return everyones_choices(after)
    affected = rules.affected(was, game)
    gm_had, players_had = had
    if awaited := [each for each in affected.values() if rules.awaits(game, each)]:
        gm, players = everyones_choices(after, awaited)
    else:
        gm, players = {}, {}
    for seat, own in players_had.items():
        if own := _merged(after, own, players.get(seat, {}), affected):
            players[seat] = own
    return _merged(after, gm_had, gm, affected), players


def _merged(fight: Fight, had: Choices, fresh: Choices, affected: Iterable[str]) -> Choices:
    """In the combatants' order, or a patch's order might tell what had happened out of sight."""
    merged = had | fresh
    if len(merged) > len(had):
        merged = {id: merged[id] for id in fight.game.combatants if id in merged}
    for id in affected:
        if id in had and id not in fresh:
            del merged[id]
    return merged
