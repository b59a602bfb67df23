"""Foundry VTT's actors, of its Old-School Essentials system."""

import re
from collections.abc import Iterator
from typing import Any

from overbear_server.files.rosters.entries import Cell, Entry, plain_text, stat_block
from overbear_server.files.rosters.forms.lookup import at, objects_at, text_at
from overbear_server.files.rosters.values.morale import BASIC
from overbear_server.files.rosters.values.numbers import folded

_AC_BASE = 19
_SAVES = ("death", "wand", "paralysis", "breath", "spell")


def is_actor(value: dict[str, Any]) -> bool:
    return "name" in value and "type" in value and isinstance(_system(value), dict)


def read(place: str, actor: dict[str, Any]) -> Entry | None:
    if not is_actor(actor):
        return None
    system, name = _system(actor), ("Name", actor["name"])
    if not isinstance(at(system, "hp"), dict) or ("thac0" not in system and "ac" not in system):
        entry = stat_block(place, [name])
        entry.problem = "This comes from Foundry, but is no actor of Old-School Essentials."
        return entry
    hit_points = dict.fromkeys(filter(None, (text_at(system, "hp"), text_at(system, "hp", "max"))))
    saves = [text_at(system, "saves", kind) for kind in _SAVES]
    items = objects_at(actor, "items")
    return stat_block(
        place,
        [
            name,
            ("HP", "/".join(hit_points)),
            ("HD", text_at(system, "hp", "hd")),
            _armour_class(actor),
            ("THAC0", text_at(system, "thac0")),
            ("Attacks", _attacks(items)),
            ("Saves", "/".join(saves) if all(save not in ("", "0") for save in saves) else ""),
            Cell("Morale", text_at(system, "details", "morale"), "morale", BASIC),
            ("Move", (base := text_at(system, "movement", "base")) and f"{base}'"),
            ("Other movement", text_at(system, "movement", "value")),
            ("STR", text_at(system, "scores", "str")),
            ("DEX", text_at(system, "scores", "dex")),
            ("Alignment", text_at(system, "details", "alignment")),
            ("XP", text_at(system, "details", "xp")),
            *(
                Cell(text_at(item, "name"), plain_text(text_at(_system(item), "description")) or "yes")
                for item in items
                if _kind(item) in ("ability", "spell")
            ),
            ("Description", text_at(system, "details", "biography")),
        ],
    )


def _armour_class(actor: dict[str, Any]) -> Cell:
    """A world shows one of two figures, and the other may never have been set."""
    down, up = text_at(_system(actor), "ac"), text_at(_system(actor), "aac")
    doubt = ""
    if _kind(actor) == "character":
        doubt = "Foundry works a character's out from what he wears"
    elif down.isdecimal() and up.isdecimal() and len(down + up) < 9 and int(down) + int(up) != _AC_BASE:
        doubt = f"its ascending AC of {up} does not agree"
    return Cell("AC", down, "ac", "descending", doubt=doubt)


def _kind(item: dict[str, Any]) -> str:
    return folded(text_at(item, "type")).rstrip(".")


def _system(document: dict[str, Any]) -> Any:
    """Before version 10 it was called `data`."""
    return document.get("system", document.get("data"))


def _attacks(items: list[dict[str, Any]]) -> str:
    """In the words of the books. Weapons of one colour make a routine; a character's have no counter."""
    # The save against paralysis is also that against turning to stone, and only an ability tells which.
    paralyses = any("paraly" in text_at(item, "name").lower() for item in items)
    weapons = sorted((item for item in items if _kind(item) == "weapon"), key=_colour_rank)
    routines: dict[object, list[str]] = {}
    for number, weapon in enumerate(weapons):
        count = _figure(weapon, "counter", "max")
        name = re.sub(r"[(),]", "", text_at(weapon, "name"))
        blow = f"{count or 1} × {name} ({', '.join(_facts(weapon, paralyses))})"
        routines.setdefault(_figure(weapon, "pattern") if count else number, []).append(blow)
    return " or ".join(", ".join(routine) for routine in routines.values())


def _facts(weapon: dict[str, Any], paralyses: bool) -> Iterator[str]:
    yield _figure(weapon, "damage") or "0"
    if _figure(weapon, "range", "long") and at(_system(weapon), "melee") is not True:
        yield "range " + "/".join(
            _figure(weapon, "range", band) or "0" for band in ("short", "medium", "long")
        )
    if bonus := _figure(weapon, "bonus"):
        yield f"bonus {bonus}"
    if save := _figure(weapon, "save"):
        yield "save vs " + ("petrification" if save == "paralysis" and not paralyses else save)


def _figure(item: dict[str, Any], *path: str) -> str:
    """Empty for a 0, which is what Foundry has for none."""
    text = text_at(_system(item), *path)
    return "" if text == "0" else text


def _colour_rank(weapon: dict[str, Any]) -> bool:
    """The usual routine is the green one."""
    return _figure(weapon, "pattern") != "green"
