"""Our part in the dice: answering as a witness, and remembering that. docs/audit.md specifies it."""

import secrets
import time

import msgspec

from overbear_clients.client.connection import Message
from overbear_domain.log.witnessing import Answer, Fate, Witnessed, fate_of, pledge_of

WARNINGS: dict[Fate, str] = {
    "replaced": "The server asked us to witness a roll, and then made another move in its place.",
    "dropped": "The server left our answer out of a roll that we witnessed, and does not say so.",
}


class Witness:
    def __init__(self) -> None:
        self.answers: list[Answer] = []
        self._secret = secrets.token_hex(16)
        self._unjudged: list[Answer] = []
        self._early: Message | None = None

    @property
    def pledge(self) -> str:
        return pledge_of(self._secret)

    def reply(self, ask: Message | None, seq: int) -> Message | None:
        """To an ask, or with None to the one that came early. `seq` is the latest commit that we have.

        We answer only for the very next commit, so that we can always tell what became of the answer.
        """
        if ask is None:
            ask, self._early = self._early, None
        if ask is None or ask["seq"] > seq + 1:
            self._early = ask
            return None
        # Another server may be finishing the same command. The same answer gives it nothing new.
        given = next((each for each in self.answers[-2:] if each.digest == ask["digest"]), None)
        if self.pledge in ask["pledges"]:
            if given is None and ask["seq"] == seq + 1:
                given = Answer(ask["seq"], ask["digest"], self._secret, time.time_ns() // 1_000_000)
                self.answers.append(given)
                self._unjudged.append(given)
            self._secret = secrets.token_hex(16)
        answer = {"digest": given.digest, "answer": given.answer} if given else {}
        return {"type": "witness", "pledge": self.pledge, **answer}

    def judge(self, update: Message) -> str | None:
        """A warning, if this commit is one that no honest server makes after what it asked us."""
        if not self._unjudged:
            return None
        due = [each for each in self._unjudged if each.seq == update["seq"]]
        self._unjudged = [each for each in self._unjudged if each.seq > update["seq"]]
        witnessed = msgspec.convert(update.get("witnessed"), Witnessed | None)
        return next(filter(None, (WARNINGS.get(fate_of(each, witnessed)) for each in due)), None)

    def start_over(self) -> None:
        """History has changed, so what follows says nothing of the answers still open."""
        self._unjudged, self._early = [], None
