"""A whole fight with something of everything in it, for any rule set, and its exports."""

import io
import json
from functools import cache
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

import overbear_clients
from overbear_domain.analysis.audit.auditor import audit
from overbear_domain.analysis.audit.log import log_lines, sum_of_shown
from overbear_domain.analysis.bots import next_move
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.membership import Membership
from overbear_domain.log.hash_chain import hash_of, seal_of
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.seats import BOT
from overbear_server.files.exports.formats import export
from tests.support.fight import FightDriver, viewer_of

WEB = Path(overbear_clients.__file__).parent / "web"
LURKER = "Xyzzy the Unseen"
WHISPER = "the key is under the mat"


class SampleFight(FightDriver):
    """Ana (p1) plays the rule set's first sample against the GM, who has a hidden combatant. Bo (p2) talks.

    `seen` has each seat's live view after every commit.
    """

    def __init__(self, rules="hex", moves=24, finish=True, secret=b"a saga's dice"):
        self.seen = {"gm": [], "p1": [], None: []}
        sample = RULE_SETS[rules].samples[0]
        *sheets, last = sample.combatants
        lurker = {**last, "name": LURKER, "hidden": True}
        super().__init__(rules, *sheets, lurker, options=sample.options, start=False, secret=secret)
        self.seat("Ana")
        self.seat("Bo")
        self.send({"do": "assign", "side": sample.players, "seat": "p1"})
        self.do("start", rolls=None)
        self.play(moves // 2)
        self._interlude()
        self.play(moves - moves // 2)
        if finish:
            self.do("finish")

    def send(self, *arguments, **named):
        outcome = super().send(*arguments, **named)
        if isinstance(outcome, Step):
            for seat, views in self.seen.items():
                views.append(self.view(seat))
        return outcome

    def play(self, moves):
        """Everyone moves as a bot would, with the server's dice."""
        for _ in range(moves):
            everyone = self.fight.game.combatants
            bots = replace(self.fight, membership=Membership(owners=dict.fromkeys(everyone, BOT)))
            if (move := next_move(bots, everyone)) is None:
                return
            command = to_builtins(move)
            seat = self.fight.membership.owners.get(command.get("actor"), "gm")
            # A player's move may be aimed at someone whom only the GM sees.
            if not isinstance(self.send(command, None, seat), Step):
                assert isinstance(self.send(command, None), Step)

    def _interlude(self):
        hero = next(iter(self.fight.game.combatants))
        self.do("say", seat="p2", text='Go on, "Ana"! \\ </script> \u2028 \x7f\t é 🎲')
        self.do("say", seat="p1", text=WHISPER, to="gm")
        self.do("roll", seat="p2", dice="4d6kh3-1d4 for luck")
        self.do("roll", rolls=None, dice="3d20", secret=True)
        self.do("roll", rolls=[17], dice="1d20")
        self.do("damage", actor=hero, amount=1)
        self.do("undo")
        # A fraction, where the sheet takes one: JSON has several ways to write it.
        self.do("edit", actor=hero, set={"weight": 171.5} if "weight" in self[hero] else {"max_hp": 60})
        self.do("rechain", seat="server", reason="restored")


@cache
def finished_fight(rules="hex"):
    """One for all the tests that only read it."""
    return SampleFight(rules)


@cache
def published_fight():
    return SampleFight().do("publish")


def lines_of(table, seat="gm", for_replay=False):
    """The exported log as data: the header, then commit 1 at index 1."""
    return [json.loads(line) for line in log_lines(table.timeline, viewer_of(seat), for_replay)]


def text_of(lines):
    return "".join(f"{json.dumps(line)}\n" for line in lines)


def audited(log, *receipts):
    """Audits lines, text or bytes."""
    log = text_of(log) if isinstance(log, list) else log
    return audit(io.BytesIO(log.encode() if isinstance(log, str) else log), receipts)


def exported(table, extension, seat="gm"):
    return b"".join(export(table.timeline, viewer_of(seat), extension, WEB))


def rehashed(lines):
    """What a forger does after his change: every hash made good again."""
    prev = ""
    for seq, line in enumerate(lines[1:], 1):
        seal = seal_of(line["closed"]) if "closed" in line else line["seal"]
        line.update(seq=seq, prev=prev, hash=hash_of(seq, prev, line["open"], seal))
        if "shown" in line:
            line["sum"] = sum_of_shown(line["hash"], line["shown"])
        prev = line["hash"]
    lines[0].update(commits=len(lines) - 1, head=prev)
    return lines
