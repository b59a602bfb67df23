"""What deserves a look: the lawful ways in which a person, not the dice, bore on the fight."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from overbear_domain.analysis.audit.locator import Locator
from overbear_domain.analysis.audit.undo_stories import UndoStories
from overbear_domain.analysis.audit.verdict import Kind, Notice, Remark
from overbear_domain.dice.sources import RolledDie
from overbear_domain.fight.model.secret_acts import ROUTINE
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.disclosure import NOUNS
from overbear_domain.limits import COMMITS
from overbear_domain.log.hash_chain import Damaged
from overbear_domain.values import Value
from overbear_domain.words import counted, listed

_ASIDES = ("TurnStarted", "Disclosed")
_CALLED_FOR = ("MoraleChecked", "SavesRolled")


class Told(Value):
    """One commit as the copy's reader knows it."""

    seq: int
    time: int
    seat: str
    lines: Sequence[StoryLine]
    dice: Sequence[RolledDie]
    typed: bool


class Remarks:
    def __init__(self, locator: Locator, is_public: bool) -> None:
        self._locator, self._is_public = locator, is_public
        self._notices: list[Notice] = []
        self._undos = UndoStories(locator)
        self._has_started = False
        self._shared_seats: set[str | None] = set()
        self._called: set[tuple[int, str, str]] = set()
        self._free_rolls: defaultdict[int, list[Remark]] = defaultdict(list)
        """By round."""
        self._secrets = 0

    def follow(self, told: Told) -> None:
        """Until the start, the GM's edits and undos are his setting up."""
        self._has_started |= self._locator.round_of(told.seq) > 0
        for kind, text in self._remarks_on(told):
            self.add(told, kind, text)
        if told.lines and told.lines[0].type == "Rolled" and not told.typed:
            free_roll = self.remark(told, "extra draw", told.lines[0].text)
            self._free_rolls[free_roll.round].append(free_roll)
        self._undos.follow(told.seq, told.lines)
        if told.lines and told.lines[0].undone is not None and self._has_started:
            self._undos.take_back(told.lines[0].undone, self.remark(told, "undo", ""))
        if self._is_public:
            self._notices += self._disclosed(told)

    def add(self, told: Told, kind: Kind, text: str) -> Remark:
        remark = self.remark(told, kind, text)
        self._notices.append(Notice(told.seq, text, (remark,)) if kind == "fork" else Notice.of(remark))
        return remark

    def notices(self) -> list[Notice]:
        free_rolls = map(_of_free_rolls, self._free_rolls.values())
        return sorted([*self._notices, *free_rolls, *self._undos.notices()], key=lambda notice: notice.seq)

    def remark(self, told: Told, kind: Kind, text: str) -> Remark:
        who, round = self._locator.seat_name(told.seat), self._locator.round_of(told.seq)
        return Remark(kind, told.seq, told.time, who, text, round)

    def _remarks_on(self, told: Told) -> Iterator[tuple[Kind, str]]:
        lines = told.lines
        story = " ".join(line.text for line in lines if line.type not in _ASIDES)
        first = lines[0] if lines else StoryLine("", "")
        if told.typed:
            faces = _faces([(sides, face) for sides, face, _ in told.dice])
            yield "typed dice", f"{self._sender(told.seat)} typed the dice ({faces}). {story}".rstrip()
        elif untold := _untold_dice(told):
            yield "extra draw", f"Dice were rolled, with nothing told of them ({_faces(untold)})."
        if first.type in _CALLED_FOR and self._is_called_again(told):
            yield "extra draw", f"The GM called for the same roll again. {story}"
        yield from (("declared result", line.text) for line in lines if line.type == "Declared")
        if any(each.gm for line in lines for roll in line.rolls for each in roll.modifiers):
            yield "modifier", f"The GM gave a modifier of his own. {story}"
        elif first.type == "Rechained":
            yield "new chain", story
        elif first.type == "DeviceNoted" or (first.type == "SeatReturned" and first.speaker is None):
            self._shared_seats.add(first.seat)
            yield "new device", story
        elif first.gm and first.undone is None and first.type not in ROUTINE and self._has_started:
            yield "GM edit", f"By the GM's hand: {story}"

    def _is_called_again(self, told: Told) -> bool:
        """Calling for a combatant's roll until he fails it is a re-roll that needs no undo."""
        line, round = told.lines[0], self._locator.round_of(told.seq)
        calls = {(round, line.type, roll.of[0]) for roll in line.rolls if roll.of}
        is_again = not self._called.isdisjoint(calls)
        self._called |= calls
        return is_again

    def _sender(self, seat: str) -> str:
        name = self._locator.seat_name(seat)
        return f"Someone in {name}'s seat" if seat in self._shared_seats else name

    def _disclosed(self, told: Told) -> Iterator[Notice]:
        """One remark for each secret act, with its kind and round and no more."""
        for acts in (acts for line in told.lines for acts in line.secrets):
            self._secrets += acts.count
            if acts.count < 1 or self._secrets > 2 * min(told.seq, COMMITS):
                raise Damaged(told.seq, "counts secrets that the log has no room for")
            noun = f"secret {NOUNS[acts.kind]}"
            remark = Remark(acts.kind, told.seq, told.time, "", f"A {noun}.", acts.round)
            yield Notice.of(*[remark] * acts.count, text=f"{counted(acts.count, noun)}.")


def _of_free_rolls(remarks: Sequence[Remark]) -> Notice:
    """A round's make one line, lest they bury the rest."""
    rollers = listed(dict.fromkeys(each.who for each in remarks))
    return Notice.of(*remarks, text=f"{len(remarks)} free rolls, by {rollers}." if remarks[1:] else "")


def _untold_dice(told: Told) -> list[tuple[int, int]]:
    """A server that rolled many and told one would be choosing."""
    shown = Counter((roll.sides, face) for line in told.lines for roll in line.rolls for face in roll.faces)
    return list((Counter((sides, face) for sides, face, _ in told.dice) - shown).elements())


def _faces(dice: Sequence[tuple[int, int]]) -> str:
    return ", ".join(f"d{sides}: {face}" for sides, face in dice)
