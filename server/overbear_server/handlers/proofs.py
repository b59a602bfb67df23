"""A link by which someone who was never at the table can check one roll."""

from overbear_domain.refusal import invalid
from overbear_domain.values import Message
from overbear_server.access.proof_tokens import ProofClaim
from overbear_server.access.tokens import current_grant
from overbear_server.handlers.caller import Caller
from overbear_server.wire.requests import Proof


async def proof(caller: Caller, request: Proof) -> Message:
    """Any commit will do: refusing one that has no dice would show where the secret rolls are."""
    live = (await caller.synced()).live
    timeline = live.timeline
    until = timeline.seq if request.until is None else request.until
    hashes = [timeline.commit(seq).hash for seq in (request.at, until)]
    if until < request.at:
        raise invalid("A proof link cannot stop before its roll.")
    spectators = current_grant(live.seating, "spectator")
    assert spectators is not None
    token = ProofClaim(live.id, request.at, until, spectators.edition).token(live.secrets.tokens)
    return {"path": f"f/{live.id}/proof#{'.'.join([token, *hashes])}"}
