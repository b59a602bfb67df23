from collections.abc import Iterator

import pytest

from tests.support.sample_fight import exported, finished_fight
from tests.support.serving import Server, shared_server


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """The pages share a server that keeps its rate limits, since they must live within them."""
    with shared_server(tmp_path_factory.mktemp("pages")) as shared:
        yield shared


@pytest.fixture
def saved(tmp_path):
    """Saves an export of a whole fight, and gives its path."""

    def save(extension, seat=None, rules="hex"):
        path = tmp_path / f"{rules}-{seat}.{extension}"
        path.write_bytes(exported(finished_fight(rules), extension, seat))
        return path

    return save
