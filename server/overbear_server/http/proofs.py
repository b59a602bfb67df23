"""What a proof link's page fetches: the public log that the link is good for, and the rule set's labels."""

from functools import partial

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from overbear_domain.rulesets.description import describe
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server.access.proof_tokens import ProofClaim, verify_proof_token
from overbear_server.handlers.services import Services
from overbear_server.http.credentials import address_of, bearer_token
from overbear_server.http.downloads import Download, temporary_file
from overbear_server.http.exports import CONTENT_TYPES
from overbear_server.jobs import dice as jobs


async def proof_log(services: Services, request: Request) -> Response:
    id, token, address = request.path_params["fight"], bearer_token(request), address_of(request)
    async with services.visit(id, token, address, partial(verify_proof_token, id)) as (live, _):
        services.count_job(address)
        commits = live.timeline.packed.copy()
    claim = ProofClaim.read(id, token)
    assert claim is not None
    with temporary_file() as target:
        await services.pool.run(jobs.proof_log, claim.at, claim.until, target, commits=commits)
        return Download(target, {"Content-Type": CONTENT_TYPES["jsonl"]})


async def rule_set(request: Request) -> Response:
    if (rules := RULE_SETS.get(request.path_params["name"])) is None:
        raise HTTPException(404)
    return Response(msgspec.json.encode(describe(rules)), media_type="application/json")
