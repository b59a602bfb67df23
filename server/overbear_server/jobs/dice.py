"""The jobs for those who doubt the dice. Each imports what only it needs, as in `definitions`."""

from pathlib import Path

import msgspec

from overbear_domain.seats import SPECTATOR, THE_GM
from overbear_domain.values import Message
from overbear_server.jobs.worker import JobContext


def proof_log(context: JobContext, at: int, until: int, target: Path) -> None:
    """Writes a spectator's log as it stood at `until`.

    If the roll at `at` was undone later, it goes on to that undo, so that no link shows the roll as standing.
    """
    from overbear_domain.analysis.audit.log import log_lines

    end = next(
        (seq for seq, packed in enumerate(context.commits[until:], until + 1) if _undoes(packed, at)), until
    )
    timeline = msgspec.structs.replace(context, commits=context.commits[:end]).timeline()
    with target.open("wb") as file:
        file.writelines(line + b"\n" for line in log_lines(timeline, SPECTATOR, for_replay=True))


def _undoes(packed: bytes, seq: int) -> bool:
    """As the public was told it."""
    return any(line.get("undone") == seq for line in msgspec.msgpack.decode(packed)["open"].get("told", ()))


def tally_players(context: JobContext) -> tuple[bytes, bytes]:
    """Each player's dice in one fight, packed: as the public saw them, and as the GM did."""
    from overbear_domain.analysis.report.players import tallies_of

    timeline = context.timeline()
    public, gms = (msgspec.msgpack.encode(tallies_of(timeline, viewer)) for viewer in (SPECTATOR, THE_GM))
    return public, gms


def compare_players(_context: JobContext, fights: list[bytes]) -> list[Message]:
    """Adds up what `tally_players` gave for each fight."""
    from overbear_domain.analysis.report.players import Tally, against_chance

    tallies = [tally for packed in fights for tally in msgspec.msgpack.decode(packed, type=list[Tally])]
    return list(msgspec.to_builtins(against_chance(tallies)))
