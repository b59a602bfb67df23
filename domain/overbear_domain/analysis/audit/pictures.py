"""The pictures that an export carries, a line each. An id is a digest, so each line checks itself."""

import re
from base64 import b64decode
from collections.abc import Callable

import msgspec

from overbear_domain.log.pictures import id_of_text
from overbear_domain.values import Value

ALTERED = "is followed by a picture that was altered or damaged"

_BEGINNING = re.compile(r'\{[ \t]*"(image|salt|small|full)"')


class PictureLine(Value):
    image: str
    salt: str
    small: str
    full: str

    def contents(self) -> tuple[bytes, bytes]:
        """The small one and the full one. Raises `ValueError`."""
        return b64decode(self.small, validate=True), b64decode(self.full, validate=True)


def is_picture(line: str) -> bool:
    return _BEGINNING.match(line) is not None


class PictureChecker:
    def __init__(self, on_picture: Callable[[PictureLine], object] | None) -> None:
        """`on_picture` hears of each that is sound."""
        self._on_picture = on_picture
        self.are_all_sound = True

    def follow(self, line: str) -> None:
        try:
            picture = msgspec.json.decode(line, type=PictureLine)
        except (msgspec.DecodeError, UnicodeError):
            self.are_all_sound = False
            return
        if picture.image != id_of_text(picture.salt, picture.small, picture.full):
            self.are_all_sound = False
        elif self._on_picture:
            self._on_picture(picture)
