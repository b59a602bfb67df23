"""The field: a grid of zones, named by lane and rank, such as C4 (S1)."""

import re
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta

from overbear_domain.refusal import invalid
from overbear_domain.rulesets.shove.options import ZONE_NOTES, Options
from overbear_domain.values import quoted

Zone = Annotated[str, Meta(max_length=8, extra=ZONE_NOTES)]

_NAME = re.compile("[A-Z][1-9][0-9]?")


def zone_at(lane: int, rank: int) -> str:
    """Both count from 1."""
    return f"{ascii_uppercase[lane - 1]}{rank}"


def lane_of(zone: str) -> int:
    return ascii_uppercase.index(zone[0]) + 1


def rank_of(zone: str) -> int:
    return int(zone[1:])


def check_zone(options: Options, zone: str) -> None:
    if not (_NAME.fullmatch(zone) and lane_of(zone) <= options.lanes and rank_of(zone) <= options.ranks):
        last = zone_at(options.lanes, options.ranks)
        raise invalid(f"There is no zone {quoted(zone)}: the field runs from A1 to {last}.")


def steps_between(one: str, other: str) -> int:
    """Along lanes and ranks, never diagonally."""
    return abs(lane_of(one) - lane_of(other)) + abs(rank_of(one) - rank_of(other))


def along_lane(options: Options, zone: str) -> list[str]:
    lane, rank = lane_of(zone), rank_of(zone)
    return [zone_at(lane, each) for each in (rank + 1, rank - 1) if 1 <= each <= options.ranks]


def along_rank(options: Options, zone: str) -> list[str]:
    lane, rank = lane_of(zone), rank_of(zone)
    return [zone_at(each, rank) for each in (lane - 1, lane + 1) if 1 <= each <= options.lanes]


def adjacent(options: Options, zone: str) -> list[str]:
    return along_lane(options, zone) + along_rank(options, zone)
