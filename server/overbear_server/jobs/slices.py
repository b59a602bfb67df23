"""A worker's end of the scheduler: it works on one series for a moment, and remembers where it paused."""

import pickle
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any

import msgspec

from overbear_server.jobs.worker import JobContext

SLICE_SECONDS = 0.05

Item = Iterator[Any]
"""Yields None wherever it can be paused, and then its result, which is anything else."""


class Slice(msgspec.Struct, frozen=True):
    series: int
    recipe: bytes | None
    """The pickled function and arguments that give the series' items. A worker is sent them once."""
    numbers: list[int]
    """The items to work on, for as long as the slice lasts. One that was paused here comes first."""


class Progress(msgspec.Struct, frozen=True):
    results: list[Any]
    """Those of the slice's first items."""
    is_paused: bool
    """Whether the item after them is half done."""


_items: dict[int, Callable[[int], Item]] = {}
_paused: dict[int, Item] = {}


def run_slice(_context: JobContext, slice: Slice) -> Progress:
    deadline = monotonic() + SLICE_SECONDS
    if slice.recipe is not None:
        prepare, arguments = pickle.loads(slice.recipe)
        _items[slice.series] = prepare(*arguments)
    results: list[Any] = []
    for number in slice.numbers:
        item = _paused.pop(slice.series, None) or _items[slice.series](number)
        while (result := next(item)) is None:
            if monotonic() > deadline:
                _paused[slice.series] = item
                return Progress(results, is_paused=True)
        results.append(result)
        if monotonic() > deadline:
            break
    return Progress(results, is_paused=False)


def forget(_context: JobContext, series: list[int]) -> None:
    for each in series:
        _items.pop(each, None)
        _paused.pop(each, None)
