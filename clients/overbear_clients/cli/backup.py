"""`overbear backup` and `overbear restore`: every fight of a store, links included, in one file."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from msgspec import structs

from overbear_clients.cli.failure import Failure, report
from overbear_clients.cli.options import AcceptDataLoss, StoreChoice, WaitReplicas, option
from overbear_clients.cli.progress import progress_bar
from overbear_domain.words import counted

if TYPE_CHECKING:
    from overbear_server.files.backups.archive import Archive
    from overbear_server.files.backups.earlier import EarlierBackup
    from overbear_server.files.backups.transfer import Outcome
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
    """Save every fight and campaign to one file. The server may be running."""
    from overbear_server.files.backups.earlier import EarlierBackup, NotABackup
    from overbear_server.store import CannotOpen, default_data_dir, folder, read_only

    data_dir = (data_dir or default_data_dir()).expanduser()
    if file.is_symlink():
        file = file.resolve()
    if file.is_dir() or not file.parent.is_dir():
        raise Failure(f"Cannot write {file}: name a file in a folder that exists.")
    try:
        if not redis_url and folder.kind_kept_in(data_dir) is None:
            raise Failure(
                f"No server has kept fights in {data_dir}. Give the server's --data-dir or --redis-url."
            )
        earlier = EarlierBackup(file)
        with nullcontext(data_dir) if redis_url else read_only.writable(data_dir) as source:
            place, saved, damaged = asyncio.run(_back_up(file, earlier, source, redis_url))
    except (CannotOpen, NotABackup) as error:
        raise Failure(str(error)) from error
    print(f"Saved {_counted(saved)} to {place}.")
    if reason := earlier.reason_to_keep:
        report(
            f"{file} is kept as it was, since {reason}. Restore from it, or move it away if that is meant."
        )
    if damaged or reason:
        raise typer.Exit(1)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `overbear backup` wrote.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    store: Annotated[StoreChoice | None, option("store", "The store of a new data folder.")] = None,
    fight: Annotated[
        list[str] | None,
        typer.Option(help="Only this fight, or this campaign with its fights; may be given again."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the fights named by --fight, losing later play.")
    ] = False,
    wait_replicas: WaitReplicas = None,
    accept_data_loss: AcceptDataLoss = False,
) -> None:
    """Bring back a backup's fights and campaigns, into any store. Their links work as before."""
    from overbear_server.files.backups.archive import Archive, UnreadableBackup
    from overbear_server.files.backups.campaigns import with_their_fights
    from overbear_server.files.backups.transfer import Outcome
    from overbear_server.store import CannotOpen, Safety, default_data_dir, host_key

    if replace and not fight:
        raise Failure("--replace discards play, so name each fight with --fight.")
    data_dir = data_dir or default_data_dir()
    try:
        archive = Archive(file)
        if missing := set(fight or ()) - set(archive.ids):
            raise Failure(f"{file} has no fight {min(missing)}.")
        named = with_their_fights(set(fight or ()), archive.fights())
        opening = _opened(data_dir, store, redis_url, Safety(wait_replicas, accept_data_loss))
        outcomes = asyncio.run(_restore(archive, named, replace, opening))
        keeps_own_key = archive.host_key and host_key(data_dir, archive.host_key) != archive.host_key
    except (CannotOpen, UnreadableBackup) as error:
        raise Failure(str(error)) from error
    print(f"Restored {_counted(outcomes[Outcome.RESTORED])}.")
    if ids := outcomes[Outcome.ALREADY_THERE]:
        print(f"Left alone {_counted(ids)} that the store already had.")
    if ids := outcomes[Outcome.STILL_DELETED]:
        print(f"Also put {_counted(ids)} among the deleted ones, which the host can bring back.")
    if ids := outcomes[Outcome.EXPIRED]:
        print(f"Left out {_counted(ids)} deleted over a week ago. --fight restores such a one.")
    if keeps_own_key:
        print("The data folder already had another host key, and keeps it.")
    if sum(map(len, outcomes.values())) < len(named or archive.ids):
        raise typer.Exit(1)


async def _back_up(
    file: Path, earlier: "EarlierBackup", data_dir: Path, redis_url: str | None
) -> tuple[Path, list[str], int]:
    from overbear_domain.log.hash_chain import Damaged
    from overbear_server.files.backups import archive, transfer
    from overbear_server.files.backups.campaigns import rounds_to_save
    from overbear_server.store import Safety
    from overbear_server.store.folder import kept_host_key

    saved: list[str] = []
    damaged = 0
    # A store that is unsafe, or has lost its replicas, is the one that most needs saving.
    async with _opened(data_dir, None, redis_url, Safety(replicas=0, accepts_loss=True)) as store:
        place = cache(earlier.place_for_new)
        with archive.writing(file, kept_host_key(data_dir), place) as add:
            async for deletions in rounds_to_save(store):
                for id in _with_progress(deletions, len(deletions), "Saving"):
                    if (fight := await transfer.fetch(store, id, deletions[id])) is None:
                        continue
                    add(fight)
                    earlier.compare(fight)
                    saved.append(id)
                    try:
                        transfer.check(fight)
                    except Damaged as damage:
                        damaged += 1
                        report(f"{_called(id)} is damaged, and is saved as it is. {damage}")
    return place(), saved, damaged


async def _restore(
    archive: "Archive",
    named: set[str],
    replace: bool,
    opening: AbstractAsyncContextManager["Store"],
) -> defaultdict["Outcome", list[str]]:
    """A fight that is left out for its damage has no outcome."""
    from overbear_domain.log.hash_chain import Damaged, UnusableCommit
    from overbear_server.files.backups import transfer

    outcomes: defaultdict[Outcome, list[str]] = defaultdict(list)
    async with opening as store:
        report(*await store.warnings())
        chosen = (fight for fight in archive.fights() if fight.id in named or not named)
        for saved in _with_progress(chosen, len(named or archive.ids), "Restoring"):
            fight = structs.replace(saved, deletion=None) if named else saved
            try:
                if not replace:
                    outcomes[await transfer.restore(store, fight)].append(fight.id)
                    continue
                if unread := (await transfer.replace(store, fight)).unread:
                    report(
                        f"{_called(fight.id)} had {counted(unread, 'later commit')} that could not be read. "
                        "If a link or a seat was revoked since the backup, look that it still is."
                    )
                outcomes[transfer.Outcome.RESTORED].append(fight.id)
            except UnusableCommit as cause:
                trouble = "is damaged" if isinstance(cause, Damaged) else "needs a later release of Overbear"
                report(f"{_called(fight.id)} {trouble}, and is left out. {cause}")
    return outcomes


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
            raise Failure(f"{error}. Once that is mended, run the same command again.") from error
        finally:
            await store.close()


def _counted(ids: list[str]) -> str:
    from overbear_server.access.tokens import is_campaign

    campaigns = sum(map(is_campaign, ids))
    fights = counted(len(ids) - campaigns, "fight")
    return f"{fights} and {counted(campaigns, 'campaign')}" if campaigns else fights


def _called(id: str) -> str:
    from overbear_server.access.tokens import noun_of

    return f"{noun_of(id).title()} {id}"


def _with_progress(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    with progress_bar(counting=True) as progress:
        yield from progress.track(items, total, description=doing)
