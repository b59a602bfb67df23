"""Monsters of the fifth edition: the SRD's JSON and its kin, Improved Initiative's, and Fight Club's XML."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from overbear_server.files.rosters.entries import Cell, Entry, cell_text, plain_text, stat_block
from overbear_server.files.rosters.errors import RosterError, too_many_entries
from overbear_server.files.rosters.forms.lookup import at, objects_at, text_at
from overbear_server.files.rosters.limits import MAX_CELLS, MAX_ENTRIES, MAX_LIST_LENGTH

_CHALLENGE = ("challenge_rating", "cr", "challenge")
_TO_HIT = re.compile(r"([+-] ?\d\d?) to hit|\{@hit ([+-]?\d\d?)\}|attack roll: ([+-]\d\d?)", re.IGNORECASE)
_HIT = re.compile(
    r"(?:hit:|\{@h\})[ *_]*(?:(?:\d+ ?\((?:\{@damage )?)?(\d+d\d+(?: ?[+−-] ?\d+)?)|(\d+))", re.IGNORECASE
)
_RANGE = re.compile(r"range (\d+(?:/\d+)?) ?f")
_ACTION = re.compile(r"[^\w]*([^.:\n]{1,40})\.")
_MOST_ACTIONS = 6


def read(place: str, monster: dict[str, Any]) -> Entry | None:
    known = {key.lower(): value for key, value in monster.items()}
    challenge = next((known[key] for key in _CHALLENGE if key in known), None)
    if challenge is None or "thac0" in known or "side" in known:
        return None
    armour, health = known.get("armor_class", known.get("ac")), known.get("hit_points", known.get("hp"))
    actions = objects_at(known, "actions") or objects_at(known, "action")
    traits = [each for key in ("special_abilities", "traits", "trait") for each in objects_at(known, key)]
    dice = (
        known.get("hit_points_roll") or known.get("hit_dice") or at(health, "formula") or at(health, "Notes")
    )
    return stat_block(
        place,
        [
            ("Name", known.get("name")),
            ("AC", _figure(armour, "value", "Value", "ac")),
            ("HP", _figure(health, "average", "Value", "value")),
            ("HD", cell_text(dice).strip("()")),
            ("Size", _figure(known.get("size") or re.sub(" .*", "", text_at(known, "type")))),
            ("Speed", _figure(known.get("speed"), "walk")),
            ("Challenge", _figure(challenge, "cr") or "none"),
            *attack_cells([_words(action) for action in actions]),
            *(Cell("Action", _words(action)) for action in actions),
            *(Cell("Trait", _words(trait)) for trait in traits),
        ],
    )


def attack_cells(actions: list[str]) -> list[Cell]:
    """From the words of its actions, such as `Bite. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2)`."""
    bonuses, attacks = [], []
    for action in actions:
        if (to_hit := _TO_HIT.search(action)) and (hit := _HIT.search(action, to_hit.end())):
            bonuses.append(next(filter(None, to_hit.groups())))
            name = re.sub(r"\(.*", "", found[1]).strip() if (found := _ACTION.match(action)) else "attack"
            reach = "reach" not in action and _RANGE.search(action)
            attacks.append(f"1 × {name} ({hit[1] or hit[2]}{f', range {reach[1]} ft' if reach else ''})")
    if not attacks:
        return []
    has_several = any("multiattack" in action[:20].lower() for action in actions)
    doubt = "one attack, though it has a Multiattack" if has_several else ""
    return [
        Cell("Attack bonus", bonuses[0], "attack_bonus"),
        Cell("Attacks", " or ".join(attacks[:_MOST_ACTIONS]), "attacks", doubt=doubt),
    ]


def _figure(value: Any, *keys: str) -> str:
    """It may be the first of a list, and under any of these keys."""
    value = value[0] if isinstance(value, list) and value else value
    if isinstance(value, dict):
        value = next((value[key] for key in keys if key in value), value)
    return cell_text(value)


def _words(action: dict[str, Any]) -> str:
    known = {key.lower(): value for key, value in action.items()}
    text = next((known[key] for key in ("desc", "content", "entries", "text") if key in known), "")
    return plain_text(f"{cell_text(known.get('name'))}. {cell_text(text)}")


def is_xml(text: str) -> bool:
    return re.match(r"\s*+<(\?xml|!DOCTYPE|[a-zA-Z]\w*+[ >\n])", text) is not None and "</" in text


def xml_entries(text: str) -> list[Entry]:
    if text.count("<") > 2 * MAX_CELLS:
        raise RosterError(f"XML may hold {MAX_CELLS:,} elements at most.", code="limit")
    try:
        root: Element = ElementTree.fromstring(text.strip())
    except (ParseError, DefusedXmlException, ValueError) as error:
        raise RosterError(f"This XML cannot be read: {str(error)[:100]}.") from None
    monsters = (
        [root] if root.tag == "monster" else root.findall("monster") if root.tag == "compendium" else []
    )
    if not monsters:
        raise RosterError("This XML is not a Fight Club compendium of monsters, the one kind that is read.")
    if len(monsters) > MAX_ENTRIES:
        raise too_many_entries()
    entries = (read(f"Entry {number}", _as_object(each)) for number, each in enumerate(monsters, 1))
    return [entry for entry in entries if entry]


def _as_object(monster: Element) -> dict[str, Any]:
    found: dict[str, Any] = {
        tag: monster.findtext(tag, "") for tag in ("name", "ac", "hp", "size", "speed", "cr")
    }
    for tag in ("action", "trait"):
        found[tag] = [
            {"name": each.findtext("name"), "text": _xml_words(each)} for each in monster.findall(tag)
        ]
    return found


def _xml_words(action: Element) -> str:
    words = " ".join(each.text or "" for each in action.findall("text"))[:MAX_LIST_LENGTH]
    match action.findtext("attack", "").split("|"):
        case [_, bonus, dice] if bonus and not _TO_HIT.search(words):
            return f"{words} {bonus if bonus[0] in '+-' else f'+{bonus}'} to hit. Hit: {dice}"
    return words
