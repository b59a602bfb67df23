"""Changes that a host might make to the server's code. Ana sits at p1."""

from unittest.mock import patch

from msgspec.structs import replace

from overbear_domain.fight.stream import proposal
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.log.witnessing import digest_of
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.secrets import new_stamp
from overbear_server.live.witnesses import Witnesses

ask, decide_with_answers = Witnesses.ask, CommandQueue._decide_with_answers


async def hear_nobody(*arguments):
    return tuple(replace(each, answer=None) for each in await ask(*arguments))


async def forget_everyone(*arguments):
    await ask(*arguments)
    return ()


async def leave_her_out(witnesses, head, witnessed):
    chosen = tuple(each for each in witnessed.witnesses if each.seat != "p1")
    digest = digest_of(head.seq + 1, head.hash, "gm", None, witnessed.command, chosen)
    answered = await ask(witnesses, head, replace(witnessed, digest=digest))
    return tuple(each for each in answered if each.seat != "p1")


async def choose_the_puppets(*arguments):
    return tuple(
        each if each.seat == "p1" else replace(each, answer="0" * 32) for each in await ask(*arguments)
    )


async def roll_again(queue, reservation, sender):
    await decide_with_answers(queue, reservation, sender)
    stamp = new_stamp(queue._witnesses.ready())
    again = await queue._decide(reservation.envelope, stamp, sender)
    second = replace(reservation, salt=stamp.salt, witnessed=again.step.commit.open.witnessed)
    return await decide_with_answers(queue, second, sender)


async def say_something_else(queue, reservation, sender):
    await decide_with_answers(queue, reservation, sender)
    instead = CommandEnvelope("gm", "another", {"do": "say", "text": "Never mind."})
    return await queue._decide(instead, new_stamp(), sender)


async def roll_other_dice(queue, reservation, sender):
    envelope = replace(reservation.envelope, command={"do": "roll", "dice": "1d4"})
    with patch.object(proposal, "command_hash", lambda *_: reservation.witnessed.command):
        return await decide_with_answers(queue, replace(reservation, envelope=envelope), sender)
