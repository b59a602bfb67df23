"""A long stream is written a page at a time, so that the store can serve others between pages."""

from collections.abc import Iterable, Iterator

from overbear_server.store.protocol import Entry

ENTRIES_A_PAGE = 500
BYTES_A_PAGE = 1024 * 1024


def pages(entries: Iterable[Entry]) -> Iterator[tuple[list[Entry], bool]]:
    """Each page, and whether it is the last. Only one is in memory at a time."""
    page: list[Entry] = []
    size = 0
    for entry in entries:
        if len(page) == ENTRIES_A_PAGE or size >= BYTES_A_PAGE:
            yield page, False
            page, size = [], 0
        page.append(entry)
        size += len(entry.packed)
    yield page, True
