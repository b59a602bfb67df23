"""The rules as a library: one fight, played as its GM, with no server."""

from collections.abc import Mapping, Sequence
from secrets import randbits
from typing import Any

import msgspec

from overbear_domain.analysis.simulation import simulate
from overbear_domain.dice.chain import digest
from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.decide import choices
from overbear_domain.fight.decide.odds import odds
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.fight.projection.view import view
from overbear_domain.log.envelope import CommandEnvelope, Stamp
from overbear_domain.refusal import Refusal, Refused
from overbear_domain.seats import GM, SERVER, Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message

_THE_GM = Viewer("gm", GM)
_SEED_BITS = 48  # Few enough for JSON readers to keep exactly.


class Skirmish:
    """Speaks the plain data of docs/protocol.md, and raises `Refused`."""

    def __init__(
        self, rules: str, *, options: Mapping[str, Any] | str | None = None, seed: int | None = None
    ) -> None:
        self._timeline = Timeline()
        self._seed = randbits(_SEED_BITS) if seed is None else seed
        self._dice_secret = DiceSecret(str(self._seed).encode())
        create = {"do": "create", "fight": "skirmish", "rules": rules, "options": _as_dict(options)}
        self._commit(SERVER, create | {"corrections": CORRECTIONS}, None)

    def command(self, command: Mapping[str, Any], *, rolls: Sequence[int] | None = None) -> list[Message]:
        """Carries it out, and gives its events."""
        return list(_as_data(story_of(self._commit(GM, _as_dict(command), rolls)).for_gm()))

    @property
    def seed(self) -> int:
        """The one given, or else the one drawn. The same seed and commands give the same dice."""
        return self._seed

    def __repr__(self) -> str:
        return f"Skirmish({self._timeline.fight.rules.name!r}, seed={self._seed})"

    @property
    def view(self) -> Message:
        return dict(_as_data(view(self._timeline.fight, _THE_GM)))

    def moves(self, actor: str) -> list[Message]:
        return list(_as_data(choices.moves(self._timeline.fight, _THE_GM, actor)))

    def odds(self, command: Mapping[str, Any]) -> Message:
        return dict(_as_data(odds(self._timeline.fight, _THE_GM, _as_dict(command))))

    def forecast(self, fights: int = 1000) -> Message:
        """Has the bots play it out from here, and leaves it as it is."""
        return dict(_as_data(simulate(self._timeline.fight, fights, self._seed)))

    def _commit(self, seat: str, command: Message, rolls: Sequence[int] | None) -> Step:
        id = str(self._timeline.seq + 1)
        outcome = self._timeline.propose(
            CommandEnvelope(seat, id, command, rolls), Stamp(0, digest(id)), self._dice_secret
        )
        if isinstance(outcome, Refusal):
            raise Refused(outcome.code, outcome.message, outcome.sides, outcome.count)
        assert isinstance(outcome, Step), "no id is used twice"
        self._timeline.accept(outcome)
        return outcome


def state_of(skirmish: Skirmish) -> Fight:
    """For the project's own packages. It is no part of the public API."""
    return skirmish._timeline.fight


def _as_dict(given: object) -> Any:
    """Anything but a mapping goes on as it is, to be accepted or refused like a client's."""
    return dict(given) if isinstance(given, Mapping) else given


def _as_data(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
