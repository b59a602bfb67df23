"""The job that reads an uploaded picture. Only a worker ever loads the decoders."""

from pathlib import Path

from overbear_domain.values import Message
from overbear_server.jobs.worker import JobContext
from overbear_server.store import Picture


def read_upload(
    _context: JobContext, upload: Path, owner: str, is_portrait: bool, has_hexes: bool
) -> tuple[Picture, Message]:
    from overbear_server.files.pictures import uploads

    with upload.open("rb") as file:
        return uploads.read_upload(file, owner, is_portrait, has_hexes)
