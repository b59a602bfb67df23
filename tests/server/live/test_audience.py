"""Updates are made before their step is stored. Nobody can tell."""

import asyncio
import json
from unittest.mock import Mock

from overbear_domain.log.envelope import CommandEnvelope
from overbear_server.access.tokens import Grant
from overbear_server.live import audience as audience_module
from overbear_server.live.audience import Audience
from overbear_server.live.fight_aggregate import FightAggregate
from overbear_server.live.secrets import Secrets, new_stamp
from overbear_server.live.subscriber import Subscriber
from overbear_server.wire.encodings import JSON
from tests.support.fight import FightDriver


def duel():
    table = FightDriver(
        "brawl", {"name": "Ana", "side": "red", "hp": 9}, {"name": "Bo", "side": "blue", "hp": 9}
    )
    fight = FightAggregate(Secrets.fresh())
    for packed in table.timeline.packed:
        fight.read(packed)
    return fight, Audience(fight)


def prepared(fight, audience, command):
    proposal = fight.new_proposal(CommandEnvelope("gm", command["do"], command), new_stamp())
    for stage in fight.proposal_stages:
        stage(proposal)
    projection = fight.new_projection(proposal.step)
    for stage in fight.projection_stages:
        stage(projection)
    return audience.prepare(proposal.step, projection.updates, None)


def admit(audience, holder):
    """Gives the list in which that viewer's updates will arrive."""
    updates = []
    connection = Mock(encoding=JSON, write=lambda frame: updates.append(json.loads(frame[4:])))
    audience.admit(Subscriber(connection, Grant(holder, "0")))
    return updates


async def test_one_who_joins_while_a_step_is_being_stored_gets_it_too():
    fight, audience = duel()
    gm = admit(audience, "gm")
    broadcast = prepared(fight, audience, {"do": "end_turn"})
    spectator = admit(audience, "spectator")
    assert gm == spectator == []
    fight.accept(broadcast.step)
    await audience.send(broadcast)
    assert [update["hash"] for update in gm + spectator] == [broadcast.step.commit.hash] * 2
    assert {"op": "remove", "path": "/choices/ana"} in gm[0]["patch"]


async def test_a_step_that_lost_the_race_leaves_no_trace_in_the_winners_update():
    fight, audience = duel()
    gm = admit(audience, "gm")
    winner = prepared(fight, audience, {"do": "say", "text": "Wait!"}).step
    prepared(fight, audience, {"do": "end_turn"})
    await audience.publish(fight.read(winner.packed))
    assert [(update["hash"], update["patch"]) for update in gm] == [(winner.commit.hash, [])]


async def test_a_large_update_goes_in_slices_and_once_to_each_who_needs_it(monkeypatch):
    monkeypatch.setattr(audience_module, "BYTES_AT_ONCE", 100)
    fight, audience = duel()
    first, leaver, last = (admit(audience, "spectator") for _ in range(3))
    broadcast = prepared(fight, audience, {"do": "end_turn"})
    fight.accept(broadcast.step)

    sending = asyncio.create_task(audience.send(broadcast))
    await asyncio.sleep(0)
    assert (len(first), leaver, last) == (1, [], [])
    audience.remove(audience._subscribers()[1])
    newcomer = admit(audience, "spectator")
    await sending

    assert [update["hash"] for update in first + last] == [broadcast.step.commit.hash] * 2
    assert leaver == newcomer == []
