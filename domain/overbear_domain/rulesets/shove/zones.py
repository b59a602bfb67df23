"""The field: a grid of zones, named by lane and rank, such as C4 (S1)."""

import re
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta

from overbear_domain.refusal import invalid
from overbear_domain.rulesets.shove.options import ZONE_NOTES, Options
from overbear_domain.values import quoted

Zone = Annotated[str, Meta(max_length=8, extra=ZONE_NOTES)]
Zones = tuple[str, ...]

_NAME = re.compile("[A-Z][1-9][0-9]?")


def zone_at(lane: int, rank: int) -> str:
    """Both count from 1."""
    return f"{ascii_uppercase[lane - 1]}{rank}"


def lane_of(zone: str) -> int:
    return ascii_uppercase.index(zone[0]) + 1


@lru_cache(maxsize=4096)
def rank_of(zone: str) -> int:
    return int(zone[1:])


def check_zone(options: Options, zone: str) -> None:
    if not (_NAME.fullmatch(zone) and lane_of(zone) <= options.lanes and rank_of(zone) <= options.ranks):
        last = zone_at(options.lanes, options.ranks)
        raise invalid(f"There is no zone {quoted(zone)}: the field runs from A1 to {last}.")


@lru_cache(maxsize=4096)
def steps_between(one: str, other: str) -> int:
    """Along lanes and ranks, never diagonally."""
    return abs(lane_of(one) - lane_of(other)) + abs(rank_of(one) - rank_of(other))


def along_lane(options: Options, zone: str) -> Zones:
    return _next_to(zone, options.lanes, options.ranks)[0]


def along_rank(options: Options, zone: str) -> Zones:
    return _next_to(zone, options.lanes, options.ranks)[1]


def adjacent(options: Options, zone: str) -> Zones:
    in_its_lane, in_its_rank = _next_to(zone, options.lanes, options.ranks)
    return in_its_lane + in_its_rank


@lru_cache(maxsize=4096)
def _next_to(zone: str, lanes: int, ranks: int) -> tuple[Zones, Zones]:
    """Along its lane, and along its rank."""
    lane, rank = lane_of(zone), rank_of(zone)
    return (
        tuple([zone_at(lane, each) for each in (rank + 1, rank - 1) if 1 <= each <= ranks]),
        tuple([zone_at(each, rank) for each in (lane - 1, lane + 1) if 1 <= each <= lanes]),
    )
