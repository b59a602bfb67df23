"""The verdict: what the clients were told, held against what the store has."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

FULL_RUN = "FAULTS_FULL_RUN"


def times(full: int, short: int = 1) -> int:
    """How often to repeat a fault: `full` under `python -m tests.faults`, and `short` under plain pytest."""
    return full if os.environ.get(FULL_RUN) else short


class Counts(NamedTuple):
    faults: int = 0
    kills: int = 0
    acknowledged: int = 0
    lost: int = 0
    doubled: int = 0
    disagreeing: int = 0


def count_lost(acknowledged: Mapping[str, int], stored_ids: Sequence[str]) -> int:
    """Commands that are not in the log at the `seq` of their `ok`."""
    return sum(stored_ids[seq - 1 : seq] != [id] for id, seq in acknowledged.items())


def count_doubled(stored_ids: Sequence[str]) -> int:
    return sum(count - 1 for count in Counter(stored_ids).values())
