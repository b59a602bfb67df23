"""The log: readable on a terminal, JSON lines anywhere else. Tokens, keys and request ids never go in."""

import logging
import sys

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger


def configure_logs(level: str) -> None:
    """Sends our log and the libraries' to standard error, in one format."""
    stamps: list[Processor] = [structlog.stdlib.add_log_level]
    rendering: list[Processor]
    if sys.stderr.isatty():
        stamps.append(structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False))
        # The rich traceback would print local variables, tokens among them.
        console = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        rendering = [_escape_control_codes, console]
    else:
        stamps.append(structlog.processors.TimeStamper(fmt="iso"))
        rendering = [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]

    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    # Below this level websockets logs every connection, and then every frame with the tokens in it.
    logging.getLogger("websockets").setLevel(logging.WARNING)
    # And httpx logs each address that it posts to, which for a webhook is the secret.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    logging.getLogger("httpcore").setLevel(logging.WARNING)
    logging.getLogger("redis").setLevel(logging.WARNING)
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.stdlib.LoggerFactory(),
        cache_logger_on_first_use=True,
    )


def _escape_control_codes(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    return {
        key: repr(value) if isinstance(value, str) and not value.isprintable() else value
        for key, value in event.items()
    }
