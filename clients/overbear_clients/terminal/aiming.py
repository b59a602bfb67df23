"""Picking a weapon or a power, and aiming it at someone or at a hex."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.lookup import InputError, find_combatant, find_named, hex_label
from overbear_clients.terminal.menu import Aim, build_menu, endangers_friends, made_with
from overbear_clients.terminal.story import explain
from overbear_clients.terminal.tokens import View


async def aim(controller: Controller, words: str) -> None:
    """With no target the board shows its range, and the choices are those that it could be used on."""
    if not words and controller.aims:
        for each in controller.aims:
            barred = f" ({each['refused']})" if each.get("refused") else ""
            controller.notify(f"{each['label']}: {each['detail']}{barred}", "")
        return
    picked, place = _picked(controller, words)
    if place:
        await aim_at(controller, picked, place)
    else:
        _hold(controller, picked)


def _hold(controller: Controller, picked: Aim) -> None:
    controller.offer(build_menu(made_with(picked, controller.moves), controller.table.view), picked)


async def aim_at(controller: Controller, picked: Aim, place: str) -> None:
    await propose(controller, picked["command"] | where_aimed(place, controller.table.view, picked), picked)


async def use(controller: Controller, words: str) -> None:
    """At once, unless it would harm a friend: then it is only offered."""
    picked, place = _picked(controller, words, "use")
    if not place:
        _hold(controller, picked)
        return
    command = picked["command"] | where_aimed(place, controller.table.view, picked)
    preview = (await controller.table.odds(command)).get("preview")
    if endangers_friends({"command": command, "preview": preview}, controller.table.view):
        await propose(controller, command, picked)
    else:
        await controller.send(command)


async def propose(controller: Controller, command: Mapping[str, Any], picked: Aim | None = None) -> None:
    """Tell its odds, show it on the board, and make it the one choice."""
    odds, view = await controller.table.odds(command), controller.table.view
    controller.screen.log(*explain(odds, view))
    where = view["combatants"][command["target"]]["name"] if "target" in command else command["at"]
    label = f"{picked['label'] if picked else command['power']['name']} at {where}"
    move = {"command": command, "label": label, "chance": odds["chance"], "preview": odds.get("preview")}
    controller.offer([move | {"aimed": True}], picked)


def where_aimed(words: str, view: View, picked: Aim | None = None) -> dict[str, str]:
    """A hex stands for whoever is in it, unless what is aimed can be aimed at the ground."""
    words = re.sub(r"^(?:at|on)\s+", "", words.strip())
    if (hex := hex_label(words)) is None or "columns" not in view["board"]:
        return {"target": find_combatant(words, view)}
    if picked is None or picked.get("at"):
        return {"at": hex}
    there = [id for id, each in view["combatants"].items() if each["at"] == hex]
    if len(there) != 1:
        raise InputError(f"Two share {hex}: name one." if there else f"There is nobody in {hex} to aim at.")
    return {"target": there[0]}


def _picked(controller: Controller, words: str, verb: str | None = None) -> tuple[Aim, str]:
    """The weapon or power that the words begin with, by as much of its name as fits, and the rest."""
    aims = [each for each in controller.aims if verb in (None, each["command"]["do"])]
    if not aims:
        raise InputError(f"You have no {'power' if verb else 'weapon or power'} to aim just now.")
    typed, names = words.split(), {each["label"]: each for each in aims}
    for length in range(min(len(typed), max(len(name.split()) for name in names)), 0, -1):
        if len(found := _called(" ".join(typed[:length]), list(names))) == 1:
            break
    else:
        length, found = len(typed), [find_named(words, {name: name for name in names}, "one")]
    if reason := names[found[0]].get("refused"):
        raise InputError(reason)
    return names[found[0]], " ".join(typed[length:])


def _called(typed: str, names: Sequence[str]) -> list[str]:
    """`bow` will do for Short bow."""
    wanted = typed.casefold()
    exact = [name for name in names if name.casefold() == wanted]
    return exact or [name for name in names if f" {wanted}" in f" {name.casefold()}"]
