"""Works every die out again from what the server pledged before the fight."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from overbear_domain.analysis.audit.verdict import Finding
from overbear_domain.dice.chain import CHAIN_LENGTH, Draw, Draws, digest, face
from overbear_domain.dice.sources import RolledDie
from overbear_domain.fight.model.commit import Open
from overbear_domain.log.hash_chain import Damaged
from overbear_domain.seats import BOT, GM, SERVER
from overbear_domain.values import Value
from overbear_domain.words import counted

Die = tuple[int, int]
"""Its sides and its face."""


class FalseDie(Damaged):
    """A commit at fault for one die."""

    def __init__(self, seq: int, problem: str, die: Die) -> None:
        super().__init__(seq, problem)
        self.die = die


class SecretDice(Value):
    """One commit's secret dice, which wait for their veil."""

    seq: int
    draws: Draws
    dice: Sequence[Die]


class DiceChecker:
    def __init__(self, fight: str) -> None:
        self._fight = fight
        self._draws = Draws()
        self._waiting: defaultdict[str, list[SecretDice]] = defaultdict(list)
        """By the digest of their veil."""
        self._open = self._typed = self._unveiled = 0
        self.is_finished = False

    def follow(self, seq: int, opened: Open, drawn: Sequence[RolledDie] = ()) -> None:
        """`drawn` are the server's dice in a closed part. Raises `Damaged`, maybe for an earlier commit."""
        self._take_pledge(seq, opened)
        self._stir(seq, opened)
        if secret := [(sides, rolled) for sides, rolled, is_secret in drawn if is_secret]:
            self._waiting[self._draws.pledges[-1].veil].append(SecretDice(seq, self._draws, secret))
            self._draws = self._draws.drawn_in_secret()
        self._check_open_dice(seq, opened)
        _check_told(seq, opened)
        self._lift_veils(seq, opened)

    def _take_pledge(self, seq: int, opened: Open) -> None:
        if (opened.pledge is not None) != (seq == 1 or _tells(opened, "Rechained")):
            raise Damaged(seq, "changes to fresh dice without saying so, or says so and does not")
        if opened.pledge is not None:
            if opened.dice:
                raise Damaged(seq, "rolls dice that were not fixed beforehand")
            self._draws = self._draws.pledged(opened.pledge)

    def _stir(self, seq: int, opened: Open) -> None:
        if (opened.entropy is not None) == (opened.seat in (None, GM, BOT, SERVER)):
            raise Damaged(seq, "breaks the rule that players' moves, and no others, stir the dice")
        if opened.entropy is not None:
            self._draws = self._draws.stirred(opened.entropy)

    def _check_open_dice(self, seq: int, opened: Open) -> None:
        if any(not 1 <= rolled <= sides for sides, rolled in opened.dice):
            raise Damaged(seq, "has a die showing a face that it lacks")
        if (opened.draw is not None) != (bool(opened.dice) and not opened.typed):
            raise Damaged(seq, "lacks the proof of its dice, or has a proof and no dice")
        if opened.draw is None:
            self._typed += len(opened.dice)
            return
        self._check_link(seq, opened.draw)
        if opened.witnessed is not None and (answers := opened.witnessed.entropy):
            self._draws = self._draws.stirred(answers)
        _check_faces(seq, self._draws.open_seed(self._fight, opened.draw), opened.dice, "d")
        self._draws = self._draws.drawn(opened.draw)
        self._open += len(opened.dice)

    def _check_link(self, seq: int, draw: Draw) -> None:
        draws = self._draws
        if draw.number != draws.number + 1:
            raise Damaged(seq, f"is roll {draw.number}, where roll {draws.number + 1} was due")
        if digest(draw.link) != draws.last:
            raise Damaged(seq, "has dice other than those fixed beforehand")
        if (draw.next is not None) != ((draws.used + 1) % CHAIN_LENGTH == 0):
            raise Damaged(seq, "must fix more dice just when those fixed beforehand run out")

    def _lift_veils(self, seq: int, opened: Open) -> None:
        finishes = _tells(opened, "Finished")
        if not finishes and not opened.veils:
            return
        veils = {digest(veil): veil for veil in opened.veils}
        pledged = [pledge.veil for pledge in self._draws.pledges]
        if not finishes or not veils.keys() <= set(pledged):
            raise Damaged(seq, "gives a false proof of the secret dice, or one before the finish")
        if pledged[-1] not in veils:
            raise Damaged(seq, "finishes the fight without the proof of its secret dice")
        self.is_finished = True
        for key in filter(veils.__contains__, pledged):
            for secret in self._waiting.pop(key, ()):
                _check_faces(
                    secret.seq, secret.draws.secret_seed(self._fight, veils[key]), secret.dice, "secret d"
                )
                self._unveiled += len(secret.dice)

    def open_finding(self) -> Finding:
        proved = f"The server rolled {_dice(self._open, 'open')}, each as the proof in the log gives it."
        typed = f"That the {_dice(self._typed, 'open')} typed in fell so. The log has only the roller's word."
        return Finding("open dice", (proved,) if self._open else (), (typed,) if self._typed else ())

    def secret_finding(self) -> Finding:
        """For a copy that has the closed parts."""
        waiting = sum(len(secret.dice) for each in self._waiting.values() for secret in each)
        proved = (
            f"The server rolled {_dice(self._unveiled, 'secret')}, each as the proof at the finish gives it."
        )
        why = "never came, as happens after an import" if self.is_finished else "comes at the finish"
        lack = f"That the server rolled {_dice(waiting, 'secret')} fairly. The proof {why}."
        foreseen = "That the host did not foresee the secret dice. Nobody witnesses those."
        return Finding(
            "secret dice",
            (proved,) if self._unveiled else (),
            (lack,) if waiting else (),
            (foreseen,) if self._unveiled or waiting else (),
        )


def _tells(opened: Open, type: str) -> bool:
    return any(line.type == type for line in opened.told)


def _dice(count: int, kind: str) -> str:
    return counted(count, f"{kind} die", f"{kind} dice")


def _check_faces(seq: int, seed: str, dice: Sequence[Die], called: str) -> None:
    for index, (sides, rolled) in enumerate(dice):
        if sides < 1 or rolled != (due := face(seed, index, sides)):
            gives = f", where the dice fixed beforehand give {due}" if sides >= 1 else ""
            raise FalseDie(seq, f"records {rolled} on a {called}{sides}{gives}", (sides, rolled))


def _check_told(seq: int, opened: Open) -> None:
    told = Counter((roll.sides, each) for line in opened.told for roll in line.rolls for each in roll.faces)
    for sides, rolled in told - Counter(opened.dice):
        raise FalseDie(seq, f"tells of {rolled} on a d{sides}, which is not among its dice", (sides, rolled))
    if any(line.rolls and line.typed != opened.typed for line in opened.told):
        raise Damaged(seq, "does not tell the truth about whether its dice were typed in")
