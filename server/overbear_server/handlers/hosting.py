"""The host's requests: making fights, listing them, and what becomes of deleted ones."""

import asyncio
import base64
import os
import tempfile
from pathlib import Path

import msgspec
import structlog

from overbear_domain.analysis.audit.campaign_log import is_campaign_log
from overbear_domain.campaign import crossing
from overbear_domain.campaign.decide.fights import check_room_for_a_fight
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.refusal import Refused, invalid
from overbear_domain.rulesets.description import describe
from overbear_domain.rulesets.registry import RULE_SETS, samples
from overbear_domain.seats import GM
from overbear_domain.values import Message, quoted
from overbear_server import limits
from overbear_server.access.tokens import fight_id
from overbear_server.files.spool import read_spool
from overbear_server.handlers.caller import Caller
from overbear_server.handlers.campaign_import import import_campaign
from overbear_server.handlers.pictures import check_uploaded, resolve_pictures
from overbear_server.jobs import definitions as jobs
from overbear_server.lists.listing import Query
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.creation import create_fight, opening_envelopes, store_fight
from overbear_server.live.secrets import Secrets
from overbear_server.store import Picture
from overbear_server.wire.requests import Campaigns, Create, Erase, Fights, Import, Undelete, Upload

log = structlog.get_logger()


def catalogue(caller: Caller) -> Message:
    return {
        "rules": [describe(rules) for rules in RULE_SETS.values()],
        "samples": [
            {"id": each.id, "rules": each.rules, "name": each.name, "about": each.about}
            for each in samples().values()
        ],
        "public": caller.services.settings.is_public,
    } | ({"tunnelled": True} if caller.services.settings.current_reach().tunnel else {})


def check_may_create(caller: Caller, key: str | None, id: str) -> None:
    services, address = caller.services, caller.connection.address
    if key or not services.settings.is_public:
        services.check_host_key(key, address)
    elif len(id) < limits.PUBLIC_ID_LENGTH:
        raise invalid(f"Without a key, the id must be at least {limits.PUBLIC_ID_LENGTH} random characters.")
    else:
        services.count_new_fight(address)


async def create(caller: Caller, request: Create) -> Message:
    if request.campaign is not None:
        return await _create_in_campaign(caller, request, request.campaign)
    check_may_create(caller, request.key, request.id)
    return await _create(caller, request, fight_id((request.key or "").encode(), "create", request.id), None)


async def _create_in_campaign(caller: Caller, request: Create, campaign: str) -> Message:
    """The fight is stored first. If the campaign is not told, a resend or the GM's first visit tells it."""
    services, address = caller.services, caller.connection.address
    async with services.visit_campaign(campaign, request.token or "", address) as (live, grant):
        if grant.holder != GM:
            raise Refused("forbidden", "Only the GM can prepare a fight.")
        if request.prepared is False:
            raise invalid("A campaign's fight is prepared unseen, until the GM begins it.")
        id = fight_id(live.secrets.tokens, "create", request.id)
        if id not in live.state.fights:
            check_room_for_a_fight(live.state)
        if services.settings.is_public:
            services.count_new_fight(address)
            await services.quota.admit(id)
        else:
            services.count_job(address)
        await _create(caller, request, id, live)
        async with services.fights.inspect(id) as fight:
            try:
                if id not in live.state.fights:
                    await live.queue.execute(crossing.prepare(live.state, id, fight.fight))
            except Refused:
                if id not in live.state.fights:
                    raise
        return {"fight": id, "campaign": live.id}


async def _create(caller: Caller, request: Create, id: str, campaign: LiveCampaign | None) -> Message:
    services, options = caller.services, await _house_rules(caller, request)
    name = (request.name or "").strip() or None
    command: Message = {"do": "create", "fight": id, "rules": request.rules, "name": name, "options": options}
    command |= {"corrections": CORRECTIONS, "prepared": request.prepared is not False}
    commands: list[Message] = []
    if request.sample is not None:
        if (sample := samples().get(request.sample)) is None:
            raise invalid(f"There is no sample {quoted(request.sample)}.")
        command |= {"rules": sample.rules, "name": name or sample.name}
        command["options"] = options or sample.options
        # An offer would open the table.
        commands = [each for each in sample.commands() if not (campaign and each["do"] == "offer")]
    elif request.rules is None:
        raise invalid("A new fight needs a rule set, or a sample.")
    elif campaign and options is None:
        command["options"] = campaign.state.house_rules.get(request.rules)
    if campaign and name:
        # The first commit is public, and he may give the fight another name before he begins it.
        command["name"] = None
        commands.insert(0, {"do": "configure", "name": name})
    portraits = {}
    if request.combatants:
        commands.append(add := {"do": "add", "combatants": [dict(sheet) for sheet in request.combatants]})
        portraits = await resolve_pictures(services, id, add)
        await check_uploaded(services, id, add, portraits)
    envelopes, secrets = opening_envelopes(request, command, commands), None
    if campaign:
        envelopes.insert(1, crossing.enrol(campaign.id, "enrol"))
        secrets = campaign.secrets.sharing_tokens()
    elif not request.key:
        await services.quota.admit(id)
    made = await create_fight(services.store, id, envelopes, secrets)
    await services.pictures.copy(portraits, id)
    log.info("fight created", fight=id, rules=command["rules"])
    return made


