"""The GM's requests that are not commands."""

import structlog

from overbear_domain.fight.decide.creation import fork_command
from overbear_domain.fight.decide.sheets import sheet_of
from overbear_domain.fight.model.pictures import PORTRAIT
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import invalid
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.tokens import fork_id
from overbear_server.handlers.caller import Caller, Later
from overbear_server.handlers.hosting import decode_base64
from overbear_server.jobs import rosters
from overbear_server.live.creation import create_fight, opening_envelopes
from overbear_server.live.fight import LiveFight
from overbear_server.live.pictures import address_of_picture
from overbear_server.wire.requests import Delete, Fork, Roster

log = structlog.get_logger()


async def roster(caller: Caller, request: Roster) -> Later:
    live, services = await caller.gms_fight(), caller.services
    if (request.text is None) == (request.data is None):
        raise invalid("Give the roster either typed out or as a file.")
    content = request.text if request.data is None else decode_base64(request.data)
    services.count_job(caller.connection.address)
    rules = live.fight.rules.name
    choices = rosters.Choices(
        request.encoding, request.ascending_ac, request.descending_ac, request.morale_dice
    )
    return lambda: services.pool.run(
        rosters.roster, content, rules, request.side, choices, request.partial, seconds=limits.ROSTER_SECONDS
    )


async def survivors(caller: Caller) -> Message:
    from overbear_server.files.rosters import (
        write_roster,  # It brings in the readers, which are slow to import.
    )

    live = await caller.gms_fight()
    fight = live.fight
    with caller.working():
        living = [each for each in fight.game.combatants.values() if "dead" not in each.conditions]
        sheets = [sheet_of(fight.rules, each) for each in living]
        portraits = [sheet.pop(PORTRAIT, None) for sheet in sheets]
        party, csv = party_of(fight), write_roster(sheets)
        for sheet, id in zip(sheets, portraits, strict=True):
            if id:  # By its address, from which the next fight copies it.
                sheet[PORTRAIT] = address_of_picture(live.id, id)
        return {
            "combatants": sheets,
            "party": [index for index, each in enumerate(living) if each.id in party],
            "csv": csv,
        }


def party_of(fight: Fight) -> set[str]:
    """The players' combatants, and the others in view on their sides. With no players, the likeliest side."""
    everyone, is_players = fight.game.combatants.values(), fight.membership.is_players
    played = [each for each in everyone if is_players(each.id)]
    sides = {each.side for each in played if not each.hidden}
    if not played:
        named = [side for side in fight.game.manned_sides() if side.casefold() == "party"]
        sides = set((named or [side for side in fight.game.sides.shown if fight.game.members(side)])[:1])
    return {each.id for each in everyone if is_players(each.id) or (each.side in sides and not each.hidden)}


async def fork(caller: Caller, request: Fork) -> Message:
    live, services = await caller.gms_fight(), caller.services
    id = fork_id(live.id, live.secrets.tokens, request.id)
    if services.settings.is_public:
        services.count_new_fight(caller.connection.address)
        await services.quota.admit(id)
    else:
        services.count_job(caller.connection.address)
    await services.quota.admit_fork(id)
    moment = moment_of(live, request.at)
    command = fork_command(moment, id, request.name)
    # As in a replay, the sides wear their latest colours.
    colours = {
        side: each for side, each in live.membership.colours.items() if side in moment.game.sides.added
    }
    picks = [{"do": "colours", "colours": colours}] if colours else []
    made = await create_fight(services.store, id, opening_envelopes(request, command, picks))
    await services.pictures.copy(dict.fromkeys(moment.game.pictures(), live.id), id)
    log.info("fight forked", fight=id, origin=live.id)
    return made


async def delete(caller: Caller, request: Delete) -> Message:
    """The host can name any fight, which is the way to be rid of one too damaged to join."""
    if request.fight is not None:
        caller.services.check_host_key(request.key, caller.connection.address)
        await caller.services.deleted.add(request.fight)
        return {}
    live, process_manager = await caller.gms_fight(), caller.services.process_manager
    if (campaign := live.campaign) is not None:
        await process_manager.settle(campaign)  # If it is finished, its wounds come home first.
    await caller.services.deleted.add(live.id)
    if campaign is not None:
        caller.services.background.start(process_manager.forget_soon(campaign.id, live.id))
    return {}


def moment_of(live: LiveFight, at: int | None) -> Fight:
    return live.fight if at is None else live.timeline.at(at)
