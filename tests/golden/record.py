"""Records this release's golden fights: `python -m tests.golden.record`.

It replaces the folder of the current version and no other. Once a version is released, its folder must
never change: it stands for the fights that people have stored and exported with it.
"""

import asyncio
import json
import os
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from overbear_domain.audit.log import log_lines
from overbear_domain.rulesets import RULE_SETS
from overbear_server.live.chronicle import entry_of
from overbear_server.live.secrets import Secrets
from overbear_server.store import open_store, provide_store
from overbear_server.tokens import Mint, fight_id
from tests.support.programs import search_path
from tests.support.saga import Saga
from tests.support.table import GM, SPECTATOR

RECORDINGS = Path(__file__).parent / "recordings"
SECRETS = Secrets(dice=b"golden dice".ljust(32), tokens=b"golden tokens".ljust(32))
STORE_FILES = {"redis": "*.aof*", "sqlite": "*.sqlite3"}


def record(folder):
    sagas = {rules: Saga(rules, secret=SECRETS.dice) for rules in RULE_SETS}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for rules, saga in sagas.items():
        for viewer in (GM, SPECTATOR):
            lines = log_lines(saga.timeline, viewer, for_replay=True)
            (folder / f"{rules}.{viewer.role}.jsonl").write_bytes(b"\n".join(lines) + b"\n")
    mint = Mint(SECRETS.tokens)
    links = {rules: {"fight": _id(rules), **mint.links(saga.fight.ledger)} for rules, saga in sagas.items()}
    (folder / "links.json").write_text(json.dumps(links, indent=2) + "\n")
    for kind in STORE_FILES:
        _record_store(kind, sagas, folder / kind)


def _id(rules):
    return fight_id(SECRETS.tokens, "golden", rules)


def _record_store(kind, sagas, target):
    """Keeps the data and the mark of its kind, and leaves out locks, logs and settings."""
    with tempfile.TemporaryDirectory() as scratch:
        with provide_store(Path(scratch), kind) as location:
            asyncio.run(_store(location, sagas))
        for path in [Path(scratch, "store"), *Path(scratch).rglob(STORE_FILES[kind])]:
            copy = target / path.relative_to(scratch)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


async def _store(location, sagas):
    store = await open_store(location)
    try:
        for rules, saga in sagas.items():
            first, *later = map(entry_of, saga.timeline.steps())
            assert await store.create(_id(rules), SECRETS.pack(), [first])
            for before, entry in zip([first, *later], later, strict=False):
                assert await store.append(_id(rules), before.hash, entry)
    finally:
        await store.close()


if __name__ == "__main__":
    os.environ["PATH"] = search_path()
    record(current := RECORDINGS / version("overbear"))
    print(f"Recorded {', '.join(RULE_SETS)} in {current}.")
