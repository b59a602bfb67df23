"""What a bot on the hex map knows as it chooses. Nobody whom it cannot see is in it."""

from functools import cached_property

from overbear_domain.fight.model.commands import Command
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.hex.map import distance, neighbours
from overbear_domain.rulesets.hex.movement import reach
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, filled, has_whole_turn
from overbear_domain.values import Value


class Option(Value):
    command: Command
    worth: float
    """Where 1 is putting one foe out of the fight."""


class Outlook:
    def __init__(self, game: HexGame, actor: HexCombatant, sight: Sight) -> None:
        assert actor.at is not None
        self.game, self.actor, self.sight, self.here = game, actor, sight, actor.at
        self.foes: dict[str, HexCombatant] = {}
        """Those still in the fight, by hex."""
        self.beside: list[HexCombatant] = []
        """Those of them who are next to him, clockwise from straight up."""
        self.has_whole_turn = has_whole_turn(game.options, actor)
        self.clear_shots: dict[tuple[str, str, int | None], float] = {}
        """The worth of those weighed so far, by weapon, target and band of range."""
        self._taken: dict[str, HexCombatant] | None = None
        side, unseen, foes = actor.side, sight.unseen, self.foes
        for each in game.combatants.values():
            if each.side != side and each.hp > 0 and each.at and not (each.surrendered or each.id in unseen):
                foes[each.at] = each
        for hex in neighbours(actor.at):
            if hex in foes:
                self.beside.append(foes[hex])

    @property
    def taken(self) -> dict[str, HexCombatant]:
        # Every walk asks for it, and a `cached_property` takes a lock.
        if self._taken is None:
            self._taken = filled(self.game, self.sight)
        return self._taken

    @cached_property
    def friends(self) -> dict[str, HexCombatant]:
        """By hex, himself among them."""
        mine = {hex: each for hex, each in self.taken.items() if each.side == self.actor.side}
        return mine | {self.here: self.actor}

    @cached_property
    def walks(self) -> dict[str, int]:
        """The hexes that he can walk to, nearest first, with what each costs."""
        return {hex: cost for hex, _, cost in reach(self.game, self.actor, self.sight)}

    @cached_property
    def nearest_foes(self) -> list[str]:
        """Their hexes, nearest first."""
        return sorted(self.foes, key=lambda hex: distance(self.here, hex))

    def foes_beside(self, hex: str) -> list[HexCombatant]:
        """Clockwise from straight up."""
        return [self.foes[each] for each in neighbours(hex) if each in self.foes]
