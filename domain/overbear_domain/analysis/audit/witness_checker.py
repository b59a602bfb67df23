"""Checks each roll's witnesses, and holds the log against what one of them remembers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from overbear_domain.analysis.audit.verdict import Finding, OpenRoll
from overbear_domain.fight.model.commit import Open
from overbear_domain.log.hash_chain import Damaged
from overbear_domain.log.witnessing import Answer, Witnessed, digest_of, fate_of, pledge_of
from overbear_domain.seats import GM
from overbear_domain.words import counted, listed

UNHEARD = (
    "You answered as a witness, and the roll was made without your answer. A slow connection does that, "
    "and so would a host who picked among the outcomes."
)
NEVER_MADE = (
    "You were asked to witness a roll, and the log stops just short of it. "
    "Unless this copy is older than that, the roll was never made."
)
_MOST_LISTED = 10


class WitnessChecker:
    def __init__(self, answers: Sequence[Answer], name_of: Callable[[str], str]) -> None:
        self.rolls: list[OpenRoll] = []
        self._name_of = name_of
        self._own: defaultdict[int, list[Answer]] = defaultdict(list)
        for each in answers:
            self._own[each.seq].append(each)
        self._spent: set[str] = set()
        self._confirmed = 0

    def follow(self, seq: int, prev: str, opened: Open) -> bool:
        """Whether the reader's own answer went unheard. Raises `Damaged`."""
        witnesses = opened.witnessed.witnesses if opened.witnessed else ()
        if opened.witnessed:
            self._check(seq, prev, opened, opened.witnessed)
        if opened.draw:
            heard = [self._name_of(each.seat) for each in witnesses if each.answer is not None]
            unheard = [self._name_of(each.seat) for each in witnesses if each.answer is None]
            self.rolls.append(OpenRoll(seq, tuple(dict.fromkeys(heard)), tuple(dict.fromkeys(unheard))))
        own = self._own.get(seq, ())
        if len({each.digest for each in own}) > 1:
            raise Damaged(seq, "was put to you as a witness twice, each time for another command")
        fates = {fate_of(each, opened.witnessed) for each in own}
        if "replaced" in fates:
            raise Damaged(seq, "is not the command that you witnessed, so that one's roll was thrown away")
        if "dropped" in fates:
            raise Damaged(seq, "leaves out the answer that you gave as a witness, and does not say so")
        self._confirmed += "used" in fates and not self.rolls[-1].unheard
        return "unheard" in fates

    def _check(self, seq: int, prev: str, opened: Open, witnessed: Witnessed) -> None:
        witnesses = witnessed.witnesses
        if opened.draw is None or not witnesses:
            raise Damaged(seq, "has witnesses and no roll, or says that it has witnesses and names none")
        if witnessed.digest != digest_of(
            seq, prev, opened.seat, opened.entropy, witnessed.command, witnesses
        ):
            raise Damaged(seq, "is not what its witnesses were shown, or has lost or gained a witness")
        if opened.entropy is None and any(each.seat == GM for each in witnesses):
            raise Damaged(seq, "has the GM as a witness, and is no player's command")
        answers = {each.answer: each.pledge for each in witnesses if each.answer is not None}
        if any(each.answer is not None and pledge_of(each.answer) != each.pledge for each in witnesses):
            raise Damaged(seq, "has an answer other than the one that its witness pledged")
        if not self._spent.isdisjoint(answers):
            raise Damaged(seq, "uses a witness's answer that was given for an earlier roll")
        self._spent.update(answers)

    def was_asked_for(self, seq: int) -> bool:
        return seq in self._own

    def finding(self) -> Finding:
        return Finding("witnesses", tuple(self._proved()), tuple(self._not_proved()))

    def _proved(self) -> Iterator[str]:
        if whole := [roll for roll in self.rolls if roll.witnesses and not roll.unheard]:
            names = _with_counts([name for roll in whole for name in roll.witnesses])
            yield f"{self._share(len(whole))} had witnesses, asked once the command was fixed: {names}."
        if self._confirmed:
            yield (
                f"This device witnessed {_rolls(self._confirmed)}. "
                "Nobody could foresee how those dice would fall, not even the host."
            )

    def _not_proved(self) -> Iterator[str]:
        if alone := [roll for roll in self.rolls if not roll.witnesses and not roll.unheard]:
            which = f" ({_commits(alone)})" if len(alone) < len(self.rolls) else ""
            yield f"That the host did not foresee the {_rolls(len(alone))} that had no witness{which}."
        if short := [roll for roll in self.rolls if roll.unheard]:
            names = _with_counts([name for roll in short for name in roll.unheard])
            yield (
                f"That the host had no choice in the {_rolls(len(short))} for which a witness was asked and "
                f"not heard ({_commits(short)}): {names}. "
                "A sleeping phone looks the same as a dropped answer."
            )
        if others := len(self.rolls) - len(alone) - len(short) - self._confirmed:
            yield (
                f"That the witnesses of {_rolls(others)} were who the log says, and not the host. "
                "Only a witness's own device can confirm its part."
            )

    def _share(self, count: int) -> str:
        return "Every open roll" if count == len(self.rolls) else f"{count} of the {_rolls(len(self.rolls))}"


def _rolls(count: int) -> str:
    return counted(count, "open roll")


def _with_counts(names: Sequence[str]) -> str:
    return listed(f"{name} ({count})" for name, count in Counter(names).items())


def _commits(rolls: Sequence[OpenRoll]) -> str:
    numbers = [str(roll.seq) for roll in rolls[:_MOST_LISTED]]
    more = [f"{len(rolls) - _MOST_LISTED} more"] if len(rolls) > _MOST_LISTED else []
    return f"commit{'s' * (len(rolls) > 1)} {listed(numbers + more)}"
