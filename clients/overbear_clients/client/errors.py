"""The two ways that a request fails."""


class Refused(Exception):
    """The server said no, and nothing happened. `sides` is the die that a `needs_roll` asks for."""

    def __init__(self, code: str, message: str, sides: int | None = None) -> None:
        super().__init__(code, message, sides)
        self.code = code
        self.message = message
        self.sides = sides

    def __str__(self) -> str:
        return self.message


class Disconnected(ConnectionError):
    """The server cannot be reached, or has sent us away for good.

    A command that was under way may or may not have happened. `code` is the close code, if there was one.
    """

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code
