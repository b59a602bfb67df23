"""What a typed line means: a number picks a choice, a slash begins a command, and the rest is chat."""

import json
import re
import unicodedata
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from rich.table import Table
from rich.text import Text

from overbear_clients.terminal.chat import split_command, split_whisper
from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.lookup import InputError, find_combatant, find_named
from overbear_clients.terminal.menu import MenuItem, Move, Submenu, build_menu, matching, own_actors
from overbear_clients.terminal.panel import list_combatants
from overbear_clients.terminal.story import explain
from overbear_clients.terminal.text import printable
from overbear_clients.terminal.tokens import Tokens

_PICK = re.compile(r"(?P<number>[0-9]{1,4})(?:\s+with\s+(?P<allies>.+))?")
_WITH = re.compile(r"(?:^|\s+)with\s+")
_BONUSES = {"hit": "to hit", "damage": "damage"}
_NOT_ON_THE_SHEET = {"pile", "home", "acted", "id", "name", "seat", "offered", "done", "open", "effects"}


class Quit(Exception):
    """The player is done."""


async def interpret(controller: Controller, line: str) -> None:
    """Raises InputError, Refused or Quit."""
    if not line:
        controller.offer(build_menu(controller.moves, controller.table.view))
    elif (pick := _PICK.fullmatch(unicodedata.normalize("NFKC", line))) and len(pick["number"]) == 4:
        await _act_by_name(controller, "move", pick["number"])  # A hex's label.
    elif pick:
        await _act(controller, _item(controller, pick["number"]), pick["allies"])
    elif command := split_command(line):
        verb, rest = command
        if verb in SLASH_COMMANDS:
            await SLASH_COMMANDS[verb].run(controller, rest)
        else:
            await _act_by_name(controller, verb, rest)
    else:
        await _say(controller, line)


def _item(controller: Controller, number: str) -> MenuItem:
    items = controller.answered.items
    if not items:
        raise InputError("There is nothing for you to choose just now.")
    if not 1 <= int(number) <= len(items):
        raise InputError(f"Choose from 1 to {len(items)}.")
    return items[int(number) - 1]


async def _act(controller: Controller, item: MenuItem, allies: str | None) -> None:
    if isinstance(item, Submenu):
        controller.offer(item.moves)
    else:
        await controller.send(_command(controller, item, allies))


async def _act_by_name(controller: Controller, typed_verb: str, rest: str) -> None:
    moves = controller.answered.moves
    verbs = {move["command"]["do"] for move in moves}
    meant = {typed_verb} & verbs or {verb for verb in verbs if verb.startswith(typed_verb or "/")}
    if len(meant) != 1:
        raise InputError(f"/{typed_verb} is not open to you now. /help lists what you can type.")
    words, *allies = _WITH.split(rest, maxsplit=1)
    found = matching(moves, meant.pop(), words.split(), controller.answered.view)
    await _act(controller, found[0] if len(found) == 1 else Submenu("", found), allies[0] if allies else None)


def _command(controller: Controller, move: Move, allies: str | None) -> dict[str, Any]:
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


async def _odds(controller: Controller, words: str) -> None:
    pick = _PICK.fullmatch(words)
    if pick is None or isinstance(item := _item(controller, pick["number"]), Submenu):
        raise InputError("Give the number of one move, as in /odds 1.")
    controller.screen.log(*explain(await controller.table.odds(_command(controller, item, pick["allies"]))))


async def _why(controller: Controller, words: str) -> None:
    barred = [f"{move['label']}: {move['refused']}" for move in controller.moves if move.get("refused")]
    for line in barred or ["Nothing is held back."]:
        controller.notify(line, "")


async def _switch(controller: Controller, words: str) -> None:
    await controller.refresh(find_combatant(words, controller.table.view, controller.table.view["choices"]))


async def _claim(controller: Controller, words: str) -> None:
    await controller.send({"do": "claim", "actor": find_combatant(words, controller.table.view)})


async def _give_back(controller: Controller, words: str) -> None:
    await controller.send({"do": "give_back", "actor": find_combatant(words, controller.table.view)})


async def _seat(controller: Controller, words: str) -> None:
    table = controller.table
    is_gm = table.role == "gm"
    names = {
        seat: player["name"]
        for seat, player in table.view["seats"].items()
        if ("asks_for" in player if is_gm else seat != table.seat)
    }
    seat = find_named(words, names, "player")
    await controller.send({"do": "return_seat" if is_gm else "ask_seat", "seat": seat})


async def _dice(controller: Controller, words: str) -> None:
    allowed = controller.table.role == "gm" or controller.table.view["settings"]["player_dice"]
    if not (allowed or controller.typed_dice):
        raise InputError("The GM has not allowed players their own dice.")
    controller.typed_dice = not controller.typed_dice
    controller.notify(
        "You will be asked for each die." if controller.typed_dice else "The server rolls for you."
    )


async def _say(controller: Controller, words: str) -> None:
    await controller.send({"do": "say", "text": words})


async def _whisper(controller: Controller, words: str) -> None:
    names = controller.names()
    seat, text = split_whisper(words, names)
    if seat != "gm" and seat not in controller.table.view["seats"]:
        raise InputError(f"{names[seat]} has left the table.")
    await controller.send({"do": "say", "to": seat, "text": text})


async def _roll(controller: Controller, words: str) -> None:
    await controller.send({"do": "roll", "dice": words or "d20"})


async def _roll_in_secret(controller: Controller, words: str) -> None:
    await controller.send({"do": "roll", "dice": words or "d20", "secret": True})


