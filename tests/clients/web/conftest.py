import pytest

from tests.support.sample_fight import exported, finished_fight


@pytest.fixture
def saved(tmp_path):
    """Saves an export of a whole fight, and gives its path."""

    def save(extension, seat=None, rules="hex"):
        path = tmp_path / f"{rules}-{seat}.{extension}"
        path.write_bytes(exported(finished_fight(rules), extension, seat))
        return path

    return save
