"""A fight with no server, for tests that read like examples from a rulebook."""

import itertools
import json

import msgspec

from overbear_domain.dice.chain import digest
from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.decide.choices import aims_of, moves, verbs_of
from overbear_domain.fight.decide.odds import odds
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.fight.projection.choices_cache import ChoicesCache
from overbear_domain.fight.projection.updates import PROJECTION_STAGES, Projection
from overbear_domain.fight.projection.view import view
from overbear_domain.log.envelope import CommandEnvelope, Stamp
from overbear_domain.refusal import Refusal, Refused
from overbear_domain.seats import Viewer
from overbear_domain.timeline import Timeline

GM = Viewer("gm", "gm")
SPECTATOR = Viewer("spectator")


def as_json(value):
    """A value as a client would get it."""
    return json.loads(msgspec.json.encode(value))


def viewer_of(seat):
    return SPECTATOR if seat is None else GM if seat == "gm" else Viewer("player", seat)


def playing_on(moves):
    """The legal moves, less the two that take their maker out of the fight."""
    return [m for m in moves if "refused" not in m and m["command"]["do"] not in ("flee", "surrender")]


class FightDriver:
    """`FightDriver("hex", ana, bo)` adds the sheets and starts, with the sides in the order listed.

    Commands go as the GM with typed dice, unless `seat=` or `rolls=None` (the server's dice) say otherwise.
    Write `with_` and `from_` for the fields that Python reserves.
    """

    def __init__(
        self,
        rules,
        *sheets,
        options=None,
        start=True,
        secret=b"a test's dice",
        corrections=CORRECTIONS,
        prepared=False,
    ):
        self.timeline = Timeline()
        self.dice_secret = DiceSecret(secret)
        self._ids = itertools.count(1)
        self.choices_cache = ChoicesCache()
        self.updates = None
        self.witnesses = ()
        creation = {"fight": "fight", "rules": rules, "options": options, "corrections": corrections}
        self.do("create", seat="server", rolls=None, prepared=prepared, **creation)
        if sheets:
            self.do("add", combatants=list(sheets))
        if sheets and start:
            self.do("start", order=list(dict.fromkeys(sheet["side"] for sheet in sheets)))

    @property
    def fight(self):
        return self.timeline.fight

    def send(self, command, rolls=(), seat="gm", id=None, seen=None, turn=None):
        """Gives a `Step`, a `Repeat` or a `Refusal`."""
        if rolls == () and seat != "gm":
            rolls = None
        seq = self.timeline.seq + 1
        stamp = Stamp(1_800_000_000_000 + 1000 * seq, digest(f"salt {seq}")[:32], self.witnesses)
        order = CommandEnvelope(seat, id or f"id-{next(self._ids)}", command, rolls, seen, turn)
        outcome = self.timeline.propose(order, stamp, self.dice_secret)
        if isinstance(outcome, Step):
            self.timeline.accept(outcome)
            projection = Projection(outcome, self.choices_cache)
            for stage in PROJECTION_STAGES:
                stage(projection)
            self.updates = projection.updates
        return outcome

    def attempt(self, verb, rolls=(), seat="gm", id=None, seen=None, turn=None, **fields):
        return self.send(_command(verb, fields), rolls, seat, id, seen, turn)

    def do(self, verb, **fields):
        outcome = self.attempt(verb, **fields)
        assert isinstance(outcome, Step), outcome
        return self

    def refuses(self, verb, **fields):
        before = self.timeline.seq
        outcome = self.attempt(verb, **fields)
        assert isinstance(outcome, Refusal), f"{verb} was accepted"
        assert self.timeline.seq == before
        return outcome

    def seat(self, name, *combatants):
        """Seats a player, hands him the combatants, and gives his seat."""
        self.do("seat", seat="server", name=name)
        seat = f"p{self.fight.membership.seated}"
        for combatant in combatants:
            assert isinstance(self.send({"do": "assign", "actor": combatant, "seat": seat}), Step)
        return seat

    def view(self, seat="gm"):
        """`None` is a spectator's seat."""
        return as_json(view(self.fight, viewer_of(seat)))

    def __getitem__(self, id):
        return self.view()["combatants"][id]

    @property
    def turn(self):
        return self.fight.game.turn.round, self.fight.game.turn.side

    def events(self, seat="gm"):
        """Of the latest commit."""
        return as_json(self.updates.of(seat).events)

    def told(self, seat="gm"):
        return [event["type"] for event in self.events(seat)]

    def moves(self, actor, seat="gm"):
        return as_json(moves(self.fight, viewer_of(seat), actor))

    def beside_moves(self, actor, seat="gm"):
        """The rest of the answer to `moves`."""
        listed = moves(self.fight, viewer_of(seat), actor)
        aims = aims_of(self.fight, viewer_of(seat), actor, listed)
        return as_json({"verbs": verbs_of(self.fight, actor, listed), **aims})

    def odds(self, verb, seat="gm", **fields):
        try:
            return as_json(odds(self.fight, viewer_of(seat), _command(verb, fields)))
        except Refused as refused:
            return refused.refusal


def _command(verb, fields):
    return {"do": verb, **{name.rstrip("_"): value for name, value in fields.items()}}
