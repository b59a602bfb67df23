"""An export's pictures. A job has no store, so it writes the log and the server adds them after it.

A copy carries only the pictures whose ids it holds. Whoever has an id can get its picture anyway, so no
copy can give away more than its log does.
"""

from base64 import b64encode
from collections.abc import Iterable
from typing import BinaryIO

from msgspec import Struct

from overbear_domain.analysis.audit.log import PAGE_CLOSING
from overbear_domain.log.pictures import pictures_named
from overbear_server.store import Picture

_END_OF_THE_LOG = f"{PAGE_CLOSING}\n".encode()
_BYTES_AT_ONCE = 3 * 64 * 1024
"""A multiple of three, so that base64 pads only the last. Few, since encoding holds up other threads."""


class Unfinished(Struct, frozen=True):
    """What an export still lacks."""

    pictures: list[str]
    """The ids that its log names, in that order."""
    ending: bytes
    """What follows the log in a page."""


def write_up_to_pictures(file: BinaryIO, pieces: Iterable[bytes]) -> Unfinished:
    named: dict[str, None] = {}
    for piece in (rest := iter(pieces)):
        if piece == _END_OF_THE_LOG:
            return Unfinished(list(named), b"".join([piece, *rest]))
        named |= dict.fromkeys(pictures_named(piece))
        file.write(piece)
    return Unfinished(list(named), b"")


def write_picture(file: BinaryIO, picture: Picture) -> None:
    file.write(f'{{"image":"{picture.id}","salt":"{picture.salt}'.encode())
    for name, content in ((b"small", picture.small), (b"full", picture.full)):
        file.write(b'","%b":"' % name)
        for start in range(0, len(content), _BYTES_AT_ONCE):
            file.write(b64encode(content[start : start + _BYTES_AT_ONCE]))
    file.write(b'"}\n')
