"""A bot that knows no missile, power or hazard, to measure the real ones by, and fights to try them in."""

import dataclasses
from random import Random

from msgspec.structs import replace

from overbear_domain.analysis.simulation import muster, play_out
from overbear_domain.rulesets.hex.map import label, neighbours
from overbear_domain.rulesets.hex.movement import doors_beside
from overbear_domain.rulesets.registry import RULE_SETS, samples
from overbear_domain.rulesets.shove.zones import zone_at
from tests.support.whole_fight import BOW, CURE, FIREBALL, PARALYSIS, PIKE, SLEEP, WARD

_KITS = [
    {},
    {"weapons": [BOW]},
    {"range": [4, 8, 12]},
    {"weapons": [PIKE, BOW]},
    {"damage": "1d3/1d3/1d6", "on_hit": PARALYSIS},
    {"powers": [FIREBALL, SLEEP]},
    {"powers": [CURE | {"uses": 2}, WARD]},
]


def naive_choice(rules, game, combatant, legal, sight):
    """What the real bot would do with one plain weapon, knowing of hazards only not to walk into them.

    It opens any door that it meets, or it might never come to blows.
    """
    if rules.name != "shove":
        combatant = replace(combatant, weapons=(), powers=())
        game = game.having(combatant)
    if rules.name == "hex":
        if combatant.ap and (shut := [each for each in doors_beside(game, combatant) if each.open]):
            return shut[0]
        game = replace(game, board=_without_hazards(game.board))
    elif rules.name == "shove":
        walls = dict.fromkeys(game.board.terrain, "wall")
        game = replace(game, board=replace(game.board, terrain=walls))
    return rules.bot(game, combatant, legal, sight)


def _without_hazards(map):
    hazards = {hex for hex, each in map.terrain.items() if each.kind in ("drop", "fire")}
    rest = {hex: each for hex, each in map.terrain.items() if hex not in hazards}
    return replace(map, walls=map.walls | hazards, terrain=rest)


def share_won(fight, side, naive_sides, fights, seed=1):
    rules = fight.rules

    def bot(game, combatant, legal, sight):
        if combatant.side in naive_sides:
            return naive_choice(rules, game, combatant, legal, sight)
        return rules.bot(game, combatant, legal, sight)

    results = play_out(replace(fight, rules=dataclasses.replace(rules, bot=bot)), range(fights), seed)
    return sum(each.victor == side for each in results) / fights


def wins_over_the_naive(fight, fights):
    """The real bot's share, playing each of the two sides in turn. A bot no better would have a half."""
    one, other = fight.game.manned_sides()
    return (share_won(fight, one, [other], fights) + share_won(fight, other, [one], fights)) / 2


def trials():
    """By name: the samples that have something to know, and a brawl with the same on both sides."""
    chosen = {id: samples()[id] for id in ("bridge", "crypt", "cliff")}
    fights = {id: muster(RULE_SETS[each.rules], each.combatants, each.options) for id, each in chosen.items()}
    kits = [{"weapons": [{"name": "axe", "damage": "1d10"}]}, _KITS[5], _KITS[6]]
    cast = [{"name": "Tough", "side": side, "hp": 20, "thac0": 17} | kit for side in "ab" for kit in kits]
    return fights | {"armed brawl": muster(RULE_SETS["brawl"], cast)}


def armed_crowd(rules, count, size, seed, options=None):
    """Two sides of every kind of combatant, scattered over random terrain on which all floor is joined."""
    random = Random(seed)
    sheets = [
        {"name": "Orc", "side": "ab"[number % 2], "hp": random.randint(5, 25), "morale": 12}
        | ({"melee": 4, "vigor": 2} if rules == "shove" else {"thac0": 15} | random.choice(_KITS))
        for number in range(count)
    ]
    if rules == "brawl":
        return muster(RULE_SETS[rules], sheets)
    ground, floor = _hex_map(size, random) if rules == "hex" else _field(min(size, 26), random)
    more = {"weight": 160} if rules == "hex" else {}
    places = random.sample(floor, count) if rules == "hex" else random.choices(floor, k=count)
    placed = [sheet | more | {"at": at} for sheet, at in zip(sheets, places, strict=True)]
    return muster(RULE_SETS[rules], placed, ground | (options or {}))


def _hex_map(size, random):
    hexes = [label(column + 1, row + 1) for column in range(size) for row in range(size)]
    kinds = _painted(hexes, ["wall", "wall", "drop", "drop", "fire", "door", "rough", "water"], random)
    patches = [
        {"kind": kind, "hexes": [hex for hex in kinds if kinds[hex] == kind]}
        | ({"depth": 20} if kind == "drop" else {})
        for kind in sorted(set(kinds.values()))
    ]
    return {"columns": size, "rows": size, "terrain": patches}, _joined_floor(hexes, kinds, neighbours)


def _field(size, random):
    places = {
        zone_at(lane + 1, rank + 1): (lane + 1, rank + 1) for lane in range(size) for rank in range(size)
    }
    zones = {place: zone for zone, place in places.items()}

    def around(zone):
        lane, rank = places[zone]
        return [zones.get((lane + x, rank + y)) for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))]

    kinds = _painted(list(places), ["wall", "drop", "fire"], random)
    patches = [
        {"kind": kind, "zones": [zone for zone in kinds if kinds[zone] == kind]}
        for kind in sorted(set(kinds.values()))
    ]
    return {"lanes": size, "ranks": size, "terrain": patches}, _joined_floor(list(places), kinds, around)


def _painted(places, kinds, random):
    return {place: random.choice(kinds) for place in random.sample(places, len(places) * 2 // 5)}


def _joined_floor(places, kinds, around):
    """The unpainted places of the largest part that can be walked, through doors and fire if need be."""
    left, parts = {place for place in places if kinds.get(place) not in ("wall", "drop")}, []
    while left:
        part = [min(left)]
        left.remove(part[0])
        for place in part:
            found = [each for each in around(place) if each in left]
            left.difference_update(found)
            part += found
        parts.append(part)
    return [place for place in max(parts, key=len) if place not in kinds]
