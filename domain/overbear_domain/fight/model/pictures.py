"""What a fight knows of its pictures: their ids. The pictures themselves are kept beside the log."""

from typing import Annotated

from msgspec import Meta

from overbear_domain import limits
from overbear_domain.log.pictures import PICTURE_ID
from overbear_domain.values import Value

PictureId = Annotated[
    str, Meta(pattern=f"^{PICTURE_ID}$", max_length=64, extra={"wanted": "a picture that was uploaded"})
]
Offset = Annotated[float, Meta(ge=-limits.MAP_SQUARES, le=limits.MAP_SQUARES)]
Length = Annotated[float, Meta(ge=0.1, le=limits.MAP_SQUARES)]

PORTRAIT = "image"
"""The sheet's field. Anyone can tell it by looking, and no form or roster has it."""


class MapPicture(Value, omit_defaults=True):
    """The board's background. It has all four figures, or none and then covers the board."""

    image: PictureId
    x: Offset | None = None
    y: Offset | None = None
    width: Length | None = None
    height: Length | None = None


class Portrait(Value):
    """A change of portrait, which outlasts the undoing of earlier moves."""

    seq: int
    image: str | None
