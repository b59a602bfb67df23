"""The GM's note, which keeps what a stat block says and the rules have no field for."""

from collections.abc import Iterable

from overbear_domain.limits import NOTE_LENGTH
from overbear_server.files.rosters.entries import Cell
from overbear_server.files.rosters.limits import MAX_CELL_LENGTH
from overbear_server.files.rosters.values.numbers import is_nothing

# A program's own keys, by how they end.
_BOOKKEEPING = ("url", "img", "image", "slug", "index", "_id", "key", "layout", "roll", "token")


def gm_note(own_note: str, cells: Iterable[Cell]) -> str:
    """Long descriptions come last, so that they are what is cut short."""
    kept = sorted(filter(_is_worth_keeping, cells), key=lambda cell: len(cell.text) > MAX_CELL_LENGTH)
    note = "\n".join(filter(None, [own_note, *(f"{cell.heading}: {cell.text}" for cell in kept)]))
    return note if len(note) <= NOTE_LENGTH else f"{note[: NOTE_LENGTH - 1]}…"


def _is_worth_keeping(cell: Cell) -> bool:
    is_blank = is_nothing(cell.text) or cell.text.lower() in ("nil", "none")
    return not is_blank and not cell.heading.lower().endswith(_BOOKKEEPING)
