"""Keeping a fight's receipts and our answers as a witness, for `overbear audit` to find."""

import asyncio
import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import platformdirs

from overbear_clients import Campaign, Table
from overbear_domain.analysis.audit.evidence import Evidence

SECONDS_BETWEEN_SAVES = 2


async def keep_evidence(table: Table | Campaign) -> None:
    """Until it is cancelled. Each sitting has a file of its own, which no other terminal overwrites."""
    file = _folder(table.evidence["fight"]) / f"{os.urandom(8).hex()}.json"
    saved = None
    try:
        while True:
            if saved != table.hash:
                saved = table.hash
                _save(file, table.evidence)
            await asyncio.sleep(SECONDS_BETWEEN_SAVES)
    finally:
        _save(file, table.evidence)


def recall_evidence(fight: str) -> list[Evidence]:
    """From every sitting on this machine. Raises `Unreadable` or OSError."""
    return [Evidence.read(file.read_bytes()) for file in sorted(_folder(fight).glob("*.json"))]


def _save(file: Path, evidence: Mapping[str, Any]) -> None:
    """A machine that keeps nothing can still play."""
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.with_suffix(".new").write_bytes(msgspec.json.encode(evidence))
        file.with_suffix(".new").replace(file)


def _folder(fight: str) -> Path:
    # The id may come from a file, so it is never a path itself.
    name = hashlib.sha256(fight.encode(errors="replace")).hexdigest()[:32]
    return platformdirs.user_state_path("overbear", appauthor=False) / "evidence" / name
