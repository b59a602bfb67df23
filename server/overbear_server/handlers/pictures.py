"""The pictures that a command names, which the domain takes on trust."""

import asyncio
import re

from overbear_domain.fight.model.pictures import PORTRAIT
from overbear_domain.limits import COMBATANTS
from overbear_domain.log.pictures import PICTURE_ID
from overbear_domain.refusal import Refused
from overbear_domain.seats import GM
from overbear_domain.values import Message
from overbear_server.access.tokens import FIGHT_ID, noun_of
from overbear_server.handlers.services import Services

_ID = re.compile(PICTURE_ID)
_ADDRESS = re.compile(f"f/(?P<fight>{FIGHT_ID.pattern})/images/(?P<id>{PICTURE_ID})")


def holders_of_pictures(command: Message) -> list[Message]:
    """The parts of it that name one: the command itself, its `set`, or its new sheets."""
    parts: object
    match command.get("do"):
        case "map":
            parts = [command]
        case "edit":
            parts = [command.get("set")]
        case "add":
            parts = command.get("combatants")
        case _:
            return []
    if not isinstance(parts, list) or len(parts) > COMBATANTS:
        return []  # The domain will refuse it.
    return [part for part in parts if type(part) is dict and type(part.get(PORTRAIT)) is str]


async def secure_pictures(services: Services, fight: str, seat: str, command: Message) -> None:
    """Sees to it that the fight has every picture in the command. Raises `Refused`."""
    if not holders_of_pictures(command):
        return
    sources = await resolve_pictures(services, fight, command) if seat == GM else {}
    await services.pictures.copy(sources, fight)
    await check_uploaded(services, fight, command, sources)


async def resolve_pictures(services: Services, fight: str, command: Message) -> dict[str, str]:
    """Puts its id in place of each picture's address, and gives the fight that each is to be copied from.

    A party is not turned away because its last fight was deleted: it comes without its portraits.
    """
    sources, pictures = {}, services.store.pictures
    for holder in holders_of_pictures(command):
        if address := _ADDRESS.fullmatch(holder[PORTRAIT]):
            id, source = address["id"], address["fight"]
            if await pictures.label(source, id):
                sources[id] = source
            is_lost = id not in sources and not await pictures.label(fight, id)
            holder[PORTRAIT] = None if is_lost and command["do"] == "add" else id
    return sources


async def check_uploaded(services: Services, fight: str, command: Message, coming: dict[str, str]) -> None:
    """What is not even an id is left for the domain to refuse."""
    named = {holder[PORTRAIT] for holder in holders_of_pictures(command)} - coming.keys()
    lookups = [services.store.pictures.label(fight, id) for id in named if _ID.fullmatch(id)]
    if not all(await asyncio.gather(*lookups)):
        noun = noun_of(fight)
        raise Refused("not_found", f"This {noun} has no such picture. Upload it to this {noun} first.")
