"""What a column's heading, or a stat block's label, means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.values.numbers import folded
from overbear_server.files.rosters.values.saves import SAVE_KINDS
from overbear_server.files.rosters.values.weights import POUNDS_IN

# Beside these, every field of a rule set answers to its own name and label.
_SYNONYMS = {
    "name": "name, names, character, character name, char, combatant",
    "side": "side, team, faction, allegiance",
    "count": "count, quantity, qty, copies, how many",
    "hp": "hp, hps, hit points, hit point, hit pts, current hp, cur hp, curr hp, hp current, hp cur, hp now, "
    "current hit points, hit points current",
    "max_hp": "max hp, hp max, maximum hp, hp maximum, max hit points, maximum hit points, hit points max, "
    "full hp, total hp, hp total",
    "hit_dice": "hd, hit dice, hit die",
    "str": "str, strength",
    "str_percent": "str %, % str, strength %, str pct, str percentile, percentile, exceptional strength, "
    "exceptional str, ex str",
    "dex": "dex, dexterity",
    "thac0": "thac0, thaco, to hit ac 0",
    "attack_bonus": "attack bonus, base attack bonus, base attack, atk bonus, ab, bab",
    "ov": "ov, offensive value",
    "ac": "ac, armour class",
    "dv": "dv, defensive value",
    "attacks": "attacks, # at, # att, # atk, # attacks, # of attacks, number of attacks, num attacks, atks, "
    "attacks per round, attacks/round, att/rd, apr, attack routine",
    "damage": "damage, dmg, dam, damage dice, damage/attack, weapon damage, weapon dmg",
    "magic": "magic, magic bonus, magic plus, weapon plus, weapon bonus, enchantment",
    "weight": "weight, wt, wgt, body weight, mass",
    "gear": "gear, gear weight, gear wt, equipment weight, encumbrance, enc, load, carried",
    "armour": "armour, armour type, armour worn",
    "shield": "shield, has shield, shld",
    "size": "size, sz",
    "weapon_size": "weapon size, wpn size",
    "knuckles": "knuckles, brass knuckles, gauntlets",
    "hex": "hex, start hex, starting hex",
    "zone": "zone, start zone, starting zone",
    "vigor": "vigor, vigour, vig",
    "athletics": "athletics, ath, athl",
    "melee": "melee, mêlée, mel",
    "endurance": "endurance, end",
    "evasion": "evasion, eva",
    "reach_shove": "reach shove, shove from reach",
    "engaged": "engaged, engaged with",
    "hidden": "hidden, is hidden",
    "secret": "secret, hide, invisible, unseen, concealed, gm only",
    "morale": "morale, ml",
    "saves": "saves, saving throws, saving throw, save, sv",
    "save_as": "save as, saves as",
    **{f"save_{kind}": f"save {kind}, {kind} save, save vs {kind}" for kind in SAVE_KINDS},
    "weapons": "weapons, other weapons",
    "powers": "powers",
    "on_hit": "on hit, on a hit",
    "action_points": "action points",
    "bare_head": "bare head, bareheaded, no helmet",
    "note": "note, notes, gm note, gm notes, gm's note, gm's notes",
    "movement": "movement, move, mv, speed, movement rate",
    "challenge": "challenge, challenge rating, cr",
    # The rules have no use for these two kinds, but they tell a manual's entry from other text.
    "ecology": "# appearing, number appearing, # encountered, # enc, frequency, climate/terrain, diet, "
    "treasure type, % in lair, activity cycle, organization, xp value, special defenses, special defences",
    "lore": "special attacks, magic resistance, alignment, intelligence, treasure, xp",
}
# These often mean something else, so they count only where no surer heading gives the same field.
_LOOSE_SYNONYMS = {
    "name": "monster, creature, npc, pc, unit, who, hero",
    "side": "party, group, force",
    "count": "#, number, num, nr, amount",
    "hp": "health, hits, life",
    "max_hp": "max",
    "attacks": "att, atk, attack",
    "at": "position, pos, location, place",
    "powers": "spells",
}
_FIELD_OF = {
    **dict.fromkeys(["save_as", *(f"save_{kind}" for kind in SAVE_KINDS)], "saves"),
    **dict.fromkeys(["ov", "attack_bonus"], "thac0"),
    **dict.fromkeys(["hex", "zone"], "at"),
    "hit_dice": "hp",
    "dv": "ac",
    "secret": "hidden",
    "movement": "action_points",
}
_LONGEST = 60
_RULES_OF = {"hex": "hex", "zone": "shove"}
_UNITS = {*POUNDS_IN, "asc", "ascending", "desc", "descending"}
_REMARK = re.compile(r"[(\[]([^(\[]*)[)\]]")


@dataclass(frozen=True, slots=True)
class Meaning:
    """`reading` names the way to read the column's cells, and `unit` is what the heading adds to it."""

    reading: str
    unit: str = ""
    loose: bool = False

    @property
    def field(self) -> str:
        return field_of(self.reading)

    def suits(self, rules: str | None) -> bool:
        return rules is None or _RULES_OF.get(self.reading, rules) == rules


def field_of(reading: str) -> str:
    return _FIELD_OF.get(reading, reading)


def meaning_of(heading: str) -> Meaning | None:
    return _look_up(heading) if len(heading) <= _LONGEST else None


# A file is tried many ways round, and the same cells come up in each.
@lru_cache(maxsize=10_000)
def _look_up(heading: str) -> Meaning | None:
    known = _all_meanings()
    if exact := known.get(_key(heading)):
        return exact
    words = re.findall(r"[^\W_]+|[#%]", folded(heading))
    if unit := next((word for word in reversed(words) if word in _UNITS), None):
        rest = "".join(word for word in words if word not in (unit, "in"))
        if found := known.get(_key(rest or ("weight" if unit in POUNDS_IN else ""))):
            return Meaning(found.reading, unit, loose=found.loose or not rest or unit.startswith("asc"))
    if (remark := _REMARK.search(heading)) and (found := known.get(_key(_REMARK.sub("", heading)))):
        return Meaning(found.reading, folded(remark[1]), loose=True)
    return None


@cache
def _all_meanings() -> dict[str, Meaning]:
    fields = sheet_fields(None)
    return {
        **{_key(field.label): Meaning(name, loose=True) for name, field in fields.items()},
        **{_key(name): Meaning(name) for name in fields},
        **_meanings(_LOOSE_SYNONYMS, loose=True),
        **_meanings(_SYNONYMS, loose=False),
        "aac": Meaning("ac", "ascending", loose=True),
    }


def _meanings(synonyms: Mapping[str, str], *, loose: bool) -> dict[str, Meaning]:
    return {
        _key(heading): Meaning(reading, loose=loose)
        for reading, headings in synonyms.items()
        for heading in headings.split(",")
    }


def _key(heading: str) -> str:
    spelled = folded(heading).replace("#", "no").replace("%", "percent").replace("armor", "armour")
    return re.sub(r"[\W_]", "", spelled)
