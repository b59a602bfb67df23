"""A viewer's updates, each with the view that it led to."""

from collections.abc import Iterator, Sequence

from overbear_domain.fight.projection.updates import Update
from overbear_domain.patch import patched
from overbear_domain.values import Message, Value


class Moment(Value):
    update: Update
    view: Message
    round: int
    """The round in which it happened, or 0 before the start."""
    undone: bool
    """Whether a later commit took it back."""
    settled: bool
    """Whether its view is free of every move that was later taken back."""

    @property
    def stands(self) -> bool:
        """Whether it is part of the fight as that finally went: neither taken back, nor a taking back."""
        return not self.undone and all(line.undone is None for line in self.update.events)

    def name(self, id: str | None) -> str:
        return str(self.view["combatants"].get(id, {}).get("name", id or ""))


def moments(updates: Sequence[Update]) -> Iterator[Moment]:
    undone_at = {line.undone: each.seq for each in updates for line in each.events if line.undone is not None}
    view: Message = {}
    settles_at = 0
    for update in updates:
        round = view.get("round", 0)
        view = patched(view, update.patch)
        settles_at = max(settles_at, undone_at.get(update.seq, 0))
        yield Moment(update, view, round, update.seq in undone_at, update.seq >= settles_at)
