"""The GM's slash commands: sheets, effects, terrain, and rolls for a group."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from overbear_clients.terminal.aiming import propose, where_aimed
from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.forms import Field, read_form, read_named_form
from overbear_clients.terminal.lookup import InputError, find_combatant, find_named, hex_label
from overbear_clients.terminal.tokens import View

_PLACE = r"(?:[0-9]{3,4}|[A-Za-z][0-9]{1,2})"
_AREA = re.compile(rf"[\s,]*({_PLACE})(?:\s*[-\u2013]\s*({_PLACE}))?(?=[\s,:]|$)(?!\s*(?:ft|feet))")
_MOST_AREAS = 200


def _whom(controller: Controller, words: str, example: str) -> tuple[str, str]:
    """The combatant who is named before the colon, and what follows it."""
    name, colon, rest = words.partition(":")
    if not (colon and rest.strip()):
        raise InputError(f"Put a colon after the name, as in {example}")
    return find_combatant(name, controller.table.view), rest.strip()


async def _form(controller: Controller, name: str, lacking: str) -> list[Field]:
    forms = (await controller.description())["forms"]
    if name not in forms:
        raise InputError(f"These rules have no {lacking}.")
    return list(forms[name])


async def _sheet_fields(controller: Controller) -> list[Field]:
    description = await controller.description()
    return [*description["sheet"], *description["extras"], *description["figures"]]


async def add(controller: Controller, words: str) -> None:
    if not words:
        raise InputError("Give a name and a sheet, as in /add Orc, side foes, hp 8")
    await controller.send(
        {"do": "add", "combatants": [read_named_form(words, await _sheet_fields(controller))]}
    )


async def edit(controller: Controller, words: str) -> None:
    """A condition is typed as if it were a flag on the sheet."""
    actor, text = _whom(controller, words, "/set Dray: morale 9, weapon (bow, damage 1d6, range 3/6/9)")
    sheet, settable = (
        controller.table.view["combatants"][actor],
        (await controller.description())["conditions"],
    )
    flags = [
        {"name": name, "label": name.replace("_", " "), "kind": "flag", "default": False} for name in settable
    ]
    changes = read_form(text, [*await _sheet_fields(controller), *flags], sheet)
    if wanted := {name: changes.pop(name) for name in settable if name in changes}:
        changes["conditions"] = [name for name in settable if wanted.get(name, name in sheet["conditions"])]
    await controller.send({"do": "edit", "actor": actor, "set": changes})


async def effect(controller: Controller, words: str) -> None:
    actor, text = _whom(controller, words, "/effect Dray: Blessed, to hit +1, rounds 6")
    terms = read_named_form(text, await _form(controller, "effect", "effects"))
    await controller.send({"do": "effect", "actor": actor, **terms})


async def dispel(controller: Controller, words: str) -> None:
    actor, text = _whom(controller, words, "/dispel Dray: Blessed")
    names = {each["name"]: each["name"] for each in controller.table.view["combatants"][actor]["effects"]}
    await controller.send({"do": "dispel", "actor": actor, "name": find_named(text, names, "effect")})


async def cast(controller: Controller, words: str) -> None:
    fields = await _form(controller, "power", "powers")
    place, colon, text = words.partition(":")
    if not colon:
        raise InputError("Aim it and then spell it out, as in /cast Dray: Lightning, range 9, damage 3d6")
    if (actor := controller.answered.actor) is None:
        raise InputError("It takes someone's turn: pick him with /as NAME.")
    command = {"do": "use", "actor": actor, "power": read_named_form(text, fields)}
    await propose(controller, command | where_aimed(place, controller.table.view))


async def save(controller: Controller, words: str) -> None:
    fields = await _form(controller, "save", "saving throws")
    names, _, text = words.partition(":")
    await controller.send({"do": "save", **_group(names, controller.table.view), **read_form(text, fields)})


async def morale(controller: Controller, words: str) -> None:
    view = controller.table.view
    due = [id for side in view.get("morale_due", ()) for id in side["actors"]]
    await controller.send({"do": "morale", **({"actors": due} if due and not words else _group(words, view))})


def _group(words: str, view: View) -> dict[str, Any]:
    """A side by its whole name, or combatants with commas between them."""
    names = [name.strip() for name in re.split(r",|\band\b", words) if name.strip()]
    if not names:
        raise InputError(f"Who rolls? Name a side ({', '.join(view['sides'])}), or some combatants.")
    if sides := [side for side in view["sides"] if side.casefold() == words.strip().casefold()]:
        return {"side": sides[0]}
    return {"actors": [find_combatant(name, view) for name in names]}


async def paint(controller: Controller, words: str) -> None:
    description = await controller.description()
    brushes: dict[str, Mapping[str, Any]] = {brush["kind"]: brush for brush in description["terrain"]}
    if not brushes:
        raise InputError("These rules have no map to paint.")
    if not words:
        for kind, brush in brushes.items():
            takes = "".join(f" It takes: {field['name']}." for field in brush["fields"])
            controller.notify(f"{kind}: {brush['about']}{takes}", "")
        return
    typed, *rest = words.split(maxsplit=1)
    kind = find_named(typed, {kind: kind for kind in brushes}, "kind of terrain")
    places, text = _places("".join(rest))
    if not places:
        example = "0405 0601-0609" if description["terrain_takes"] == "hexes" else "B2 A5-D5"
        raise InputError(f"Say where, as in /paint {kind} {example}")
    text = re.sub(r"^[\s,:]*(?=[0-9]+ ?(?:ft|feet))", "depth ", text)
    settings = read_form(text.lstrip(":"), brushes[kind]["fields"])
    await controller.send({"do": "terrain", description["terrain_takes"]: places, "kind": kind, **settings})


def _places(text: str) -> tuple[list[str], str]:
    """Those that begin the text, where two joined by a dash are corners of a block, and the rest of it."""
    places: dict[str, None] = {}
    for _ in range(_MOST_AREAS + 1):
        if not (area := _AREA.match(text)):
            return list(places), text
        places.update(dict.fromkeys(_block(area[1], area[2] or area[1])))
        text = text[area.end() :]
    raise InputError(f"Paint {_MOST_AREAS} places or blocks at a time at most.")


def _block(corner: str, opposite: str) -> Iterator[str]:
    one, other = hex_label(corner), hex_label(opposite)
    if one and other:
        for column in _between(int(one[:2]), int(other[:2])):
            yield from (f"{column:02}{row:02}" for row in _between(int(one[2:]), int(other[2:])))
    elif one or other:
        raise InputError(f"{corner} and {opposite} are not places on the same map.")
    else:
        for lane in _between(ord(corner[0].upper()), ord(opposite[0].upper())):
            yield from (f"{chr(lane)}{rank}" for rank in _between(int(corner[1:]), int(opposite[1:])))


def _between(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)
