"""Making a move: by its number or its verb, with the allies and the GM's modifier that follow it."""

import re
from typing import Any

from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.lookup import InputError, find_combatant
from overbear_clients.terminal.menu import WAYS_OUT, MenuItem, Move, Submenu, matching
from overbear_clients.terminal.story import explain

PICK = re.compile(r"(?P<number>[0-9]{1,4})(?P<rest>\s+with\s+.+|\s+[+-][0-9]{1,3})?")

_WITH = re.compile(r"(?:^|\s+)with\s+")
_MODIFIER = re.compile(r"(?:^|\s)([+-][0-9]{1,3})$")
_DICE_AT_THE_END = re.compile(r"\[([^\[\]]+)\]$")


async def act_by_number(controller: Controller, number: str, rest: str) -> None:
    await _act(controller, _item(controller, number), rest)


async def act_by_name(controller: Controller, typed_verb: str, rest: str) -> None:
    moves = controller.answered.moves
    verbs = {move["command"]["do"] for move in moves}
    # Nobody gives up the fight by a slip of the finger, or gets round the warning that /use gives.
    begun = {verb for verb in verbs if verb.startswith(typed_verb or "/") and verb not in (*WAYS_OUT, "use")}
    if len(meant := {typed_verb} & verbs or begun) != 1:
        raise InputError(f"/{typed_verb} is not open to you now. /help lists what you can type.")
    verb, (words, allies, modifier) = meant.pop(), _parts(rest)
    if allies and any(move["command"]["do"] == verb and "weapon" in move["command"] for move in moves):
        words, allies = f"{words} {allies}", None
    found = matching(moves, verb, words.split(), controller.answered.view)
    if len(found) == 1:
        await controller.send(await _command(controller, found[0], allies, modifier))
    else:
        _open(controller, Submenu("", found), modifier)


def _parts(text: str) -> tuple[str, str | None, int]:
    """The words, whatever follows `with`, and a modifier at the end."""
    modifier = _MODIFIER.search(text)
    words, *allies = _WITH.split(text[: modifier.start()] if modifier else text, maxsplit=1)
    return words, allies[0].strip() if allies else None, int(modifier[1]) if modifier else 0


def _item(controller: Controller, number: str) -> MenuItem:
    items = controller.answered.items
    if not items:
        raise InputError("There is nothing for you to choose just now.")
    if not 1 <= int(number) <= len(items):
        raise InputError(f"Choose from 1 to {len(items)}.")
    return items[int(number) - 1]


async def _act(controller: Controller, item: MenuItem, rest: str) -> None:
    _, allies, modifier = _parts(rest)
    if isinstance(item, Submenu):
        _open(controller, item, modifier)
    else:
        await controller.send(await _command(controller, item, allies, modifier))


def _open(controller: Controller, submenu: Submenu, modifier: int) -> None:
    controller.offer(submenu.moves, controller.answered.aim)
    if modifier:
        controller.notify(f"Choose one, and give the modifier again, as in 1 {modifier:+}.")


async def _command(controller: Controller, move: Move, allies: str | None, modifier: int) -> dict[str, Any]:
    command = _with_allies(controller, move, allies)
    if modifier and command["do"] not in (await controller.description())["modifiable"]:
        raise InputError("That move takes no modifier.")
    return command | {"modifier": modifier} if modifier else command


def _with_allies(controller: Controller, move: Move, allies: str | None) -> dict[str, Any]:
    if allies is None:
        return dict(move["command"])
    if allies == "nobody":
        return {field: value for field, value in move["command"].items() if field != "with"}
    if not (willing := move.get("allies")):
        raise InputError("Nobody can join in that. Another player's combatant must first support yours.")
    if allies != "all":
        names = re.split(r",| and " if re.search(r",| and ", allies) else r"\s+(?!\d)", allies)
        willing = [find_combatant(name, controller.table.view, willing) for name in names if name.strip()]
    return {**move["command"], "with": list(willing)}


async def odds(controller: Controller, words: str) -> None:
    pick = PICK.fullmatch(words)
    if pick is None or isinstance(item := _item(controller, pick["number"]), Submenu):
        raise InputError("Give the number of one move, as in /odds 1.")
    command = await _command(controller, item, *_parts(pick["rest"] or "")[1:])
    controller.screen.log(*explain(await controller.table.odds(command), controller.table.view))


async def why(controller: Controller, words: str) -> None:
    barred = [f"{move['label']}: {move['refused']}" for move in controller.moves if move.get("refused")]
    for line in barred or ["Nothing is held back."]:
        controller.notify(line, "")


async def improvise(controller: Controller, words: str) -> None:
    dice = _DICE_AT_THE_END.search(words)
    if not (text := words[: dice.start()].strip() if dice else words):
        raise InputError("Say what happens, and any dice, as in /improvise Kicks the table over [d20+2]")
    if (actor := controller.answered.actor) is None:
        raise InputError("It is not your turn.")
    command = {"do": "improvise", "actor": actor, "text": text}
    await controller.send(command | {"dice": dice[1]} if dice else command)
