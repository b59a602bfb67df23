"""Weapons, powers and effects, as one would jot them in a cell.

Each is a name and then its terms, in any order: `Long bow: 1d6, 2 attacks, range 14/28/42`. Semicolons part
several. A name with punctuation in it goes in double quotes.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from overbear_server.files.rosters.errors import CellError, quoted
from overbear_server.files.rosters.values.attacks import rate_of_attacks
from overbear_server.files.rosters.values.damage_by_size import FIRST_OF_TWO, may_be_by_size
from overbear_server.files.rosters.values.dice import DIE, SUM, as_written, dice_of_sum
from overbear_server.files.rosters.values.guesses import guessed
from overbear_server.files.rosters.values.missiles import read_distance, read_range
from overbear_server.files.rosters.values.numbers import folded, whole_number
from overbear_server.files.rosters.values.saves import SAVE_KINDS, save_kind

Terms = dict[str, Any]
_Readers = Mapping[str, tuple[str, Callable[[str], object]]]

QUOTED = r'"(?:[^"]|"")*+"(?![\w"])'
_IN_BRACKETS = rf"\((?:{QUOTED}|[^()]|\((?:{QUOTED}|[^()])*+\))*+\)"
_SIGNED = r"([+-]? ?\d+)"
CURES = re.compile(r"(cure|heal|healing|lay on hands)\b", re.IGNORECASE)
_ITEM = re.compile(
    rf"(?P<name>{QUOTED}|[^:(),]+?)"
    rf"(?: ?: ?(?P<after>.*)|(?: ?\((?P<inside>.*)\))?(?P<more>,.*)?| (?P<rest>{DIE}.*))?",
    re.IGNORECASE,
)


def unquoted(text: str) -> str | None:
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else None


def _dice(text: str) -> str:
    found = [dice_of_sum(part.strip()) for part in text.split("/")]
    if unclear := next((rivals for _, rivals in found if rivals), None):
        raise CellError(f"has a range that could be {' or '.join(map(str, unclear))}. Write the dice.")
    return "/".join(str(dice) for dice, _ in found)


def _save(text: str) -> str:
    if kind := save_kind(text):
        return kind
    raise CellError(f"has a save against {quoted(text)}, which is none of {', '.join(SAVE_KINDS)}.")


def _yes(_text: str) -> bool:
    return True


_SAVE: _Readers = {"against": (r"saves?(?: vs\.?| v\.?| against)? ([a-z ]+?)(?: negates)?", _save)}
_OF_EFFECTS: _Readers = {
    "hit": (rf"(?:to )?hit {_SIGNED}|{_SIGNED} to hit", whole_number),
    "damage": (r"damage ([+-] ?\d+)|([+-] ?\d+) (?:to )?damage", whole_number),
    "ac": (rf"ac {_SIGNED}|{_SIGNED} (?:to )?ac", whole_number),
    "save": (rf"saves? {_SIGNED}|{_SIGNED} (?:to )?saves?", whole_number),
    "helpless": ("(helpless)", _yes),
    "wakes": ("(wakes|damage ends it)", _yes),
    "rounds": (r"(?:for )?(\d+) (?:rounds?|rds?)", whole_number),
    "turns": (r"(?:for )?(\d+) turns?", whole_number),
}
_OF_WEAPONS: _Readers = {
    "magic": (r"(?:magic |plus )?([+-] ?\d+)|(?:magic|plus) (\d+)", whole_number),
    "damage": (rf"(?:damage )?({SUM}(?: ?/ ?{SUM})*)(?: damage)?", _dice),
    "attacks": (r"([\d/]+) attacks?|attacks ([\d/]+)|[x×] ?(\d+)", rate_of_attacks),
    "reach": (r"reach (.+)", read_distance),
    "range": (r"range (.+)", read_range),
    **_SAVE,
}
_OF_POWERS: _Readers = {
    "range": (r"range (.+)", read_distance),
    "radius": (r"radius (.+)|(.+) radius", read_distance),
    "damage": (rf"(?:damage )?({SUM})(?: damage)?", _dice),
    "heal": (rf"heal(?:s|ing)? ({SUM})", _dice),
    "half": (r"((?:for )?half)(?: damage)?(?: on a save)?", _yes),
    "uses": (r"(\d+) uses?|uses (\d+)|(\d+) ?(?:/|a |per )day", whole_number),
    **_SAVE,
}
_EXAMPLES = {
    "weapon": "Long bow: 1d6, 2 attacks, range 14/28/42",
    "power": "Fireball: 6d6, range 20, radius 4, save vs spell, half, 1 use",
    "effect": "Paralysed (helpless, 3 rounds), save vs death",
}


def read_weapons(text: str) -> object:
    weapons, doubts = [], []
    for name, parts in _items(text, "weapon"):
        effects = [found[1] for part in parts if (found := re.fullmatch(r"(?i)on (?:a )?hit:? (.+)", part))]
        others = [part for part in parts if not re.match(r"(?i)on (a )?hit", part)]
        weapon = {"name": name, **_terms(others, _OF_WEAPONS, "weapon")}
        against = weapon.pop("against", None)
        if "damage" not in weapon or len(effects) > 1 or (against and not effects):
            raise _unclear(name, "weapon")
        if effects:
            weapon["on_hit"] = read_on_hit(effects[0]) | ({"save": against} if against else {})
        is_literal = any(map(unquoted, parts))
        if may_be_by_size(weapon["damage"]) and not is_literal:
            weapon["damage"] = weapon["damage"].partition("/")[0]
            doubts.append(f"{name}: {FIRST_OF_TWO}")
        weapons.append(weapon)
    return guessed(weapons, "; ".join(doubts))


def read_powers(text: str) -> object:
    """Terms of an effect may stand among the power's own, and the effect then has the power's name."""
    powers, doubts = [], []
    for name, parts in _items(re.sub(r"(?i)(?<=[a-z]) for half\b", ", half", text), "power"):
        named = [part for part in parts if part.lower().startswith("effect ")]
        loose = [part for part in parts if _term(part, _OF_EFFECTS)]
        power = {
            "name": name,
            **_terms([each for each in parts if each not in named + loose], _OF_POWERS, "power"),
        }
        if against := power.pop("against", None):
            power["save"] = against
        if len(named) + bool(loose) > 1:
            raise _unclear(name, "power")
        if named:
            on_hit = read_on_hit(named[0].partition(" ")[2])
            power |= on_hit
        elif loose:
            power["effect"] = {"name": name, **_terms(loose, _OF_EFFECTS, "power")}
        if (
            CURES.match(name)
            and set(power) - {"range", "uses"} == {"name", "damage"}
            and not any(map(unquoted, parts))
        ):
            power["heal"] = power.pop("damage")
            doubts.append(f"{name}: its dice heal, to judge by its name")
        powers.append(power)
    return guessed(powers, "; ".join(doubts))


def read_on_hit(text: str) -> Terms:
    (name, parts), *others = list(_items(text, "effect")) or [("", [])]
    if others or not name:
        raise _unclear(text, "effect")
    terms = _terms(parts, {**_OF_EFFECTS, **_SAVE}, "effect")
    against = terms.pop("against", None)
    return {"effect": {"name": name, **terms}, **({"save": against} if against else {})}


def _items(text: str, kind: str) -> Iterator[tuple[str, list[str]]]:
    for item in _split(text, ";"):
        # `Sword (1d8), Bow (1d6)` needs no semicolon.
        parts = _split(item, ",")
        is_list = kind == "weapon" and all(re.fullmatch(rf"(?i)[^\d:\"]+ \(?{DIE}.*", part) for part in parts)
        for each in parts if is_list else [item]:
            found = _ITEM.fullmatch(each)
            if found is None:
                raise _unclear(each, kind)
            terms = ",".join(filter(None, found.group("after", "inside", "more", "rest")))
            yield unquoted(found["name"]) or found["name"].strip(), _split(terms, ",")


def _split(text: str, mark: str) -> list[str]:
    parts = re.findall(rf"(?:(?<![\w'\"]){QUOTED}|{_IN_BRACKETS}|[^{mark}])++", text)
    return [part.strip() for part in parts if part.strip()]


def _terms(parts: list[str], readers: _Readers, kind: str) -> Terms:
    terms: Terms = {}
    for part in parts:
        term = _term(part, readers)
        if term is None or term[0] in terms:
            raise _unclear(part, kind)
        terms[term[0]] = term[1]
    return terms


def _term(part: str, readers: _Readers) -> tuple[str, object] | None:
    # Dice in quotes keep their label.
    if readers is not _OF_EFFECTS and (found := re.fullmatch(rf"(heal )?({QUOTED})", part)):
        return "heal" if found[1] else "damage", as_written(unquoted(found[2]) or "")
    for key, (pattern, read) in readers.items():
        if found := re.fullmatch(pattern, folded(part)):
            return key, read(next(filter(None, found.groups())))
    return None


def _unclear(words: str, kind: str) -> CellError:
    return CellError(f'is unclear at {quoted(words)}. Write each {kind} like "{_EXAMPLES[kind]}".')
