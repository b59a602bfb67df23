"""Being driven back a hex, and all that is waiting there (H6, H11, H18, H19, H21)."""

from msgspec.structs import replace

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.rulesets.hex.hazards import Hazard, hazard_at
from overbear_domain.rulesets.hex.map import behind
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, occupants, sharing_with
from overbear_domain.values import Message, Value


class Push(Value):
    """One value serves the events, the odds and the preview."""

    to: str
    hazard: Hazard | None = None
    fouls: HexCombatant | None = None
    """The ally into whose hex he goes."""
    carries: HexCombatant | None = None
    """The one who shares his hex, and goes back with him."""
    follows_into: Hazard | None = None
    """What is in the hex that the attacker takes."""

    @property
    def preview(self) -> Message:
        shown: Message = {}
        if not (self.hazard or self.fouls or self.carries or self.follows_into):
            return shown
        for name, hazard in (("hazard", self.hazard), ("follows_into", self.follows_into)):
            if hazard:
                shown[name] = hazard.preview
        for name, other in (("fouls", self.fouls), ("carries", self.carries)):
            if other:
                shown[name] = other.id
        return shown

    def aftermath(self, actor: HexCombatant, target: HexCombatant, hp: int, dice: Dice) -> Events:
        """H18. The hazards, after the blow that has left the target with `hp`."""
        unseen = tuple(each.id for each in (actor, target) if each.hidden)
        if self.hazard:
            yield from self.hazard.befall(replace(target, hp=hp), dice, actor.id, unseen)
            if self.carries:
                yield from self.hazard.befall(self.carries, dice, actor.id, unseen)
        if self.follows_into:
            yield from self.follows_into.befall(actor, dice, None, unseen)


def push_of(
    game: HexGame, target: HexCombatant, actor: HexCombatant, sight: Sight = GM_SIGHT, overbear: bool = True
) -> Push | None:
    """Straight away from the actor, by an overbear or else by a stun. None if something is in the way."""
    assert target.at and actor.at
    to = behind(target.at, actor.at)
    if to is None or game.board.is_solid(to):
        return None
    carries = sharing_with(game, target, sight) if overbear and game.options.fouling else None
    there = occupants(game, to, sight)
    if there and (carries or not _may_foul(game, target, there)):
        return None
    if not (there or carries or game.board.terrain):
        return Push(to)
    follows_into = hazard_at(game, target.at) if overbear else None
    return Push(to, hazard_at(game, to), there[0] if there else None, carries, follows_into)


def _may_foul(game: HexGame, target: HexCombatant, there: list[HexCombatant]) -> bool:
    """H21. The hex holds a single standing ally."""
    return game.options.fouling and len(there) == 1 and there[0].side == target.side and not there[0].down
