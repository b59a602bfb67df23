"""What waits in a command queue, and how it is answered."""

from collections.abc import Callable

import msgspec

from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.refusal import Refusal
from overbear_server.live.subscriber import Subscriber

Outcome = int | Refusal
"""The `seq` of a command's commit, or why it has none."""

Reply = Callable[[Outcome, bytes], None]
"""Takes the outcome, and the sender's own frame of the update if there is one."""


class Queued(msgspec.Struct, kw_only=True, gc=False):
    reply: Reply
    is_confirmed: bool = False
    """Whether the store has been read since this arrived."""
    is_seating_confirmed: bool = False
    """The same, for the stream that lends this one its seating."""


class QueuedSync(Queued):
    """Only waits for memory to have all that the store had when it arrived."""


class QueuedCommand(Queued):
    envelope: CommandEnvelope
    sender: Subscriber | None
    """None for the server's own commands, and its bots'."""
