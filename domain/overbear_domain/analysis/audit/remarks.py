"""What an audit lists: the lawful ways in which a person, not the dice, bore on the fight."""

from collections.abc import Iterator, Sequence

from overbear_domain.analysis.audit.verdict import Kind
from overbear_domain.dice.sources import RolledDie
from overbear_domain.fight.model.story_line import StoryLine

_NO_EDIT = frozenset(
    {"Assigned", "Finished", "InitiativeRolled", "Offered", "Published", "Reissued", "Started", "Unseated"}
    | {"Expelled", "Opened", "SeatReturned"}
)
"""The GM's hand in running the table, by the type of a commit's first line."""


def remarks_on(
    lines: Sequence[StoryLine], dice: Sequence[RolledDie], typed: bool
) -> Iterator[tuple[Kind, str]]:
    """`lines`, `dice` and `typed` are the GM's in his copy, and otherwise the public's."""
    story = " ".join(line.text for line in lines if line.type != "TurnStarted")
    first = lines[0] if lines else StoryLine("", "")
    faces = ", ".join(f"d{sides}: {face}" for sides, face, _ in dice)
    if typed:
        yield "typed dice", f"{story} ({faces})".lstrip()
    elif first.type == "Rolled" and dice:
        yield "extra draw", story
    elif dice and not lines:
        yield "extra draw", f"Rolled with nothing told of it ({faces})."
    if first.undone is not None:
        yield "undo", f"Takes back commit {first.undone}."
    elif first.type == "Rechained":
        yield "new chain", story
    elif first.gm and first.type not in _NO_EDIT:
        yield "GM edit", story
