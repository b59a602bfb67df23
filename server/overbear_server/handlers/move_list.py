"""Keeps the answer to `moves` to a size that can be sent, whatever the crowd."""

from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from overbear_domain.fight.model.ruleset import Move
from overbear_server import limits

_encode = msgspec.json.Encoder().encode


def within_budget(moves: Iterable[Move]) -> Iterator[Move | None]:
    """Each verb has a budget. Past half of it a move loses its extras, and past all of it becomes None.

    The Nones let the caller pause between moves, however many are left out.
    """
    spent: Counter[type] = Counter()
    for move in moves:
        verb = type(move.command)
        if spent[verb] > limits.VERB_BYTES:
            yield None
            continue
        listed = replace(move, preview=None, allies=()) if spent[verb] > limits.VERB_BYTES // 2 else move
        spent[verb] += len(_encode(listed))
        yield listed
