"""One of the party, between fights."""

from typing import Any

from msgspec import field

from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.values import Value


class Record(Value):
    """Over the fights that counted."""

    fights: int = 0
    won: int = 0
    lost: int = 0
    downed: int = 0
    """How many of them he ended down or dead."""
    wounds: int = 0
    """The hit points by which he came home the worse."""
    drawn: int = 0


class Character(Value):
    common: Combatant
    """What every rule set has. His `effects` are the lasting ones, and his one condition is "dead"."""
    particulars: dict[str, Any] = field(default_factory=dict)
    """The fields of every rule set, as far as they were given. A fight takes those that it knows."""
    full_uses: dict[str, int] = field(default_factory=dict)
    """What a rest gives each power back, by its name."""
    record: Record = Record()

    @property
    def is_dead(self) -> bool:
        return "dead" in self.common.conditions
