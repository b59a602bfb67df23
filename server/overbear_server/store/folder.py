"""The data folder: the host key, and the fights of a server that is given no Redis."""

import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
import platformdirs

from overbear_server.store import sqlite
from overbear_server.store.locks import try_lock
from overbear_server.store.protocol import CannotOpen, Location, StoreKind
from overbear_server.store.redis import private, program

HOST_KEY = "host-key"
LAST_START = "last-start.json"
LOCK = "lock"
KIND = "store"
REDIS_FOLDER = "redis"
SQLITE_FILE = "fights.sqlite3"

NAMES: dict[StoreKind, str] = {"redis": "Redis", "sqlite": "SQLite"}


def default_data_dir() -> Path:
    return platformdirs.user_data_path("overbear", appauthor=False)


def host_key(data_dir: Path, first: str | None = None) -> str:
    """The key that creates and lists fights. A folder that has none is given `first`, or a random one."""
    with _explaining(data_dir):
        folder = _private_folder(data_dir)
        if not (folder / HOST_KEY).exists():
            _write_once(folder / HOST_KEY, first or _new_key())
    if key := kept_host_key(folder):
        return key
    raise CannotOpen(f"{folder / HOST_KEY} is empty. `overbear link --replace-key` makes a new one.")


def replace_host_key(data_dir: Path) -> str:
    key = _new_key()
    with _explaining(data_dir), _drafted(_private_folder(data_dir) / HOST_KEY, key) as draft:
        if sys.platform != "win32" and os.geteuid() == 0:
            with suppress(OSError):  # After sudo, the server's own user must still read it.
                os.chown(draft, draft.parent.stat().st_uid, -1)
        draft.replace(draft.with_name(HOST_KEY))
    return key


def kept_host_key(folder: Path) -> str | None:
    with _explaining(folder), suppress(FileNotFoundError):
        return (folder / HOST_KEY).read_text(encoding="utf-8-sig").strip() or None
    return None


class Start(msgspec.Struct, frozen=True):
    """How a folder's server was started, which is what `overbear link` needs to know."""

    base: str
    is_key_chosen: bool


def note_start(data_dir: Path, start: Start) -> None:
    """A server can do without this note, as it must where its folder is read-only or full."""
    path = data_dir.expanduser() / LAST_START
    with suppress(OSError), _drafted(path, msgspec.json.encode(start).decode()) as draft:
        draft.replace(path)


def last_start(data_dir: Path) -> Start | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((data_dir.expanduser() / LAST_START).read_bytes(), type=Start)
    return None


@contextmanager
def provide_store(
    data_dir: Path, kind: StoreKind | None = None, redis_url: str | None = None, *, share: bool = False
) -> Iterator[Location]:
    """The Redis at `redis_url`, or else the folder's own store, locked and running until the block ends.

    With `share`, a store that a running server holds is lent instead of refused.
    """
    if redis_url:
        if kind == "sqlite":
            raise CannotOpen("--store sqlite and --redis-url contradict each other. Leave one out.")
        yield Location("redis", redis_url)
        return

    with ExitStack() as held:
        with _explaining(data_dir):
            folder = _private_folder(data_dir)
            if lock := try_lock(folder / LOCK):
                held.enter_context(lock)
                location = _start(folder, kind, held)
            elif share and kind_kept_in(folder):
                location = _location(folder, _choose_kind(folder, kind))
            else:
                raise CannotOpen(
                    f"The data folder {folder} is locked by another Overbear. "
                    "Stop that one, or choose another --data-dir."
                )
        yield location


def kind_kept_in(folder: Path) -> StoreKind | None:
    """The store that a folder began with, or None if it has none yet."""
    with _explaining(folder):
        if (folder / KIND).exists():
            recorded = (folder / KIND).read_text(encoding="utf-8").strip()
            if recorded not in NAMES:
                raise CannotOpen(f"{folder / KIND} names a store that this Overbear lacks. Upgrade it.")
            return recorded
        return next((kind for kind in NAMES if _holds_data(folder, kind)), None)


def _start(folder: Path, wanted: StoreKind | None, held: ExitStack) -> Location:
    kind = _choose_kind(folder, wanted)
    if kind == "redis":
        redis = private.PrivateRedis(folder / REDIS_FOLDER)
        held.callback(redis.stop)
        redis.start()
    else:
        sqlite.connect(folder / SQLITE_FILE).close()
    if not (folder / KIND).exists():
        _write_once(folder / KIND, kind)
    return _location(folder, kind)


def _location(folder: Path, kind: StoreKind) -> Location:
    if kind == "redis":
        return Location(kind, private.url_of(folder / REDIS_FOLDER), str(folder / REDIS_FOLDER))
    return Location(kind, str(folder / SQLITE_FILE))


def _choose_kind(folder: Path, wanted: StoreKind | None) -> StoreKind:
    kept = kind_kept_in(folder)
    if kept is None:
        if program.find_program():
            return wanted or "redis"
        if wanted == "redis":
            raise CannotOpen(
                "There is no redis-server or valkey-server on PATH. Install one, or give --redis-url."
            )
        return "sqlite"
    if wanted not in (None, kept):
        raise CannotOpen(
            f"{folder} keeps its fights in {NAMES[kept]}. Leave out --store, or move them to a new "
            "--data-dir with `overbear backup` and `overbear restore`."
        )
    if not _holds_data(folder, kept):
        raise CannotOpen(
            f"{folder} kept its fights in {NAMES[kept]}, but those files are gone. Put them back, or delete "
            f"{folder / KIND} to begin with no fights."
        )
    return kept


def _holds_data(folder: Path, kind: StoreKind) -> bool:
    if kind == "redis":
        return program.holds_data(folder / REDIS_FOLDER)
    return (folder / SQLITE_FILE).exists() and (folder / SQLITE_FILE).stat().st_size > 0


def _private_folder(data_dir: Path) -> Path:
    folder = data_dir.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A folder that holds other things is not ours to close. What we put in it is private anyway.
    ours = (HOST_KEY, LAST_START, LOCK, KIND, REDIS_FOLDER, SQLITE_FILE)
    if all(path.name.startswith(ours) for path in folder.iterdir()):
        with suppress(OSError):  # FAT and exFAT have no permissions.
            folder.chmod(0o700)
    return folder


def _new_key() -> str:
    return secrets.token_urlsafe(18)


def _write_once(path: Path, line: str) -> None:
    """Write a private file whole or not at all. Of two processes that race, the first wins."""
    with _drafted(path, line) as draft:
        try:
            os.link(draft, path)
        except OSError:
            # FAT, exFAT and some network file systems have no links, and each system says so differently.
            if not path.exists():
                draft.replace(path)


@contextmanager
def _drafted(path: Path, line: str) -> Iterator[Path]:
    """A private file beside `path`, already on disk, for the block to put in its place."""
    handle, draft = tempfile.mkstemp(prefix=path.name, dir=path.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(f"{line}\n")
            file.flush()
            os.fsync(handle)
        yield Path(draft)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _explaining(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        raise CannotOpen(
            f"Cannot use the data folder {data_dir}: {error}. Mend that, or choose another --data-dir."
        ) from error
