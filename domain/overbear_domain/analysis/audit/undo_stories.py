"""Tells undos as the table saw them: "Ogre missed (6), undone; missed (7), undone; hit (18)"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from overbear_domain.analysis.audit.locator import Locator
from overbear_domain.analysis.audit.verdict import Notice, Remark
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.values import Value
from overbear_domain.words import counted


class Attempt(Value):
    seq: int
    outcome: str


class UndoStories:
    def __init__(self, locator: Locator) -> None:
        self._locator = locator
        self._first_lines: dict[int, str] = {}
        self._attempts: defaultdict[tuple[str, str, int], list[Attempt]] = defaultdict(list)
        """By the roller's id and name, and the round."""
        self._undos: dict[int, Remark] = {}
        """By the `seq` that each takes back."""

    def follow(self, seq: int, lines: Sequence[StoryLine]) -> None:
        if lines:
            self._first_lines[seq] = lines[0].text
        rolls = [(line, roll) for line in lines for roll in line.rolls if roll.faces]
        if rolls and (roller := next(iter(rolls[0][1].of), rolls[0][0].who)):
            key = (roller, self._locator.name(roller), self._locator.round_of(seq))
            self._attempts[key].append(Attempt(seq, _outcome(*rolls[0])))

    def take_back(self, seq: int, undo: Remark) -> None:
        self._undos[seq] = undo

    def notices(self) -> Iterator[Notice]:
        """A combatant's undone rolls in a row make one story, which ends with his next that stood."""
        untold = self._undos.copy()
        for (_, name, round), attempts in self._attempts.items():
            undos, outcomes = [], []
            for attempt in attempts:
                if attempt.seq in untold:
                    undos.append(untold.pop(attempt.seq))
                    outcomes.append(f"{attempt.outcome}, undone")
                elif undos:
                    yield _story(undos, round, name, [*outcomes, attempt.outcome])
                    undos, outcomes = [], []
            if undos:
                yield _story(undos, round, name, outcomes)
        for seq, undo in untold.items():
            what = f"“{self._first_lines[seq]}”" if seq in self._first_lines else "a move that was not told."
            yield Notice.of(replace(undo, text=f"The GM took back {what}"))


def _story(undos: Sequence[Remark], round: int, name: str, outcomes: Sequence[str]) -> Notice:
    """The last of its remarks has the whole of it, and the others their own part."""
    texts = [*(f"{name} {each}." for each in outcomes[: len(undos) - 1]), f"{name} {'; '.join(outcomes)}."]
    remarks = [replace(undo, text=text, round=round) for undo, text in zip(undos, texts, strict=True)]
    return Notice.of(*remarks, text=texts[-1])


def _outcome(line: StoryLine, roll: Roll) -> str:
    shown = " ".join(map(str, roll.faces))
    if roll.success is not None:
        shown = counted(sum(face >= roll.success for face in roll.faces), "success", "successes")
    if roll.hit is None:
        verb = "rolled"
    elif roll.sides == 20 and not roll.under and line.target is not None:
        verb = "hit" if roll.hit else "missed"
    else:
        verb = "succeeded" if roll.hit else "failed"
    return f"{verb} ({'typed ' * line.typed}{shown})"
