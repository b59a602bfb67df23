"""When a new backup may take the place of the file that has its name."""

import gzip
import os
import time

import pytest
from msgspec.structs import replace

from overbear_server.files.backups.archive import SavedFight, writing
from overbear_server.files.backups.earlier import EarlierBackup, NotABackup
from overbear_server.store import Deletion, Picture
from tests.server.store.entries import DELETION, entries, entry

INN, YARD = SavedFight("inn", b"secret", entries(3)), SavedFight("yard", b"other", entries(1))
JUST_NOW = Deletion(int(time.time() * 1000), "The yard")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "fights.backup"


def back_up(file, *fights):
    earlier = EarlierBackup(file)
    with writing(file, None, earlier.place_for_new) as add:
        for fight in fights:
            add(fight)
            earlier.compare(fight)
    return earlier.reason_to_keep


@pytest.mark.parametrize(
    "yard",
    [
        None,
        SavedFight("yard", b"other", []),
        SavedFight("yard", b"", entries(1)),
        SavedFight("yard", b"other", [entry(1, "damaged"), entry(2)]),
    ],
)
def test_a_file_that_holds_what_the_new_one_lacks_is_kept_however_often(file, yard):
    back_up(file, INN, YARD)
    good = file.read_bytes()
    for _ in range(2):
        assert "1 fight in it (yard)" in back_up(file, INN, *filter(None, [yard]))
    assert (file.read_bytes(), len(list(file.parent.iterdir()))) == (good, 3)


def test_later_play_and_deleting_take_nothing_from_the_file(file):
    file.touch()
    assert back_up(file, INN, YARD) is None
    assert back_up(file, INN, SavedFight("yard", b"other", entries(2), JUST_NOW)) is None
    assert back_up(file, INN, SavedFight("yard", b"other", entries(2), DELETION)) is None
    assert back_up(file, INN) is None
    assert list(file.parent.iterdir()) == [file]


def test_a_fight_that_could_still_be_brought_back_counts(file):
    back_up(file, SavedFight("yard", b"other", entries(1), JUST_NOW))
    assert back_up(file) is not None


def test_a_backup_that_cannot_be_read_through_is_kept(file):
    back_up(file, INN)
    file.write_bytes(cut := file.read_bytes()[:-6])
    assert "cannot be read to its end" in back_up(file, INN)
    assert file.read_bytes() == cut


@pytest.mark.parametrize("content", [b"Dear diary", gzip.compress(b"Dear diary", mtime=0), None])
def test_what_is_no_backup_is_never_overwritten(file, content):
    if content is None:
        os.mkfifo(file)
    else:
        file.write_bytes(content)
    with pytest.raises(NotABackup):
        EarlierBackup(file)


def test_a_file_with_a_picture_that_the_store_has_lost_is_kept(file):
    back_up(file, illustrated := replace(INN, pictures=[Picture("map", "gm", "salt", b"small", b"full")]))
    assert back_up(file, illustrated) is None
    assert "1 fight in it (inn)" in back_up(file, INN)
