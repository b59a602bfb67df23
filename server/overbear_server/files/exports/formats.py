"""Each kind of export, by its extension."""

from collections.abc import Iterator
from pathlib import Path

from overbear_domain.analysis.audit.log import log_lines
from overbear_domain.analysis.chances.graph import Chances
from overbear_domain.fight.projection.history import history_viewer, past_updates
from overbear_domain.refusal import invalid
from overbear_domain.seats import Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import quoted
from overbear_server.files.exports.page import page
from overbear_server.files.exports.recap import recap
from overbear_server.files.exports.rolls import roll_sheet


def export(
    timeline: Timeline, viewer: Viewer, extension: str, web_folder: Path, chances: Chances | None = None
) -> Iterator[bytes]:
    """The file, piece by piece. Raises `Refused`."""
    viewer = history_viewer(timeline.fight, viewer)
    match extension:
        case "jsonl":
            return (line + b"\n" for line in log_lines(timeline, viewer))
        case "html":
            return page(timeline, viewer, web_folder, chances)
        case "md":
            updates = list(past_updates(timeline.steps(), viewer))
            return (f"{line}\n".encode() for line in recap(updates, chances))
        case "csv":
            return (row.encode() for row in roll_sheet(list(past_updates(timeline.steps(), viewer))))
    raise invalid(f"A fight is exported as jsonl, html, md or csv, not as {quoted(extension)}.")
