"""A hex fight with a little of everything, for the pages' tests."""

from typing import Any

from overbear_clients import Links
from tests.support.pages import OPEN_SHEETS, START, arrange
from tests.support.serving import Server

FIREBALL = {"name": "Fireball", "range": 8, "radius": 1, "damage": "3d6", "save": "spell", "half": True}
CURE = {"name": "Cure", "heal": "1d8", "uses": 1}
BOW = {"name": "bow", "damage": "1d6", "range": [2, 4, 6]}

CAST = (
    {"name": "Ana", "side": "party", "hp": 20, "weight": 160, "at": "0505"},
    {"name": "Bo", "side": "party", "hp": 12, "weight": 150, "at": "0305", "weapons": [BOW]},
    {"name": "Cy", "side": "party", "hp": 9, "weight": 130, "at": "0307", "powers": [FIREBALL, CURE]},
    {"name": "Dray", "side": "foes", "hp": 12, "weight": 160, "at": "0606"},
    {"name": "Edda", "side": "foes", "hp": 8, "weight": 140, "at": "0604"},
    {"name": "Finn", "side": "foes", "hp": 8, "weight": 140, "at": "0702"},
)
TERRAIN = (
    {"kind": "drop", "depth": 20, "hexes": ["0706", "0707", "0807", "0806"]},
    {"kind": "fire", "hexes": ["0507", "0508"]},
    {"kind": "water", "hexes": ["0205", "0206", "0105"]},
    {"kind": "rough", "hexes": ["0408", "0308", "0409"]},
    {"kind": "wall", "hexes": ["0203", "0403", "0503", "0602", "0603"]},
    {"kind": "door", "hexes": ["0304"]},
)


async def battlefield(server: Server, *commands: dict[str, Any], closed: bool = False) -> Links:
    """The party is to act. Ana has Dray with a pit behind him, Bo a bow and a door, and Cy two powers."""
    painting = [{"do": "terrain", **patch} for patch in TERRAIN]
    sheets = [] if closed else [OPEN_SHEETS]
    return await arrange(server, *painting, *sheets, *commands, START, combatants=CAST)
