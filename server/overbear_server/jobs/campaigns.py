"""The jobs that write and read a campaign's file."""

from pathlib import Path

from msgspec import Struct

from overbear_domain.campaign import crossing
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.refusal import Code, Refused, invalid
from overbear_domain.timeline import Timeline
from overbear_server.access.tokens import fight_id
from overbear_server.files.spool import write_spool
from overbear_server.jobs.worker import JobContext
from overbear_server.live.creation import extend, import_envelope
from overbear_server.live.secrets import Secrets, new_stamp


class Spooled(Struct, frozen=True):
    """One stream of an import, waiting in files."""

    id: str
    dice: bytes
    seq: int
    commits: Path
    pictures: list[Path]


def export(context: JobContext, is_gm: bool, target: Path) -> list[str]:
    """Writes the campaign's own log, and gives the ids of the pictures that it names."""
    from overbear_domain.analysis.audit.campaign_log import campaign_lines
    from overbear_server.files.exports.pictures import write_up_to_pictures

    timeline = CampaignTimeline()
    for packed in context.commits:
        timeline.read(packed)
    with target.open("wb") as file:
        lines = (line + b"\n" for line in campaign_lines(timeline, is_gm=is_gm))
        return write_up_to_pictures(file, lines).pictures


def prepare_import(_context: JobContext, upload: Path, id: str, request: str, folder: Path) -> list[Spooled]:
    """Audits the upload, and gives the new campaign and then its fights. It holds one fight at a time."""
    from overbear_domain.analysis.audit.campaign_auditor import CampaignAuditor
    from overbear_domain.analysis.audit.verdict import FromLaterRelease, Unreadable
    from overbear_server.files.pictures import imports

    fights: list[Spooled] = []

    def new_id(old: str) -> str:
        return fight_id(id.encode(), "import", old)

    def folder_of(old: str | None) -> Path:
        (own := folder / (new_id(old) if old else id)).mkdir(exist_ok=True)
        return own

    def spool(old: str | None, secrets: Secrets, commits: list[bytes]) -> Spooled:
        own = folder_of(old)
        with (own / "commits").open("wb") as file:
            write_spool(file, commits)
        return Spooled(
            own.name, secrets.dice, len(commits), own / "commits", imports.those_named(own, commits)
        )

    def take_fight(old: str, timeline: Timeline) -> None:
        secrets, enrolment = Secrets.fresh(), timeline.fight.membership.campaign
        if enrolment is None:
            raise invalid("That file cannot be imported. It holds a fight that is in no campaign.")
        extend(timeline, import_envelope(new_id(old), timeline.fight.game.settings.name, ()), secrets)
        extend(timeline, crossing.enrol_again(id, enrolment), secrets)
        fights.append(spool(old, secrets, timeline.packed))

    auditor = CampaignAuditor(None, take_fight, lambda old, line: imports.set_down(folder_of(old), line))
    try:
        with upload.open("rb") as file:
            verdict = auditor.audit(file)
    except Unreadable as error:
        code: Code = "needs_upgrade" if isinstance(error, FromLaterRelease) else "invalid"
        raise Refused(code, f"That file cannot be imported. {error}") from None
    # A fight that its GM deleted must not keep the rest from moving. Its pinned head still shows the gap.
    unsound = next((str(each) for each in verdict.fights if each.result == "not sound"), None)
    if fault := unsound if verdict.fights else verdict.fault:
        raise invalid(f"That log fails its audit. {fault}")
    if verdict.copy != "gm":
        raise invalid("That is a player's or a spectator's copy. Only the GM's holds the whole campaign.")
    timeline = auditor.checker.timeline
    ids = {old: new_id(old) for old in timeline.campaign.fights}
    timeline.accept(timeline.propose(crossing.carry_on_as(id, ids, request), new_stamp()))
    return [spool(None, Secrets.fresh(), timeline.packed), *fights]
