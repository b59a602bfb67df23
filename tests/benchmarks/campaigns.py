"""A scene of the `limits` workload: a campaign with the longest history and the heaviest party."""

import asyncio
import os

from overbear_domain.campaign import limits
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.limits import NOTE_LENGTH, POWERS, SEATS
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.seats import GM, SERVER
from overbear_server.access.tokens import TokenSigner, campaign_id, fight_id
from overbear_server.live.campaign_aggregate import campaign_entry
from overbear_server.live.secrets import Secrets, new_stamp
from overbear_server.store import Location, open_store
from tests.benchmarks.sizes import Sizes
from tests.benchmarks.stalls import Bystander
from tests.benchmarks.utmost import long_name, share_of, visitor
from tests.support.serving import HOST_KEY


def campaign(watcher: Bystander, _: str, sizes: Sizes) -> None:
    id, token = asyncio.run(_store_a_long_history(watcher.rig.redis.url, sizes))
    powers = [{"name": f"Spell {number:94}", "damage": "10d6", "uses": 9} for number in range(POWERS)]
    sheet = {"hp": 50, "weight": 160, "note": "n" * NOTE_LENGTH, "powers": powers}
    party = [
        sheet | {"name": f"Hero {n}", "at": f"{1 + n // 9:02}{1 + n % 9:02}"}
        for n in range(share_of(limits.PARTY, sizes))
    ]
    with visitor(watcher) as gm, visitor(watcher) as table:
        watcher.ask(gm, "create_campaign", key=HOST_KEY)
        watcher.ask(gm, "join", campaign=id, token=token)
        watcher.ask(gm, "campaigns", key=HOST_KEY)
        watcher.do(gm, "add", combatants=party)
        watcher.do(gm, "keep_bestiary", name="Caves", combatants=party * 2)
        watcher.ask(gm, "bestiary", name="Caves")
        watcher.ask(gm, "discord")
        fight = watcher.ask(gm, "create", campaign=id, token=token, rules="hex")["fight"]
        watcher.do(gm, "begin", fight=fight, party=[])
        watcher.do(gm, "send_in", actors=[f"hero-{n}" for n in range(len(party))])
        watcher.ask(table, "join", fight=fight, token=token)
        watcher.do(table, "finish")
        fight = watcher.ask(gm, "create", campaign=id, token=token, rules="hex")["fight"]
        watcher.do(gm, "begin", fight=fight)
        watcher.ask(table, "join", fight=fight, token=token)
        watcher.do(table, "finish")
        watcher.do(gm, "rest")
        watcher.ask(gm, "dice")
        watcher.ask(gm, "links")
        watcher.ask(gm, "history", after=0)
        watcher.http("a campaign's export", gm, f"/c/{id}/export.jsonl", token)
    with visitor(watcher) as host:
        watcher.ask(host, "delete", fight=id, key=HOST_KEY)


async def _store_a_long_history(redis_url: str, sizes: Sizes) -> tuple[str, str]:
    """Only the campaign's own log: its past fights are as if deleted."""
    id, secrets, timeline, entries = campaign_id(os.urandom(16)), Secrets.fresh(), CampaignTimeline(), []

    def add(seat: str, verb: str, **fields: object) -> None:
        step = timeline.propose(
            CommandEnvelope(seat, os.urandom(12).hex(), {"do": verb, **fields}), new_stamp()
        )
        timeline.accept(step)
        entries.append(campaign_entry(step))

    add(SERVER, "found", campaign=id, name="Fridays")
    while timeline.seq < (limits.COMMITS - 4 * limits.FIGHTS - SEATS - 100) * sizes.share:
        add(GM, "configure", name=f"{timeline.seq:100}")
    for number in range(share_of(limits.FIGHTS - 2, sizes)):
        about = {"fight": fight_id(secrets.tokens, str(number)), "name": long_name(number)}
        add(SERVER, "prepare", **about, rules="hex")
        add(GM, "begin", fight=about["fight"])
        add(SERVER, "open", **about, asked=timeline.seq, hash="0" * 64)
        add(SERVER, "bring_home", **about, result={"seq": 9, "hash": "0" * 64, "time": 0, "rounds": 3})
    for number in range(share_of(SEATS, sizes)):
        add(SERVER, "seat", name=f"Player {number}")
    store = await open_store(Location("redis", redis_url))
    try:
        await store.create(id, secrets.pack(), entries)
    finally:
        await store.close()
    return id, TokenSigner(secrets.tokens).token(timeline.campaign.membership, GM)
