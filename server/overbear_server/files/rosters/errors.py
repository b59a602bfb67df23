"""What goes wrong with a roster, and with one cell of it."""

from typing import Literal


class RosterError(Exception):
    """A roster that adds nobody. Each of its `problems` is a line for the GM; `code` is the refusal's."""

    def __init__(self, *problems: str, code: Literal["invalid", "limit"] = "invalid") -> None:
        super().__init__("\n".join(problems))
        self.problems = problems
        self.code = code


class CellError(Exception):
    """A cell that cannot be read, or could be read two ways. The message follows the quoted value."""


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
