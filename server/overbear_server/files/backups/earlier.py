"""The file that a new backup would take the place of. It is replaced only if nothing is lost by that."""

import hashlib
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from overbear_domain.words import counted
from overbear_server.files.backups.archive import SavedFight, UnreadableBackup, is_backup, read_fights
from overbear_server.lists.deleted import has_expired


class NotABackup(Exception):
    """The message is one line, which names the file."""


class EarlierBackup:
    """Raises `NotABackup`. Show it each fight of the new backup, and then ask where that should go."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unmatched: dict[str, tuple[int, bytes, set[str]]] = {}
        """By fight: the number of its commits, their digest, and its pictures."""
        self._is_unreadable = False
        if not path.exists() or (path.is_file() and path.stat().st_size == 0):
            return
        if not path.is_file() or not is_backup(path):
            raise NotABackup(f"{path} is not a backup, so it is left as it is. Choose another name.")
        try:
            for fight in read_fights(path):
                if fight.deletion is None or not has_expired(fight.deletion):
                    commits = len(fight.entries)
                    self._unmatched[fight.id] = commits, _digest(fight, commits), _pictures(fight)
        except UnreadableBackup:
            self._is_unreadable = True

    def compare(self, fight: SavedFight) -> None:
        if fight.id in self._unmatched:
            commits, digest, pictures = self._unmatched[fight.id]
            if digest == _digest(fight, commits) and pictures <= _pictures(fight):
                del self._unmatched[fight.id]

    @property
    def reason_to_keep(self) -> str | None:
        if self._is_unreadable:
            return "it cannot be read to its end, and may hold what the store lacks"
        if not (ids := sorted(self._unmatched)):
            return None
        some = ", ".join(ids[:3]) + (", ..." if ids[3:] else "")
        return f"the store lacks all or part of {counted(len(ids), 'fight')} in it ({some})"

    def place_for_new(self) -> Path:
        if self.reason_to_keep is None:
            return self._path
        stem = f"{self._path.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{self._path.suffix}" for n in count(1))
        return next(path for path in map(self._path.with_name, names) if not path.exists())


def _pictures(fight: SavedFight) -> set[str]:
    return {picture.id for picture in fight.pictures}


def _digest(fight: SavedFight, commits: int) -> bytes:
    digest = hashlib.sha256(fight.secrets)
    for entry in fight.entries[:commits]:
        digest.update(entry.packed)
    return digest.digest()