async def _house_rules(caller: Caller, request: Create) -> Message | str | None:
    options = request.options
    if request.options_data is not None:
        if options is not None:
            raise invalid("Give the house rules either as they are or as a file, not both.")
        # A job, because the detector's tables take a while to load and are never freed.
        options = await caller.services.pool.run(jobs.house_rules, decode_base64(request.options_data))
    return options


async def list_fights(caller: Caller, request: Fights) -> Message:
    caller.services.check_host_key(request.key, caller.connection.address)
    listing = caller.services.deleted if request.deleted else caller.services.listing
    return await listing.page(Query(request.after, request.search, request.limit))


async def list_campaigns(caller: Caller, request: Campaigns) -> Message:
    caller.services.check_host_key(request.key, caller.connection.address)
    return await caller.services.listing.page_of_campaigns(
        Query(request.after, request.search, request.limit)
    )


async def undelete(caller: Caller, request: Undelete) -> Message:
    caller.services.check_host_key(request.key, caller.connection.address)
    await caller.services.deleted.bring_back(request.fight)
    return {}


async def erase(caller: Caller, request: Erase) -> Message:
    caller.services.check_host_key(request.key, caller.connection.address)
    await caller.services.deleted.erase(request.fight)
    return {}


def upload(caller: Caller, request: Upload) -> Message:
    """The file waits on disk, and goes when its connection does."""
    caller.services.check_host_key(request.key, caller.connection.address)
    data = decode_base64(request.data)
    if request.offset == 0 and caller.connection.is_open:
        caller.drop_upload()
        descriptor, name = tempfile.mkstemp(prefix="overbear-import-")
        os.close(descriptor)
        caller.upload = Path(name)
    if caller.upload is None or request.offset != caller.upload.stat().st_size:
        raise invalid("An upload starts at offset 0, and each piece begins where the last one ended.")
    if request.offset + len(data) > limits.IMPORT_BYTES:
        caller.drop_upload()
        raise Refused("limit", f"An import may be {limits.IMPORT_BYTES // limits.MIB} MiB at most.")
    with caller.upload.open("ab") as file:
        file.write(data)
    return {}


async def import_fight(caller: Caller, request: Import) -> Message:
    services = caller.services
    services.check_host_key(request.key, caller.connection.address)
    if caller.upload is None:
        raise invalid("There is nothing to import: the file is empty, or was not uploaded first.")
    with caller.upload.open("rb") as file:
        is_campaign = is_campaign_log(file)
    if is_campaign:
        return await import_campaign(services, caller.upload, request)
    id = fight_id((request.key or "").encode(), "import", request.id)
    taken = await services.listing.latest_names()
    # The worker leaves the commits in a file, so that this process never holds more than a page of them.
    secrets, folder = Secrets.fresh(), tempfile.TemporaryDirectory(prefix="overbear-import-")
    try:
        spool = Path(folder.name, "commits")
        opening, pictures = await services.pool.run(
            jobs.prepare_import, caller.upload, id, taken, secrets, spool
        )
        with spool.open("rb") as file:
            made = await store_fight(services.store, id, secrets, read_spool(file), opening)
        for path in pictures:
            packed = await asyncio.to_thread(path.read_bytes)
            await services.store.pictures.add(id, msgspec.msgpack.decode(packed, type=Picture))
    finally:
        await asyncio.to_thread(folder.cleanup)
    log.info("fight imported", fight=id)
    return made


def decode_base64(data: str) -> bytes:
    try:
        return base64.b64decode(data, validate=True)
    except ValueError:
        raise invalid("The file arrived garbled. Send it again, in base64.") from None
