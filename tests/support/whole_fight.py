"""Archers, casters, claws and ledges: their sheets, and a tour of the commands and events that they add."""

from tests.support.fight import FightDriver
from tests.support.hex import combatant

BOW = {"name": "bow", "damage": "1d6", "range": [3, 6, 9]}
PIKE = {"name": "pike", "damage": "1d8", "reach": 2}
PARALYSIS = {"effect": {"name": "Paralysis", "helpless": True, "turns": 1}, "save": "death"}
SLEEP = {
    "name": "sleep",
    "range": 6,
    "save": "spell",
    "effect": {"name": "Asleep", "helpless": True, "wakes": True},
}
FIREBALL = {
    "name": "fireball",
    "range": 9,
    "radius": 1,
    "damage": "2d6",
    "save": "spell",
    "half": True,
    "uses": 2,
}
CURE = {"name": "cure", "heal": "1d8"}
WARD = {"name": "ward", "effect": {"name": "Warded", "ac": 2, "save": 2, "rounds": 2}}


def ana(at="0505", **fields):
    """She faces Bo and then Cy, down column 5. All have 100 hit points, so that few blows stun."""
    return combatant("ana", "party", at, **{"hp": 100} | fields)


def bo(at="0506", **fields):
    return combatant("bo", fields.pop("side", "foes"), at, **{"hp": 100} | fields)


def cy(at="0507", **fields):
    return combatant("cy", fields.pop("side", "foes"), at, **{"hp": 100} | fields)


def on_map(*sheets, **options):
    return FightDriver("hex", *sheets, options=options)


def tour(rules, driver=FightDriver):
    """A short fight with typed dice. `driver` is called as `FightDriver` is."""
    fight = {"hex": _hex, "brawl": _brawl, "shove": _shove}[rules](driver)
    fight.do("morale", side="foes", rolls=[10, 10])
    fight.do("improvise", actor="di", text="Kicks the table over.", dice="1d20+2", rolls=[11])
    fight.do("flee", actor="ed").do("surrender", actor="fay")
    return fight.do("edit", actor="ed", set={"conditions": []})


def _bystanders(*places):
    return [
        {"id": id, "name": id.title(), "side": "party", "hp": 9, **place}
        for id, place in zip(("di", "ed", "fay"), places, strict=True)
    ]


def _hex(driver):
    fight = driver(
        "hex",
        ana(damage="1d12/1d12", weapons=[BOW], on_hit=PARALYSIS, powers=[FIREBALL, CURE]),
        *_bystanders(*({"at": at, "weight": 150} for at in ("0101", "0102", "0103"))),
        bo(hp=60, damage="1d4/1d4/1d10", bare_head=True),
        cy(),
        combatant("gil", "foes", "0909", morale=11, hp=50),
        options={"preset": "authentic", "terrain": [{"hexes": ["0405"], "kind": "door"}]},
    )
    fight.do("terrain", hexes=["0508"], kind="drop", depth=5).do("terrain", hexes=["0909"], kind="fire")
    fight.do("door", actor="ana", at="0405", open=True)
    fight.do("attack", actor="ana", target="bo", modifier=1, rolls=[20, 19, 5, 20])
    fight.do("end_turn", rolls=[1]).do("end_turn").do("heal", actor="bo", amount=99)
    fight.do("use", actor="ana", power="fireball", at="0908", rolls=[1, 2, 20])
    fight.do("end_turn", rolls=[1]).do("end_turn").do("save", actors=["bo", "cy"], rolls=[1, 20])
    fight.do("overbear", actor="ana", target="bo", rolls=[15, 1])
    return fight.do("overbear", actor="ana", target="bo", rolls=[15, 1, 2, 3])


def _brawl(driver):
    fight = driver(
        "brawl",
        {"id": "ana", "name": "Ana", "side": "party", "hp": 20, "powers": [SLEEP | {"uses": 1}]},
        {"id": "cy", "name": "Cy", "side": "party", "hp": 20, "weapons": [PIKE]},
        *_bystanders({}, {}, {}),
        {"id": "bo", "name": "Bo", "side": "foes", "hp": 20, "morale": 11},
    )
    fight.do("use", actor="ana", power="sleep", target="bo", rolls=[3])
    fight.do("attack", actor="cy", target="bo", weapon="pike", rolls=[2])
    return fight.do("save", side="foes", against="breath", modifier=-2, rolls=[19])


def _shove(driver):
    fight = driver(
        "shove",
        {"id": "ana", "name": "Ana", "side": "party", "hp": 9, "at": "C3"},
        *_bystanders(*[{"at": "A1"}] * 3),
        {"id": "bo", "name": "Bo", "side": "foes", "hp": 9, "at": "C3"},
        {"id": "gil", "name": "Gil", "side": "foes", "hp": 9, "at": "E7", "morale": 11},
        options={"terrain": [{"zones": ["C4"], "kind": "fire"}]},
    )
    fight.do("terrain", zones=["C5"], kind="drop").do("shove", actor="ana", target="bo", impact=3)
    fight.do("spend", actor="ana", effect="reach", who="bo", to="C4")
    fight.do("spend", actor="ana", effect="move", who="bo", to="C5")
    return fight.do("end_turn", actor="ana")
