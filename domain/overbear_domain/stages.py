"""Work that pauses between its stages, so that a server can take many commands through each stage together.

A bare `yield` marks the end of a stage, and means nothing to the rules.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Stages = Generator[None, None, T]


def complete(stages: Stages[T]) -> T:
    """Runs every stage now, and gives the result."""
    try:
        while True:
            next(stages)
    except StopIteration as end:
        result: T = end.value
        return result
