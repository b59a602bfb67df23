"""A sample fight whose rolls have witnesses, and changes to its log that only they give away."""

from functools import cache
from unittest.mock import patch

from msgspec.structs import replace

from overbear_domain.dice.chain import digest
from overbear_domain.fight.model.commit import Step
from overbear_domain.log.witnessing import Witness, digest_of, pledge_of
from tests.support.forgeries import first
from tests.support.sample_fight import SampleFight


class WitnessedFight(SampleFight):
    """Ana, Bo and the GM are witnesses. Now and then one of them is not heard, or nobody is asked."""

    def __init__(self, rules):
        self.anas_answers = []
        super().__init__(rules)

    def send(self, *arguments, **named):
        seq, propose = self.timeline.seq + 1, self.timeline.propose
        secrets = {seat: digest(f"{seat} {seq}")[:32] for seat in ("p1", "p2", "gm")}
        witnesses = tuple(
            Witness(seat, pledge_of(secret), None if seq % 7 == place else secret)
            for place, (seat, secret) in enumerate(secrets.items())
            if seq % 5
        )

        def with_witnesses(envelope, stamp, secret):
            return propose(envelope, replace(stamp, witnesses=witnesses), secret)

        with patch.object(self.timeline, "propose", with_witnesses):
            outcome = super().send(*arguments, **named)
        if isinstance(outcome, Step) and (witnessed := outcome.commit.open.witnessed):
            self.anas_answers.append({"seq": seq, "digest": witnessed.digest, "answer": secrets["p1"]})
        return outcome


@cache
def witnessed_fight(rules="hex"):
    return WitnessedFight(rules)


def _heard(lines):
    line = first(lines, lambda part: "answer" in part.get("witnessed", {}).get("witnesses", [{}])[0])
    return line, line["open"]["witnessed"]["witnesses"]


def _show_again(line):
    opened, witnessed = line["open"], line["open"]["witnessed"]
    witnesses = [Witness(**each) for each in witnessed["witnesses"]]
    sender = (opened.get("seat"), opened.get("entropy"))
    witnessed["digest"] = digest_of(line["seq"], line["prev"], *sender, witnessed["command"], witnesses)


def a_witness_left_out(lines):
    line, witnesses = _heard(lines)
    witnesses.pop()
    return line


def a_witness_left_out_of_the_digest_too(lines):
    _show_again(line := a_witness_left_out(lines))
    return line


def no_witness_named(lines):
    line, witnesses = _heard(lines)
    witnesses.clear()
    return line


def another_answer(lines):
    line, witnesses = _heard(lines)
    witnesses[0]["answer"] = "0" * 32
    return line


def the_gm_as_his_own_witness(lines):
    line = first(lines, lambda part: "witnessed" in part and "entropy" not in part)
    line["open"]["witnessed"]["witnesses"][0]["seat"] = "gm"
    _show_again(line)
    return line


def an_answer_used_again(lines):
    earlier, witnesses = _heard(lines)
    line, _ = _heard(lines[earlier["seq"] :])
    line["open"]["witnessed"]["witnesses"][0] = witnesses[0]
    _show_again(line)
    return line


OF_THE_WITNESSES = (
    a_witness_left_out,
    a_witness_left_out_of_the_digest_too,
    no_witness_named,
    another_answer,
    the_gm_as_his_own_witness,
    an_answer_used_again,
)
