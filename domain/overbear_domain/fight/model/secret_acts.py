"""What was done out of the table's sight that could bend a fight. The finish says how much there was."""

from typing import Literal, Self

from msgspec.structs import replace

from overbear_domain.values import Value

Kind = Literal["undo", "GM edit", "typed dice"]

ROUTINE = frozenset(
    {"Assigned", "Expelled", "Offered", "Opened", "Reissued", "SeatReturned", "Unseated"}
    | {"Finished", "InitiativeRolled", "MoraleChecked", "Published", "SavesRolled", "Started", "TurnSkipped"}
    | {"MapChanged", "SidesLinked", "SideTaken"}
)
"""The GM's hand in running the table, which is no edit. It goes by the type of a commit's first event."""


class SecretActs(Value):
    round: int
    """As the public saw it."""
    kind: Kind
    count: int


class SecretTally(Value):
    has_started: bool = False
    """Once the fight has started, taking the start back does not stop the count."""
    acts: tuple[SecretActs, ...] = ()
    """Sorted, so that it says nothing of their order within a round."""

    def counting(self, round: int, kind: Kind) -> Self:
        counts = {(each.round, each.kind): each.count for each in self.acts}
        counts[round, kind] = counts.get((round, kind), 0) + 1
        return replace(self, acts=tuple(SecretActs(*key, count) for key, count in sorted(counts.items())))
