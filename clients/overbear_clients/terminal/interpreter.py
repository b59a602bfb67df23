"""What a typed line means: a number picks a choice, a slash begins a command, and the rest is chat."""

import unicodedata
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

from rich.table import Table
from rich.text import Text

from overbear_clients.terminal import acting, aiming, gm_tools
from overbear_clients.terminal.chat import command_in, split_command, split_whisper
from overbear_clients.terminal.controller import WATCHING, Controller
from overbear_clients.terminal.forecast import forecast
from overbear_clients.terminal.forms import write_form
from overbear_clients.terminal.lookup import InputError, find_combatant, find_named
from overbear_clients.terminal.menu import build_menu, own_actors
from overbear_clients.terminal.panel import list_combatants
from overbear_clients.terminal.text import printable
from overbear_clients.terminal.tokens import Tokens

_BONUSES = {"hit": "to hit", "damage": "damage", "ac": "to AC", "save": "to saves"}
_STATES = {"helpless": "helpless", "wakes": "damage ends it"}
_NOT_ON_THE_SHEET = {
    *("pile", "home", "acted", "id", "name", "done", "open", "effects"),
    *("seat", "offered", "stand_in"),
}


class Quit(Exception):
    """The player is done."""


async def interpret(controller: Controller, line: str) -> None:
    """Raises InputError, Refused or Quit."""
    if not line:
        controller.offer(build_menu(controller.moves, controller.table.view))
    elif (pick := acting.PICK.fullmatch(unicodedata.normalize("NFKC", line))) and len(pick["number"]) == 4:
        await _at_a_hex(controller, pick["number"])
    elif pick:
        await acting.act_by_number(controller, pick["number"], pick["rest"] or "")
    elif command := split_command(line):
        verb, rest = command
        if verb not in SLASH_COMMANDS:
            await acting.act_by_name(controller, verb, rest)
        elif _is_open(controller, SLASH_COMMANDS[verb]):
            await SLASH_COMMANDS[verb].run(controller, rest)
        else:
            raise InputError(f"Only the GM can /{verb}." if controller.playing else WATCHING)
    else:
        await _say(controller, line)


async def _at_a_hex(controller: Controller, label: str) -> None:
    if picked := controller.answered.aim:
        await aiming.aim_at(controller, picked, label)
    else:
        await acting.act_by_name(controller, "move", label)


def _is_open(controller: Controller, command: "SlashCommand") -> bool:
    if command.who == "gm":
        return controller.playing and controller.table.role == "gm"
    return controller.playing or command.who == "anyone"


async def _switch(controller: Controller, words: str) -> None:
    await controller.refresh(find_combatant(words, controller.table.view, controller.table.view["choices"]))


async def _claim(controller: Controller, words: str) -> None:
    await controller.send({"do": "claim", "actor": find_combatant(words, controller.table.view)})


async def _give_back(controller: Controller, words: str) -> None:
    await controller.send({"do": "give_back", "actor": find_combatant(words, controller.table.view)})


async def _away(controller: Controller, words: str) -> None:
    await _stand_in(controller, words, bot=True)


async def _back(controller: Controller, words: str) -> None:
    await _stand_in(controller, words, bot=False)


async def _stand_in(controller: Controller, words: str, *, bot: bool) -> None:
    """With no name, for all of a player's own."""
    table = controller.table
    if words.strip() or table.role == "gm":
        ids = [find_combatant(words, table.view)]
    else:
        own = [each for each in table.view["combatants"].values() if each["seat"] == table.seat]
        ids = [each["id"] for each in own if each.get("stand_in", False) != bot]
    if not ids:
        raise InputError("You have nobody to hand to a bot." if bot else "No bot is playing for you.")
    for id in ids:
        await controller.send({"do": "stand_in", "actor": id, "bot": bot})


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


async def _to_own_side(controller: Controller, words: str) -> None:
    table = controller.table
    if (side := table.view["seats"].get(table.seat, {}).get("side")) is None:
        raise InputError("You are on no side that has a chat of its own, so nothing was sent.")
    await controller.send({"do": "say", "side": side, "text": words})


async def _finish(controller: Controller, words: str) -> None:
    result, _, name = words.partition(" ")
    if result not in ("board", "win", "draw", "forfeit"):
        raise InputError("Type /finish board, /finish draw, /finish win SIDE or /finish forfeit SIDE.")
    side = find_named(name, {side: side for side in controller.table.view["sides"]}, "side") if name else None
    await controller.send({"do": "finish", "result": None if result == "board" else result, "side": side})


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
        facts = write_form({name: value for name, value in sheet.items() if name not in _NOT_ON_THE_SHEET})
        facts += [_effect(effect) for effect in sheet.get("effects", ())]
        controller.notify(f"{sheet['name']}: {', '.join(facts)}", "")


def _effect(effect: dict[str, Any]) -> str:
    terms = [f"{effect[name]:+} {words}" for name, words in _BONUSES.items() if effect.get(name)]
    terms += [words for name, words in _STATES.items() if effect.get(name)]
    if (turns := effect.get("turns")) is not None:
        time = f"for {turns} more turn{'s' * (turns > 1)}" if turns else "to the end of this turn"
    else:
        time = "until taken off" if effect["until"] is None else f"to the end of round {effect['until']}"
    return f"{effect['name']} ({', '.join([*terms, time])})"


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
    await controller.send(command_in(words, '{"do": "heal", "actor": "dray", "amount": 3}'))


