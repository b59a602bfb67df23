"""Records this release's golden fights: `python -m tests.golden.record [FOLDER]`.

The folder is named after the version unless another name is given, and one that exists is never touched:
it stands for the fights that people have stored and exported with that release.
"""

import asyncio
import gzip
import json
import os
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from overbear_domain.analysis.audit.log import log_lines
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server.access.tokens import TokenSigner, fight_id
from overbear_server.files.backups.archive import Archive, SavedFight
from overbear_server.live.creation import entry_of
from overbear_server.live.secrets import Secrets
from overbear_server.store import host_key, open_store, provide_store
from tests.golden.fights import golden_fights
from tests.golden.recorded import RECORDINGS
from tests.support.command_line import overbear
from tests.support.fight import viewer_of
from tests.support.programs import search_path
from tests.support.raw_client import HostedFight, RawClient, fetch
from tests.support.serving import Server

SECRETS = Secrets(dice=b"golden dice".ljust(32), tokens=b"golden tokens".ljust(32))
HOST_KEY = "the-golden-host-key"
STORE_FILES = {"redis": "*.aof*", "sqlite": "*.sqlite3"}


def record(folder):
    """Writes each fight's logs and links, two pages, a backup, and a data folder for each store."""
    fights = {}
    for rules in RULE_SETS:
        fights |= golden_fights(rules, _id, SECRETS.dice)
    links = {name: _links(fight) for name, fight in fights.items()}
    for name, fight in fights.items():
        for seat in ("gm", None, "p1") if name.endswith("tour") else ("gm", None):
            viewer = viewer_of(seat)
            lines = log_lines(fight.timeline, viewer, for_replay=True)
            _write(folder / f"{name}.{viewer.role}.jsonl.gz", b"\n".join(lines) + b"\n")

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        _fill(scratch / "data", "sqlite", [_saved(fight) for fight in fights.values()])
        with Server(scratch, "--rate-limit", "0", host_key=None) as server:
            links |= _use_server(server, folder, links)
            server.stop()
        _must(overbear("backup", folder / "fights.backup", "--data-dir", scratch / "data"))
        _fill(scratch / "redis", "redis", list(Archive(folder / "fights.backup").fights()))
        _keep(scratch / "data", "sqlite", folder)
        _keep(scratch / "redis", "redis", folder)
    (folder / "links.json").write_text(json.dumps(links, indent=2) + "\n")


def _id(name):
    return fight_id(SECRETS.tokens, "golden", name)


def _links(fight):
    """`revoked` holds the tokens that were good once, and must stay bad."""
    signer = TokenSigner(SECRETS.tokens)

    def tokens(membership):
        return signer.links(membership) | {seat: signer.token(membership, seat) for seat in membership.seats}

    current = tokens(fight.fight.membership)
    ever = {token for step in fight.timeline.steps() for token in tokens(step.after.membership).values()}
    return {"fight": fight.fight.id, **current, "revoked": sorted(ever - set(current.values()))}


def _saved(fight):
    return SavedFight(fight.fight.id, SECRETS.pack(), list(map(entry_of, fight.timeline.steps())))


def _use_server(server, folder, links):
    """What only a server writes: a sample with a player, its fork, an import, and the pages."""
    server.host_key = HOST_KEY
    with HostedFight(server, sample="gatehouse") as hosted:
        player = hosted.join("player", name="Ana")
        gm = hosted.join("gm")
        forked = gm.must("fork")
        made = {
            "hex-sample": {"fight": hosted.id, **hosted.tokens, "p1": player.joined["token"]},
            "hex-sample-fork": {"fight": forked["fight"], **forked["tokens"]},
        }

    exported = server.folder / "export.jsonl"
    exported.write_bytes(_export(server, links["shove-fork"], "gm", "jsonl"))
    link = _must(overbear("import", exported, "--server", server.host_link))
    id, token = link.strip().rpartition("/")[2].split("#")
    with RawClient(server) as client:
        client.must("join", fight=id, token=token)
        made["shove-imported"] = {"fight": id, **client.must("links")["tokens"]}

    for name, tokens in made.items():
        for role in ("gm", "spectator"):
            _write(folder / f"{name}.{role}.jsonl.gz", _export(server, tokens, role, "jsonl"))
    _write(folder / "brawl-fork.gm.html.gz", _export(server, links["brawl-fork"], "gm", "html"))
    _write(folder / "hex-house.spectator.html.gz", _export(server, links["hex-house"], "spectator", "html"))
    return made


def _export(server, tokens, role, extension):
    path = f"/f/{tokens['fight']}/export.{extension}"
    status, _, body = fetch(server, path, Authorization=f"Bearer {tokens[role]}")
    assert status == 200, body
    return body


def _must(run):
    assert run.returncode == 0, run.stderr
    return run.stdout


def _write(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def _fill(data_dir, kind, fights):
    host_key(data_dir, HOST_KEY)
    with provide_store(data_dir, kind) as location:
        asyncio.run(_store(location, fights))


async def _store(location, fights):
    store = await open_store(location)
    try:
        for fight in fights:
            first, *later = fight.entries
            assert await store.create(fight.id, fight.secrets, [first])
            for before, entry in zip(fight.entries, later, strict=False):
                assert await store.append(fight.id, before.hash, entry)
    finally:
        await store.close()


def _keep(data_dir, kind, folder):
    """Keeps the data, the mark of its kind and the host key, and leaves out locks, logs and settings."""
    for path in [data_dir / "store", data_dir / "host-key", *data_dir.rglob(STORE_FILES[kind])]:
        copy = folder / kind / path.relative_to(data_dir)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


if __name__ == "__main__":
    os.environ["PATH"] = search_path()
    target = RECORDINGS / (sys.argv[1] if len(sys.argv) > 1 else version("overbear"))
    if target.exists():
        sys.exit(f"{target} is already recorded. Raise the version, or name another folder.")
    with tempfile.TemporaryDirectory() as draft:
        record(Path(draft))
        shutil.copytree(draft, target)
    print(f"Recorded {target}.")
