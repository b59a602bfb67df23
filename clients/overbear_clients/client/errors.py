"""How a request fails, other than by being `Refused`."""

import os
import ssl


class Disconnected(ConnectionError):
    """The server cannot be reached, or has sent us away for good.

    A command that was under way may or may not have happened. `code` is the close code, if there was one.
    """

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


def unreachable(base: str, error: BaseException) -> Disconnected:
    cause = _system_error(error) or str(error).rstrip(".") or "the connection was lost"
    return Disconnected(f"Cannot reach {base}: {cause}.")


def redirected(base: str, address: str) -> Disconnected:
    return Disconnected(f"{base} redirects to {address}. If the server has moved there, use that address.")


def _system_error(error: BaseException | None) -> str | None:
    """The libraries wrap it in vaguer errors of their own."""
    match error:
        case None:
            return None
        case OSError(errno=int(number)) if number > 0 and not isinstance(error, ssl.SSLError):
            return os.strerror(number)
        case TimeoutError():
            return "no answer in time"
        case ExceptionGroup():  # It has one error for each address that was tried.
            return _system_error(error.exceptions[0])
    return _system_error(error.__cause__ or error.__context__)
