"""`overbear backup` and `overbear restore`, run as a user runs them."""

import errno
import gzip
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import msgpack
import pytest

from overbear_clients import create, join
from overbear_clients.cli.backup import backup
from overbear_server.files.backups.archive import Archive, SavedFight, UnreadableBackup, writing
from tests.faults.clients import ask_once, new_request
from tests.golden.record import HOST_KEY
from tests.golden.recorded import RECORDINGS
from tests.server.store.entries import entries, from_a_later_release, zero_page_with
from tests.support.command_line import overbear
from tests.support.programs import require
from tests.support.raw_client import RawClient, fetch
from tests.support.sample_fight import audited
from tests.support.serving import Server


async def played_fight(server):
    """The GM's link, and the link of a player's seat, after a roll."""
    links = await create(server.url, "hex", key=server.host_key)
    async with join(links.gm) as gm:
        await gm.command({"do": "roll", "dice": "3d6"})
        return links, gm.view, gm.seq


@pytest.fixture
def file(tmp_path):
    return tmp_path / "fights.backup"


async def test_fights_move_from_a_running_sqlite_server_to_redis_with_their_links(serve, redis_server, file):
    old = serve(store="sqlite")
    played = [await played_fight(old) for _ in range(2)]
    assert overbear("backup", file, "--data-dir", old.data_dir).stdout == f"Saved 2 fights to {file}.\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    old.stop()

    new = serve(redis_url=redis_server.url, port=old.port)
    restoring = ("restore", file, "--redis-url", redis_server.url, "--data-dir", new.data_dir)
    assert overbear(*restoring).stdout == "Restored 2 fights.\n"
    for links, view, seq in played:
        async with join(links.gm) as gm, join(links.spectator) as spectator:
            assert (gm.view, gm.seq, spectator.seq) == (view, seq + 1, seq + 1)
            assert (await anext(gm.history(seq))).events[0]["type"] == "Rechained"
            await gm.command({"do": "roll", "dice": "1d20"})
    assert (
        overbear(*restoring).stdout == "Restored 0 fights.\nLeft alone 2 fights that the store already had.\n"
    )


async def test_a_stopped_private_redis_is_backed_up_and_a_new_folder_gets_its_host_key(serve, tmp_path, file):
    old = serve(store="redis", host_key=None)
    key = old.host_key = (old.data_dir / "host-key").read_text().strip()
    await played_fight(old)
    old.stop()
    assert overbear("backup", file, "--data-dir", old.data_dir).returncode == 0

    new = Server(tmp_path / "new", store=None, host_key=None)
    assert overbear("restore", file, "--data-dir", new.data_dir, "--store", "sqlite").returncode == 0
    with new:
        assert len((await ask_once(new.ws_url, new_request("fights", key=key)))["fights"]) == 1


@pytest.mark.parametrize("kind", ["redis", "sqlite"])
def test_a_read_only_folder_is_backed_up_with_its_key_and_left_as_it_is(kind, tmp_path, file, monkeypatch):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}

    def refusing(path, flags, *arguments, **options):
        if flags & os.O_CREAT and Path(path).is_relative_to(folder):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        return open_file(path, flags, *arguments, **options)

    if kind == "redis":
        require("redis-server")
    recording = RECORDINGS / "1.0.0-complete"
    folder, open_file = shutil.copytree(recording / kind, tmp_path / "snapshot"), os.open
    before = contents()
    monkeypatch.setattr(os, "open", refusing)  # Permissions would not stop root.
    backup(file, folder)
    assert (len(Archive(file).ids) > 0, Archive(file).host_key, contents()) == (True, HOST_KEY, before)


async def test_a_damaged_fight_is_named_and_an_older_backup_mends_it(serve, tmp_path, file):
    server = serve(store="sqlite")
    (links, view, _), _ = await played_fight(server), await played_fight(server)
    fight, folder = links.gm.fight, ("--data-dir", server.data_dir)
    overbear("backup", file, *folder)
    server.stop()
    with closing(sqlite3.connect(server.data_dir / "fights.sqlite3")) as database, database:
        database.execute("UPDATE commits SET packed = x'00' WHERE fight = ? AND seq = 2", (fight,))

    saving = overbear("backup", tmp_path / "later.backup", *folder)
    restoring = overbear(
        "restore", tmp_path / "later.backup", "--data-dir", tmp_path / "new", "--store", "sqlite"
    )
    assert restoring.stdout == "Restored 1 fight.\n"
    for run in (saving, restoring):
        assert run.returncode == 1
        assert f"Fight {fight} is damaged" in run.stderr
        assert "Commit 2" in run.stderr

    assert overbear("restore", file, *folder, "--fight", fight, "--replace").stdout == "Restored 1 fight.\n"
    server.start()
    async with join(links.gm) as gm:
        assert gm.view == view