async def _help(controller: Controller, words: str) -> None:
    table = Table.grid(padding=(0, 2))
    commands = [
        (f"/{name} {each.arguments}", f"GM: {each.about}" if each.who == "gm" else each.about)
        for name, each in SLASH_COMMANDS.items()
        if _is_open(controller, each)
    ]
    for typed, about in [*_BASICS, *commands] if controller.playing else commands:
        table.add_row(Text(printable(typed), "bold"), Text(about))
    if controller.table.role == "gm":
        table.add_row(Text("2 +3", "bold"), Text("GM: make choice 2 with a one-off modifier."))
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
    who: Literal["anyone", "seated", "gm"] = "seated"


_BASICS = [
    ("2", "Make choice 2. Enter alone goes back to the whole list."),
    ("2 with Hob, Pip", "Make it with these allies, or with all, or with nobody."),
    ("/attack Dray", "Make a move by its verb. A hex alone, such as 0518, walks there."),
    ("/attack Dray bow", "Make it with that weapon. /door, /flee and /surrender are verbs too."),
    ("anything else", "Say it to the table."),
]
SLASH_COMMANDS = {
    "odds": SlashCommand(acting.odds, "2", "The arithmetic behind a choice, and all that it may lead to."),
    "why": SlashCommand(acting.why, "", "Why other moves are not open."),
    "aim": SlashCommand(
        aiming.aim, "bow [NAME or HEX]", "Show a weapon's or a power's range, or one shot's odds."
    ),
    "use": SlashCommand(
        aiming.use, "POWER NAME or HEX", "Use a power. One that would harm a friend asks first."
    ),
    "improvise": SlashCommand(
        acting.improvise, "TEXT [d20+2]", "Do what the rules lack, with dice or without."
    ),
    "as": SlashCommand(_switch, "NAME", "Act with another of your combatants."),
    "claim": SlashCommand(_claim, "NAME", "Play a combatant that the GM has offered."),
    "unclaim": SlashCommand(_give_back, "NAME", "Give back a combatant whom you play."),
    "away": SlashCommand(_away, "[NAME]", "Let a bot play for you. The GM names a player's combatant."),
    "back": SlashCommand(_back, "[NAME]", "Take over from that bot."),
    "seat": SlashCommand(
        _seat, "NAME", "Ask for your seat from another device; the GM grants NAME's request."
    ),
    "dice": SlashCommand(_dice, "", "Switch between your own dice and the server's."),
    "r": SlashCommand(_roll, "2d6+1", "Roll dice."),
    "sr": SlashCommand(_roll_in_secret, "2d6+1", "Roll for your eyes and the GM's."),
    "say": SlashCommand(_say, "TEXT", "Say what would be taken for a choice."),
    "w": SlashCommand(_whisper, "NAME TEXT", "Whisper to a player, or to the GM."),
    "side": SlashCommand(_to_own_side, "TEXT", "Talk to your own side, if it has a chat."),
    "who": SlashCommand(_who, "", "Every combatant, and who is online.", "anyone"),
    "look": SlashCommand(_look, "NAME", "Read a sheet, and keep the board on that combatant.", "anyone"),
    "log": SlashCommand(_log, "30", "Tell the end of the log again.", "anyone"),
    "wait": SlashCommand(_wait, "", "In a script: read no more until it is your turn.", "anyone"),
    "undo": SlashCommand(_undo, "", "Take back the last move; a player asks the GM to."),
    "bot": SlashCommand(_bot, "SIDE", "hand a side to the bots.", "gm"),
    "finish": SlashCommand(_finish, "board or win SIDE", "finish the fight; also draw, forfeit SIDE.", "gm"),
    "forecast": SlashCommand(forecast, "[SECONDS]", "have bots weigh the fight from here.", "gm"),
    "add": SlashCommand(gm_tools.add, "Orc, side foes, hp 8", "add a combatant.", "gm"),
    "set": SlashCommand(gm_tools.edit, "NAME: morale 9, no routed", "change a sheet or a condition.", "gm"),
    "effect": SlashCommand(gm_tools.effect, "NAME: Blessed, to hit +1", "put an effect on someone.", "gm"),
    "dispel": SlashCommand(gm_tools.dispel, "NAME: Blessed", "take one off.", "gm"),
    "cast": SlashCommand(
        gm_tools.cast, "NAME: Bolt, damage 2d6", "aim an unlisted power at him, or a hex.", "gm"
    ),
    "save": SlashCommand(gm_tools.save, "SIDE or NAMES: breath, -2", "call for saving throws.", "gm"),
    "morale": SlashCommand(
        gm_tools.morale, "SIDE or NAMES", "check morale; alone, of those who are due.", "gm"
    ),
    "paint": SlashCommand(
        gm_tools.paint, "fire 0405 0601-0603", "paint terrain; alone, list its kinds.", "gm"
    ),
    "do": SlashCommand(_do, "JSON", "Give any command of the protocol."),
    "cancel": SlashCommand(_cancel, "", "Take back a command that is waiting for the connection."),
    "help": SlashCommand(_help, "", "This list.", "anyone"),
    "quit": SlashCommand(_quit, "", "Leave. Your seat is kept.", "anyone"),
}
