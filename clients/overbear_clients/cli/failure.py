"""How a command gives up: one line on standard error, and an exit code."""

import sys

from overbear_clients.terminal.text import printable


class Failure(Exception):
    """Something that the user can mend. The message names the cause and, where there is one, the cure."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def report(*lines: str) -> None:
    for line in lines:
        print(f"overbear: {printable(line)}", file=sys.stderr)


def describe_os_error(error: OSError) -> str:
    cause = error.strerror or str(error) or type(error).__name__
    return f"{error.filename}: {cause}" if error.filename else cause
