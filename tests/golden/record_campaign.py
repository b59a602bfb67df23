"""Records this release's golden campaign: `python -m tests.golden.record_campaign [FOLDER]`.

As with the fights, a folder that exists is never touched.
"""

import gzip
import json
import os
import sys
import tempfile
from base64 import b64encode
from importlib.metadata import version
from pathlib import Path

from tests.golden.recorded import CAMPAIGNS
from tests.support.campaign import ADA, BEA, ORC, HostedCampaign, token_of
from tests.support.command_line import overbear
from tests.support.programs import search_path
from tests.support.raw_client import HostedFight, start_skirmish
from tests.support.serving import Server


def record():
    """By name: the GM's and the spectators' exports, a backup, and the links that open that."""
    with tempfile.TemporaryDirectory() as name, Server(Path(name), "--rate-limit", "0") as server:
        backup, data_dir = Path(name, "campaign.backup"), ("--data-dir", server.data_dir)
        with HostedFight(server) as first:
            table = first.join("gm")
            start_skirmish(table)
            first.join("player", name="Jo", device="the-laptop-of-jo")
            table.do("assign", actor="ada", seat="p1")
            with HostedCampaign(server, name="Fridays", fight=first.id, token=first.tokens["gm"]) as campaign:
                table.do("finish")
                _seat(campaign, gm := campaign.join("gm"))
                _play(campaign, gm, first.id)
                host, log = campaign.connect(), campaign.export("gm")
                host.must("upload", key=server.host_key, offset=0, data=b64encode(log).decode())
                made = host.must("import", key=server.host_key)
                campaign.id, campaign.tokens = made["campaign"], made["tokens"]
                overbear("backup", backup, *data_dir).check_returncode()
                overbear("restore", backup, *data_dir, "--fight", campaign.id, "--replace").check_returncode()
                overbear("backup", backup, *data_dir).check_returncode()
                links = {"campaign": campaign.id, **campaign.tokens}
                return {
                    "gm.jsonl.gz": gzip.compress(campaign.export("gm"), mtime=0),
                    "spectator.jsonl.gz": gzip.compress(campaign.export("spectator"), mtime=0),
                    "campaign.backup": backup.read_bytes(),
                    "links.json": json.dumps(links, indent=2).encode() + b"\n",
                }


def _seat(campaign, gm):
    al, cy, _, _ = (campaign.join("player", name=name) for name in ("Al", "Cy", "Di", "Ed"))
    gm.do("add", combatants=[ADA | {"name": "Fay"}, BEA, BEA | {"name": "Gus"}])
    gm.do("offer", actor="fay")
    al.do("claim", actor="fay")
    al.do("give_back", actor="fay")
    gm.do("assign", actor="fay", seat="p2")
    al.do("edit", actor="fay", set={"str": 17})
    campaign.join(al.must("links")["tokens"]["own"], device="the-phone-of-al-1")
    cy.do("ask_seat", seat="p1")
    gm.do("return_seat", seat="p3")
    gm.do("unseat", seat="p4")
    gm.do("expel", seats=["p5"])
    gm.do("reissue", link="referee")
    gm.do("link_sides", sides=["party"])
    gm.do("put_on_side", seat="p2")
    side_link = gm.must("links")["tokens"][gm.view["side_links"]["party"]]
    campaign.join(side_link, name="Ivy", device="the-phone-of-ivy")
    gm.do("put_on_side", seat="p6")
    campaign.join(side_link, device="the-phone-of-ivy")


def _play(campaign, gm, first):
    gm.do("configure", name="Saturdays")
    gm.do("remove", actor="gus")
    gm.do("house_rules", rules="shove", options={"lanes": 4})
    gm.do("keep_bestiary", name="Caves", combatants=[ORC])
    gm.do("drop_bestiary", name="Caves")
    crowded = campaign.prepare("brawl", combatants=[ORC] * 499)
    assert gm.refusal("command", command={"do": "begin", "fight": crowded}) == "illegal"
    gm.do("begin", fight=crowded, party=["bea"])
    assert gm.refusal("command", command={"do": "send_in", "actors": ["fay"]}) == "illegal"
    for fight in (crowded, campaign.prepare()):
        campaign.join("gm", fight).must("delete")
    gm.until(lambda _: not (gm.view["current"] or gm.view["prepared"]))
    for rules, counts in (("hex", True), ("shove", False), ("brawl", None), ("hex", None)):
        gm.do("begin", fight=(fight := campaign.prepare(rules)), party=["ada", "bea"])
        table = campaign.join("gm", fight)
        gm.do("send_in", actors=["fay"])
        table.do("damage", actor="fay", amount=3)
        table.do("effect", actor="fay", name="Cursed", hit=-1)
        table.do("configure", name=f"A fight of {rules}")
        gm.until(lambda _, fight=fight: gm.view["fights"][fight]["name"].startswith("A fight of"))
        if counts is not None:
            table.do("colours", colours={"party": "green", "foes": "gold"})
            table.do("finish", counts=counts, recruits=["orc"] if counts else [])
            gm.do("rest", hp=1)
        elif rules == "brawl":
            gm.do("abandon", fight=fight)
            gm.do("dispel", actor="fay", name="Cursed")
    campaign.join(token_of(campaign.join("player", name="Hal")), first)
    campaign.prepare("shove")


if __name__ == "__main__":
    os.environ["PATH"] = search_path()
    target = CAMPAIGNS / (sys.argv[1] if len(sys.argv) > 1 else version("overbear"))
    if target.exists():
        sys.exit(f"{target} is already recorded. Raise the version, or name another folder.")
    files = record()
    target.mkdir(parents=True)
    for name, content in files.items():
        (target / name).write_bytes(content)
    print(f"Recorded {target}.")
