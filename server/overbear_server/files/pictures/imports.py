"""The pictures of an import, on their way from its job to the store. Each waits in a file of its own."""

import re
from pathlib import Path

import msgspec

from overbear_domain.analysis.audit.pictures import PictureLine
from overbear_domain.log.hash_chain import canonical
from overbear_domain.log.pictures import picture_id, pictures_named
from overbear_domain.refusal import Refused, invalid
from overbear_domain.seats import GM
from overbear_server.files.pictures.encoding import check_as_kept
from overbear_server.store import Picture


def set_down(folder: Path, line: PictureLine) -> None:
    """Anyone can make a line whose digest holds, so it must also be what an upload could have become."""
    try:
        small, full = line.contents()
        check_as_kept(small)
        check_as_kept(full)
        is_ours = re.fullmatch("[0-9a-f]{32}", line.salt) and picture_id(line.salt, small, full) == line.image
    except (ValueError, Refused):
        is_ours = False
    if not is_ours:
        raise invalid("That file cannot be imported. It has a picture that no Overbear wrote.")
    (folder / line.image).write_bytes(msgspec.msgpack.encode(Picture(line.image, GM, line.salt, small, full)))


def those_named(folder: Path, commits: list[bytes]) -> list[Path]:
    """The files that `set_down` wrote, less any that the log has no use for."""
    logged = (canonical(msgspec.msgpack.decode(packed)) for packed in commits if b"image" in packed)
    named = {id for commit in logged for id in pictures_named(commit)}
    return [file for file in sorted(folder.iterdir()) if file.name in named]
