"""An event as a viewer is told it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import field

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.membership import Speaker
from overbear_domain.fight.model.secret_acts import SecretActs
from overbear_domain.fight.model.sight import Sight
from overbear_domain.values import Value
from overbear_domain.words import listed

_MOST_NAMED = 20
"""In one clause. A line's own fields still hold everyone."""


class StoryLine(Value, omit_defaults=True):
    """One line of the story. Its fields are the allow-list: an event's other facts reach no client.

    A line that names an unseen combatant in `who`, `target`, `by` or `others` is never sent, so put there
    everyone whom its text names.
    """

    type: str
    text: str
    who: str | None = None
    target: str | None = None
    by: str | None = None
    others: tuple[str, ...] = field(default=(), name="with")
    origin: str | None = field(default=None, name="from")
    to: str | None = None
    path: tuple[str, ...] = ()
    amount: int | None = None
    hp: int | None = None
    conditions: tuple[str, ...] | None = None
    round: int | None = None
    side: str | None = None
    speaker: str | None = None
    said: str | None = None
    undone: int | None = None
    asks: int | None = None
    struck: tuple[Speaker, ...] = ()
    seat: str | None = None
    secrets: tuple[SecretActs, ...] = ()
    rolls: tuple[Roll, ...] = ()
    gm: bool = False
    typed: bool = False
    secret: bool = False
    key: bool = False

    def opposing_pool(self, roll: Roll) -> Roll | None:
        """If that roll of this line is one of two pools in a contest, the other."""
        pools = [each for each in self.rolls if each.success is not None and each is not roll]
        return pools[0] if roll.success is not None and len(pools) == 1 else None


class Perspective(Value):
    """Someone who is being told a commit's events."""

    combatants: Mapping[str, Combatant]
    """Everyone as the commit left them, and those whom it removed."""
    sight: Sight
    seat: str | None = None

    def name(self, id: str) -> str:
        return self.combatants[id].name

    def names(self, ids: Iterable[str]) -> str:
        return listed(self.combatants[id].name for id in ids)

    def crowd(self, ids: Sequence[str]) -> str:
        """Their names, or for too many to read the first few and a count."""
        if len(ids) <= _MOST_NAMED:
            return self.names(ids)
        named = ids[: _MOST_NAMED // 2]
        return listed([*map(self.name, named), f"{len(ids) - len(named)} others"])

    def group_roll(
        self, type: str, heading: str, rolls: Iterable[Roll], passes: tuple[str, str], fails: tuple[str, str]
    ) -> StoryLine | None:
        """One line for a roll that each of several made. The verbs are for one, and for more than one."""
        if not (seen := self.sight.rolls(*rolls)):
            return None
        clauses = []
        for verbs, hit in ((passes, True), (fails, False)):
            if ids := [roll.of[0] for roll in seen if roll.hit == hit]:
                clauses.append(f"{self.crowd(ids)} {verbs[len(ids) > 1]}")
        first, *others = (roll.of[0] for roll in seen)
        return StoryLine(type, f"{heading}: {'; '.join(clauses)}.", first, others=tuple(others), rolls=seen)
