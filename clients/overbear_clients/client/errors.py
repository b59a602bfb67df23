"""How a request fails, other than by being `Refused`."""


class Disconnected(ConnectionError):
    """The server cannot be reached, or has sent us away for good.

    A command that was under way may or may not have happened. `code` is the close code, if there was one.
    """

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code
