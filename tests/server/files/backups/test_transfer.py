"""What a restore keeps of the store's own copy of a fight."""

import time

import pytest
from msgspec.structs import replace

from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.log.pictures import picture_id
from overbear_domain.timeline import Timeline
from overbear_server.access.tokens import current_grant
from overbear_server.files.backups import transfer
from overbear_server.files.backups.archive import SavedFight
from overbear_server.files.backups.revocations import Revocations, revoked_since
from overbear_server.files.backups.transfer import Outcome
from overbear_server.live.creation import extend
from overbear_server.live.secrets import Secrets
from overbear_server.store import Deletion, Entry, Location, Picture, open_store
from tests.server.simulated.world import OGRE
from tests.server.store.entries import DELETION
from tests.support.raw_client import new_id

SECRETS = Secrets.fresh()
SEAT, TALK = {"do": "seat"}, {"do": "say", "text": "Hello"}
REISSUE, UNSEAT = {"do": "reissue", "link": "gm"}, {"do": "unseat", "seat": "p1"}


def timeline_of(log):
    timeline = Timeline()
    for entry in log:
        timeline.read(entry.packed)
    return timeline


def after(log, *commands):
    timeline = timeline_of(log)
    seats = ["server" if command["do"] in ("create", "seat") else "gm" for command in commands]
    envelopes = [CommandEnvelope(seat, new_id(), each) for seat, each in zip(seats, commands, strict=True)]
    return [*log, *(extend(timeline, envelope, SECRETS) for envelope in envelopes)]


CREATED = after([], {"do": "create", "fight": "inn", "rules": "hex"})
SAVED = SavedFight("inn", SECRETS.pack(), after(CREATED, SEAT, REISSUE))


@pytest.fixture
async def store(tmp_path):
    store = await open_store(Location("sqlite", str(tmp_path / "fights.sqlite3")))
    yield store
    await store.close()


def test_revocations_are_found_past_damage():
    stored = after(SAVED.entries, TALK, TALK, REISSUE, UNSEAT)
    stored[2], stored[3] = (
        Entry(3, "", b""),
        replace(stored[3], packed=stored[3].packed.replace(b"ello", b"ELLO")),
    )
    del stored[4]
    assert revoked_since(SAVED.entries, stored) == Revocations(["p1"], {"gm": 2}, unread=2)


def test_they_are_found_whichever_commit_is_lost():
    add = {"do": "add", "combatants": [OGRE]}
    lent = [{"do": "assign", "actor": "ogre", "seat": "p1"}, {"do": "stand_in", "actor": "ogre"}]
    stored = after(SAVED.entries, add, *lent, UNSEAT)
    for lost in range(len(SAVED.entries), len(stored) - 1):
        damaged = stored[:lost] + stored[lost + 1 :]
        assert revoked_since(SAVED.entries, damaged) == Revocations(["p1"], {}, unread=1)


def test_a_store_that_is_behind_the_backup_brings_back_no_old_link():
    assert revoked_since(after(SAVED.entries, REISSUE), SAVED.entries) == Revocations([], {}, 0)


def test_ending_a_seat_in_another_history_ends_nobody_elses():
    assert revoked_since(SAVED.entries, after(CREATED, SEAT, UNSEAT)) == Revocations([], {}, 0)


async def test_a_revocation_during_the_swap_is_kept_and_outlasts_a_second_swap(store, monkeypatch):
    stored, swap = after(SAVED.entries, REISSUE), store.replace

    async def overtaken(*arguments):
        await store.append("inn", stored[-2].hash, stored[-1])
        return await swap(*arguments)

    await store.create("inn", SAVED.secrets, SAVED.entries)
    monkeypatch.setattr(store, "replace", overtaken)
    for _ in range(2):
        await transfer.replace(store, SAVED)
        membership = timeline_of(await store.read("inn", 0, 10)).fight.membership
        assert current_grant(membership, "gm") == current_grant(timeline_of(stored).fight.membership, "gm")
        monkeypatch.undo()


async def test_a_deleted_fight_is_saved_and_restored_as_deleted_until_its_week_is_over(store):
    deleted = replace(SAVED, deletion=Deletion(int(time.time() * 1000), "The inn"))
    assert await transfer.restore(store, replace(SAVED, deletion=DELETION)) is Outcome.EXPIRED
    assert await transfer.fetch(store, "inn", None) is None
    assert await transfer.restore(store, deleted) is Outcome.STILL_DELETED
    assert await transfer.restore(store, deleted) is Outcome.ALREADY_THERE
    again = await transfer.fetch(store, "inn", None)
    assert replace(again, entries=again.entries[:-1]) == deleted

    assert await transfer.restore(store, SAVED) is Outcome.RESTORED
    assert await store.read("inn", 0, 10) == again.entries


async def test_a_restore_run_again_puts_back_a_lost_or_damaged_picture_and_a_backup_leaves_that_out(store):
    face = Picture(picture_id("salt", b"small", b"full"), "gm", "salt", b"small", b"full")
    await transfer.restore(store, SAVED)
    for _ in range(2):
        assert (await transfer.fetch(store, "inn", None)).pictures == []
        assert await transfer.restore(store, replace(SAVED, pictures=[face])) is Outcome.ALREADY_THERE
        assert (await transfer.fetch(store, "inn", None)).pictures == [face]
        await store.pictures.add("inn", replace(face, full=b"fall"))
