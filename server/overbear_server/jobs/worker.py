"""The process that runs jobs. It reads pickles from the server, its parent, until that is gone."""

import contextlib
import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from typing import BinaryIO

import msgspec

from overbear_domain.refusal import Refused
from overbear_domain.timeline import Timeline
from overbear_server import limits

LENGTH = struct.Struct("!Q")


class JobContext(msgspec.Struct, frozen=True):
    """What a job is given beside its arguments."""

    commits: list[bytes]

    def timeline(self) -> Timeline:
        timeline = Timeline()
        for packed in self.commits:
            timeline.read(packed)
        return timeline


def pack(*message: object) -> bytes:
    pickled = pickle.dumps(message)
    return LENGTH.pack(len(pickled)) + pickled


def main(niceness: int) -> None:
    _limit_resources(niceness)
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A stray print must not land among the pickles.
    commits: list[bytes] = []
    while header := requests.read(LENGTH.size):
        match pickle.loads(requests.read(*LENGTH.unpack(header))):
            case "commits", page:
                commits += page
            case "run", job, arguments, seconds:
                _set_alarm(seconds + 5)
                _send(answers, *_outcome(job, JobContext(commits), arguments))
                _set_alarm(0)
                commits = []


def _outcome(
    job: Callable[..., object], context: JobContext, arguments: tuple[object, ...]
) -> tuple[object, ...]:
    try:
        return "done", job(context, *arguments)
    except Refused as refused:
        return "refused", refused.refusal
    except MemoryError:
        return ("exhausted",)
    except Exception:
        return "failed", traceback.format_exc()


def _send(answers: BinaryIO, *message: object) -> None:
    try:
        answers.write(pack(*message))
        answers.flush()
    except BrokenPipeError:
        os._exit(0)  # The server is gone, and an orderly exit would try the pipe again.


def _limit_resources(niceness: int) -> None:
    """Live tables come first for the processor, and a runaway job cannot take the machine's memory."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        with contextlib.suppress(ValueError, OSError):  # macOS does not enforce it, and may refuse it.
            resource.setrlimit(resource.RLIMIT_AS, (limits.JOB_MEMORY_BYTES, limits.JOB_MEMORY_BYTES))


def _set_alarm(seconds: int) -> None:
    """The server ends a job that overruns. This ends one whose server was killed."""
    if sys.platform != "win32":
        signal.alarm(seconds)
