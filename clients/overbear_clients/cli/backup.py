"""`overbear backup` and `overbear restore`: every fight of a store, links included, in one file."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from overbear_clients.cli.failure import Failure, report
from overbear_clients.cli.options import AcceptDataLoss, StoreChoice, WaitReplicas, option
from overbear_clients.cli.progress import progress_bar
from overbear_domain.words import counted

if TYPE_CHECKING:
    from overbear_server.files.backups.archive import Archive
    from overbear_server.store import Safety, Store

Item = TypeVar("Item")

DataDir = Annotated[Path | None, option("data-dir", "The server's data folder.")]
RedisUrl = Annotated[str | None, option("redis-url", "The server's Redis, if it has no private one.")]


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Where to write. It holds every link, so keep it private.")
    ],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Save every fight to one file. The server may be running."""
    from overbear_server.store import CannotOpen, default_data_dir, folder

    data_dir = (data_dir or default_data_dir()).expanduser()
    if file.is_dir() or not file.parent.is_dir():
        raise Failure(f"Cannot write {file}: name a file in a folder that exists.")
    try:
        if not redis_url and folder.kind_kept_in(data_dir) is None:
            raise Failure(
                f"No server has kept fights in {data_dir}. Give the server's --data-dir or --redis-url."
            )
        saved, damaged = asyncio.run(_back_up(file, data_dir, redis_url))
    except CannotOpen as error:
        raise Failure(str(error)) from error
    print(f"Saved {counted(saved, 'fight')} to {file}.")
    if damaged:
        raise typer.Exit(1)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `overbear backup` wrote.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    store: Annotated[StoreChoice | None, option("store", "The store of a new data folder.")] = None,
    fight: Annotated[list[str] | None, typer.Option(help="Only this fight; may be given again.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the fights named by --fight, losing later play.")
    ] = False,
    wait_replicas: WaitReplicas = None,
    accept_data_loss: AcceptDataLoss = False,
) -> None:
    """Bring back the fights of a backup, into any store. Their links work as before."""
    from overbear_server.files.backups.archive import Archive, UnreadableBackup
    from overbear_server.store import CannotOpen, Safety, default_data_dir, host_key

    if replace and not fight:
        raise Failure("--replace discards play, so name each fight with --fight.")
    data_dir = data_dir or default_data_dir()
    try:
        archive = Archive(file)
        if missing := set(fight or ()) - set(archive.ids):
            raise Failure(f"{file} has no fight {min(missing)}.")
        wanted = set(fight or archive.ids)
        opening = _opened(data_dir, store, redis_url, Safety(wait_replicas, accept_data_loss))
        restored, left_out = asyncio.run(_restore(archive, wanted, replace, opening))
        keeps_own_key = archive.host_key and host_key(data_dir, archive.host_key) != archive.host_key
    except (CannotOpen, UnreadableBackup) as error:
        raise Failure(str(error)) from error
    print(f"Restored {counted(restored, 'fight')}.")
    if kept := len(wanted) - restored - left_out:
        print(f"Left alone {counted(kept, 'fight')} that the store already had.")
    if keeps_own_key:
        print("The data folder already had another host key, and keeps it.")
    if left_out:
        raise typer.Exit(1)


async def _back_up(file: Path, data_dir: Path, redis_url: str | None) -> tuple[int, int]:
    from overbear_domain.log.hash_chain import Damaged
    from overbear_server.files.backups import archive, transfer
    from overbear_server.store import Safety
    from overbear_server.store.folder import kept_host_key

    saved = damaged = 0
    # A store that is unsafe, or has lost its replicas, is the one that most needs saving.
    async with _opened(data_dir, None, redis_url, Safety(replicas=0, accepts_loss=True)) as store:
        ids = await store.streams()
        with archive.writing(file, kept_host_key(data_dir)) as add:
            for id in _with_progress(ids, len(ids), "Saving"):
                if (fight := await transfer.fetch(store, id)) is None:
                    continue
                add(fight)
                saved += 1
                try:
                    transfer.check(fight)
                except Damaged as damage:
                    damaged += 1
                    report(f"Fight {id} is damaged, and is saved as it is. {damage}")
    return saved, damaged


async def _restore(
    archive: "Archive",
    wanted: set[str],
    replace: bool,
    opening: AbstractAsyncContextManager["Store"],
) -> tuple[int, int]:
    from overbear_domain.log.hash_chain import Damaged, UnusableCommit
    from overbear_server.files.backups import transfer

    restored = left_out = 0
    async with opening as store:
        report(*await store.warnings())
        chosen = (fight for fight in archive.fights() if fight.id in wanted)
        for fight in _with_progress(chosen, len(wanted), "Restoring"):
            try:
                restored += await transfer.restore(store, fight, replace=replace)
            except UnusableCommit as cause:
                left_out += 1
                trouble = "is damaged" if isinstance(cause, Damaged) else "needs a later release of Overbear"
                report(f"Fight {fight.id} {trouble}, and is left out. {cause}")
    return restored, left_out


@asynccontextmanager
async def _opened(
    data_dir: Path, kind: StoreChoice | None, redis_url: str | None, safety: "Safety"
) -> AsyncIterator["Store"]:
    from overbear_server.store import Unavailable, open_store, provide_store

    with provide_store(data_dir, kind.value if kind else None, redis_url, share=True) as location:
        store = await open_store(location, safety)
        try:
            yield store
        except Unavailable as error:
            raise Failure(f"{error}. Run the same command again once the store is back.") from error
        finally:
            await store.close()


def _with_progress(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    with progress_bar(counting=True) as progress:
        yield from progress.track(items, total, description=doing)