def test_a_zeroed_page_names_one_fight_as_damaged_and_the_good_backup_is_kept_to_mend_it(
    serve, create_fight, file
):
    server = serve(store="sqlite")
    fights, folder = [], ("--data-dir", server.data_dir)
    for number in range(3):
        fights.append(create_fight(server))
        gm = fights[-1].join("gm")
        for line in range(9):
            gm.do("say", text=f"<{number} {line}>".ljust(400, "."))
    overbear("backup", file, *folder)
    good = file.read_bytes()
    server.stop()
    zero_page_with(server.data_dir / "fights.sqlite3", b"<1 4>")
    server.start()

    assert fights[1].connect().refusal("join", fight=fights[1].id, token=fights[1].tokens["gm"]) == "illegal"
    rows = fights[0].connect().must("fights", key=server.host_key)["fights"]
    statuses = {row["fight"]: row["status"] for row in rows}
    assert [statuses[fight.id] for fight in fights] == ["setup", "damaged", "setup"]
    assert any(fights[1].id in line and "damaged" in line for line in server.log.splitlines())
    saving = overbear("backup", file, *folder)
    (beside,) = file.parent.glob("fights-*.backup")
    assert (saving.returncode, saving.stdout) == (1, f"Saved 3 fights to {beside}.\n")
    assert f"Fight {fights[1].id} is damaged" in saving.stderr
    assert file.read_bytes() == good

    assert overbear("restore", file, *folder, "--fight", fights[1].id, "--replace").returncode == 0
    for fight in fights:
        fight.join("gm").do("say", text="again")


def test_a_restore_revives_no_revoked_link_and_no_token_is_issued_twice(serve, create_fight, tmp_path, file):
    server = serve(store="sqlite")
    fight, folder = create_fight(server), ("--data-dir", server.data_dir)
    gm = fight.join("gm")
    kim, lee, max = (fight.join("player", name=name).joined["token"] for name in ("Kim", "Lee", "Max"))
    overbear("backup", file, *folder)
    gm.do("unseat", seat="p1")
    gm.do("reissue", link="p2")
    lost = gm.do("reissue", link="gm")["token"]
    current = gm.do("reissue", link="gm")["token"]
    new_lee, late = gm.must("links")["seats"]["p2"], fight.join("player", name="Nan").joined["token"]

    def works(*tokens):
        with RawClient(server) as client:
            return [not client.refusal("invitation", fight=fight.id, token=token) for token in tokens]

    assert overbear("restore", file, *folder, "--fight", fight.id, "--replace").returncode == 0
    assert works(current, new_lee, max, fight.tokens["player"]) == [True] * 4
    assert works(fight.tokens["gm"], lost, kim, lee, late) == [False] * 5
    issued = [fight.join(current).do("reissue", link="gm")["token"]]
    log = fetch(server, f"/f/{fight.id}/export.jsonl", Authorization=f"Bearer {issued[0]}")[2]
    assert audited(log).fault is None

    # A store that is lost altogether takes its revocations with it, but their tokens never come again.
    server.stop()
    shutil.rmtree(server.data_dir)
    overbear("restore", file, *folder, "--store", "sqlite")
    server.start()
    gm = fight.join("gm")
    issued += [gm.do("reissue", link="gm")["token"] for _ in range(2)]
    issued.append(fight.join("player", name="Nan").joined["token"])
    assert len({*issued, lost, current, late}) == 7


def test_a_fight_from_a_later_release_is_left_out_and_not_called_damaged(tmp_path, file):
    later, other, *_ = Archive(RECORDINGS / "1.0.0-complete" / "fights.backup").fights()
    later.entries.append(from_a_later_release(len(later.entries) + 1, later.entries[-1].hash))
    with writing(file, None) as add:
        add(later)
        add(other)

    run = overbear("restore", file, "--data-dir", tmp_path / "new", "--store", "sqlite")

    assert (run.returncode, run.stdout) == (1, "Restored 1 fight.\n")
    assert f"Fight {later.id} needs a later release of Overbear, and is left out." in run.stderr
    assert "damaged" not in run.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["backup", "out.backup"], "No server has kept fights in"),
        (["restore", "missing.backup"], "No such file"),
        (["restore", __file__], "not a backup"),
        (["restore", __file__, "--replace"], "name each fight"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    run = overbear(*arguments, "--data-dir", "data")
    (line,) = run.stderr.splitlines()
    assert (run.returncode, complaint in line) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_that_is_cut_short_or_altered_is_never_misread(file):
    fights = [SavedFight("inn", b"secret", entries(3)), SavedFight("yard", b"other", entries(1))]
    with writing(file, "key") as add:
        for fight in fights:
            add(fight)
    assert list(Archive(file).fights()) == fights

    whole, gzip_header = file.read_bytes(), 10
    for place in range(gzip_header, len(whole)):
        for spoiled in (whole[:place], whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]):
            file.write_bytes(spoiled)
            with pytest.raises(UnreadableBackup):
                Archive(file)


def test_a_backup_that_fails_leaves_the_last_one_in_place(file):
    file.write_bytes(b"the last backup")
    with pytest.raises(KeyboardInterrupt), writing(file, None):
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in file.parent.iterdir()] == [b"the last backup"]


def test_a_backup_from_a_later_release_says_so(file):
    file.write_bytes(gzip.compress(msgpack.packb({"type": "overbear-backup", "format": 2})))
    with pytest.raises(UnreadableBackup, match="newer Overbear"):
        Archive(file)
