"""Universal VTT (.dd2vtt, .uvtt, .df2vtt): JSON with a map's picture, its scale, its walls and its doors."""

import base64
import json
import math
from itertools import pairwise
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from overbear_domain.limits import MAP_SQUARES
from overbear_domain.refusal import invalid
from overbear_server import limits

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Squares = Annotated[float, Meta(ge=1, le=MAP_SQUARES)]
Line = tuple[complex, complex]
"""Its ends, in squares from the picture's top left corner. The imaginary part runs down."""


class Door(Struct, frozen=True):
    line: Line
    is_open: bool


class Plan(Struct, frozen=True):
    """A map's size in squares, and what stands in the way on it."""

    width: float
    height: float
    walls: list[Line]
    doors: list[Door]


class _Point(Struct, frozen=True, gc=False):
    x: Coordinate
    y: Coordinate


class _Size(Struct):
    x: Squares
    y: Squares


class _Resolution(Struct):
    map_size: _Size
    map_origin: _Point = _Point(0, 0)


class _Portal(Struct):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(Struct):
    resolution: _Resolution
    image: str | None = None
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None


def is_json(beginning: bytes) -> bool:
    """No picture's format begins with a brace."""
    return _text(beginning).lstrip().startswith("{")


def read(content: bytes) -> tuple[bytes, Plan]:
    """Its picture, as a file, and the rest. Raises `Refused`."""
    try:
        file = msgspec.json.decode(_text(content), type=_File, strict=False)
    except msgspec.ValidationError:
        raise invalid(
            "That is no picture, and its size, walls or doors are not a Universal VTT map's."
        ) from None
    except (msgspec.DecodeError, RecursionError):
        raise invalid("That map file is damaged or cut short. Export it again.") from None
    return _picture(file.image), _plan(file)


def _text(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace")


def _picture(encoded: str | None) -> bytes:
    if not encoded:
        raise invalid("That map file has no picture in it. Export it again with its picture.")
    try:
        return base64.b64decode(encoded.rpartition(",")[2])  # It may be written as a data: address.
    except ValueError:
        raise invalid("The picture in that map file is damaged. Export it again.") from None


def _plan(file: _File) -> Plan:
    size, origin = file.resolution.map_size, file.resolution.map_origin

    def line(start: _Point, end: _Point) -> Line:
        return complex(start.x - origin.x, start.y - origin.y), complex(end.x - origin.x, end.y - origin.y)

    outlines = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())]
    portals = file.portals or ()
    _check_amount(sum(map(len, outlines)) + len(portals))
    walls = [line(*ends) for outline in outlines for ends in pairwise(outline)]
    doors = [Door(line(*portal.bounds), not portal.closed) for portal in portals]
    _check_amount(sum(math.ceil(abs(end - start)) for start, end in [*walls, *(each.line for each in doors)]))
    return Plan(size.x, size.y, walls, doors)


def _check_amount(pieces: int) -> None:
    if pieces > limits.WALL_PIECES:
        raise invalid(f"That map has over {limits.WALL_PIECES:,} pieces of wall. Export a part of it.")
