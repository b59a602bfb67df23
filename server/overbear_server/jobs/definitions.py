"""The jobs. Each imports what only it needs, so that the server's own process never loads that."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import to_builtins

from overbear_domain.seats import Viewer
from overbear_domain.values import Message
from overbear_server.jobs.worker import JobContext

if TYPE_CHECKING:
    from overbear_domain.analysis.chances.graph import Chances
    from overbear_server.files.exports.pictures import Unfinished
    from overbear_server.live.creation import Opening
    from overbear_server.live.secrets import Secrets


def house_rules(_context: JobContext, content: bytes) -> str:
    from overbear_server.files.house_rules import read_house_rules

    return read_house_rules(content)


def report(context: JobContext, viewer: Viewer) -> Message:
    from overbear_domain.analysis.report import totals

    return dict(to_builtins(totals.report(context.timeline(), viewer)))


def export(
    context: JobContext,
    viewer: Viewer,
    extension: str,
    web_folder: Path,
    target: Path,
    chances: "Chances | None" = None,
) -> "Unfinished":
    from overbear_server.files.exports import formats, pictures

    with target.open("wb") as file:
        pieces = formats.export(context.timeline(), viewer, extension, web_folder, chances)
        return pictures.write_up_to_pictures(file, pieces)


def prepare_import(
    _context: JobContext, upload: Path, id: str, taken: set[str], secrets: "Secrets", spool: Path
) -> tuple["Opening", list[Path]]:
    """Audits the upload. It leaves the new fight's commits in `spool`, and its pictures beside that."""
    from overbear_domain.analysis.audit.auditor import timeline_to_import
    from overbear_server.files.pictures import imports
    from overbear_server.files.spool import write_spool
    from overbear_server.live.creation import Opening, extend, import_envelope

    with upload.open("rb") as file:
        timeline = timeline_to_import(file, partial(imports.set_down, spool.parent))
    extend(timeline, import_envelope(id, timeline.fight.game.settings.name, taken), secrets)
    with spool.open("wb") as file:
        write_spool(file, timeline.packed)
    return Opening.of(timeline), imports.those_named(spool.parent, timeline.packed)