async def _who(controller: Controller, words: str) -> None:
    table = controller.table
    controller.screen.log(list_combatants(table.view, Tokens(table.view), table.seat))
    if online := [table.view["seats"].get(seat, {}).get("name", "the GM") for seat in table.online]:
        controller.notify(f"Online: {', '.join(online)}.", "")


async def _look(controller: Controller, words: str) -> None:
    view = controller.table.view
    controller.centre = find_combatant(words, view) if words else None
    if controller.centre is not None:
        sheet = view["combatants"][controller.centre]
        facts = [
            _fact(name, value)
            for name, value in sheet.items()
            if name not in _NOT_ON_THE_SHEET and value is not False and value not in (None, [])
        ]
        facts += [_effect(effect) for effect in sheet.get("effects", ())]
        controller.notify(f"{sheet['name']}: {', '.join(facts).replace('_', ' ')}", "")


def _effect(effect: dict[str, Any]) -> str:
    terms = [f"{effect[name]:+} {words}" for name, words in _BONUSES.items() if effect[name]]
    time = "until taken off" if effect["until"] is None else f"to the end of round {effect['until']}"
    return f"{effect['name']} ({', '.join([*terms, time])})"


def _fact(name: str, value: object) -> str:
    if isinstance(value, list):
        return f"{name} {'+'.join(map(str, value))}"
    return name if value is True else f"{name} {value}"


async def _log(controller: Controller, words: str) -> None:
    await controller.show_history(int(words) if words.isdecimal() and len(words) < 9 else 30)


async def _wait(controller: Controller, words: str) -> None:
    if not controller.screen.interactive:
        await controller.table.until(
            lambda view: (
                own_actors(view, controller.table.role) or view["victor"] or view["status"] == "finished"
            )
        )


async def _undo(controller: Controller, words: str) -> None:
    await controller.send({"do": "undo" if controller.table.role == "gm" else "ask_undo"})


async def _bot(controller: Controller, words: str) -> None:
    side = find_named(words, {side: side for side in controller.table.view["sides"]}, "side")
    await controller.send({"do": "assign", "side": side, "seat": "bot"})


async def _do(controller: Controller, words: str) -> None:
    try:
        command = json.loads(words)
    except (ValueError, RecursionError):
        command = None
    if not isinstance(command, dict) or "do" not in command:
        raise InputError(
            'Give a command of the protocol, as in /do {"do": "heal", "actor": "dray", "amount": 3}.'
        )
    await controller.send(command)


async def _help(controller: Controller, words: str) -> None:
    table = Table.grid(padding=(0, 2))
    commands = [(f"/{name} {each.arguments}", each.about) for name, each in SLASH_COMMANDS.items()]
    for typed, about in [*_BASICS, *commands]:
        table.add_row(Text(printable(typed), "bold"), Text(about))
    controller.screen.log(table)


async def _cancel(controller: Controller, words: str) -> None:
    raise InputError("Nothing is waiting to be sent.")  # While something is, the controller reads the lines.


async def _quit(controller: Controller, words: str) -> None:
    raise Quit


@dataclass(frozen=True, slots=True)
class SlashCommand:
    run: Callable[[Controller, str], Awaitable[None]]
    arguments: str
    about: str


_BASICS = [
    ("2", "Make choice 2. Enter alone goes back to the whole list."),
    ("2 with Hob, Pip", "Make it with these allies, or with all, or with nobody."),
    ("/attack Dray", "Make a move by its verb. A hex alone, such as 0518, walks there."),
    ("anything else", "Say it to the table."),
]
SLASH_COMMANDS = {
    "odds": SlashCommand(_odds, "2", "The arithmetic behind a choice."),
    "why": SlashCommand(_why, "", "Why other moves are not open."),
    "as": SlashCommand(_switch, "NAME", "Act with another of your combatants."),
    "claim": SlashCommand(_claim, "NAME", "Play a combatant that the GM has offered."),
    "unclaim": SlashCommand(_give_back, "NAME", "Give back a combatant whom you play."),
    "seat": SlashCommand(
        _seat, "NAME", "Ask for your seat from another device; the GM grants NAME's request."
    ),
    "dice": SlashCommand(_dice, "", "Switch between your own dice and the server's."),
    "r": SlashCommand(_roll, "2d6+1", "Roll dice."),
    "sr": SlashCommand(_roll_in_secret, "2d6+1", "Roll for your eyes and the GM's."),
    "say": SlashCommand(_say, "TEXT", "Say what would be taken for a choice."),
    "w": SlashCommand(_whisper, "NAME TEXT", "Whisper to a player, or to the GM."),
    "who": SlashCommand(_who, "", "Every combatant, and who is online."),
    "look": SlashCommand(_look, "NAME", "Read a sheet, and keep the board on that combatant."),
    "log": SlashCommand(_log, "30", "Tell the end of the log again."),
    "wait": SlashCommand(_wait, "", "In a script: read no more until it is your turn."),
    "undo": SlashCommand(_undo, "", "Take back the last move; a player asks the GM to."),
    "bot": SlashCommand(_bot, "SIDE", "GM: hand a side to the bots."),
    "do": SlashCommand(_do, "JSON", "Give any command of the protocol."),
    "cancel": SlashCommand(_cancel, "", "Take back a command that is waiting for the connection."),
    "help": SlashCommand(_help, "", "This list."),
    "quit": SlashCommand(_quit, "", "Leave. Your seat is kept."),
}
