"""What goes wrong with a roster, and with one cell of it."""

from typing import Literal

from overbear_server.files.rosters.limits import MAX_ENTRIES


class RosterError(Exception):
    """A roster that adds nobody. Each of its `problems` is a line for the GM; `code` is the refusal's."""

    def __init__(
        self, *problems: str, code: Literal["invalid", "limit"] = "invalid", asks_about_ac: bool = False
    ) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems
        self.code = code
        self.asks_about_ac = asks_about_ac


class CellError(Exception):
    """A cell that cannot be read, or could be read two ways. The message follows the quoted value."""


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def too_many_entries() -> RosterError:
    return RosterError(f"A file may hold {MAX_ENTRIES:,} entries at most.", code="limit")
