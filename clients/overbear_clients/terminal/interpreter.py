"""What a typed line means: a number picks a choice, a slash gives an order, and the rest is chat."""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from rich.table import Table
from rich.text import Text

from overbear_clients.terminal.controller import Sitting
from overbear_clients.terminal.lookup import Mistake, find_combatant, find_named
from overbear_clients.terminal.menu import Entry, Fold, Move, fold, matching, own_actors
from overbear_clients.terminal.panel import list_combatants
from overbear_clients.terminal.story import explain
from overbear_clients.terminal.text import printable
from overbear_clients.terminal.tokens import Tokens

_PICK = re.compile(r"(?P<number>[0-9]{1,4})(?:\s+with\s+(?P<allies>.+))?")
_WITH = re.compile(r"(?:^|\s+)with\s+")
_NOT_ON_THE_SHEET = {"pile", "home", "acted", "id", "name", "seat", "offered", "done", "open", "effects"}


class Leave(Exception):
    """The player is done."""


async def obey(sitting: Sitting, line: str) -> None:
    """Raises Mistake, Refused or Leave."""
    if not line:
        sitting.offer(fold(sitting.moves, sitting.table.view))
    elif (pick := _PICK.fullmatch(line)) and len(pick["number"]) == 4:
        await _act_by_name(sitting, "move", line)  # A hex's label.
    elif pick:
        await _act(sitting, _entry(sitting, pick["number"]), pick["allies"])
    elif line.startswith("/"):
        verb, _, rest = line[1:].partition(" ")
        if verb.lower() in ORDERS:
            await ORDERS[verb.lower()].carry_out(sitting, rest.strip())
        else:
            await _act_by_name(sitting, verb.lower(), rest)
    else:
        await _say(sitting, line)


def _entry(sitting: Sitting, number: str) -> Entry:
    if not sitting.entries:
        raise Mistake("There is nothing for you to choose just now.")
    if not 1 <= int(number) <= len(sitting.entries):
        raise Mistake(f"Choose from 1 to {len(sitting.entries)}.")
    return sitting.entries[int(number) - 1]


async def _act(sitting: Sitting, entry: Entry, allies: str | None) -> None:
    if isinstance(entry, Fold):
        sitting.offer(entry.moves)
    else:
        await sitting.send(_command(sitting, entry, allies))


async def _act_by_name(sitting: Sitting, typed_verb: str, rest: str) -> None:
    verbs = {move["command"]["do"] for move in sitting.moves}
    meant = {typed_verb} & verbs or {verb for verb in verbs if verb.startswith(typed_verb or "/")}
    if len(meant) != 1:
        raise Mistake(f"/{typed_verb} is not open to you now. /help lists what you can type.")
    words, *allies = _WITH.split(rest, maxsplit=1)
    found = matching(sitting.moves, meant.pop(), words.split(), sitting.table.view)
    await _act(sitting, found[0] if len(found) == 1 else Fold("", found), allies[0] if allies else None)


def _command(sitting: Sitting, move: Move, allies: str | None) -> dict[str, Any]:
    if allies is None:
        return dict(move["command"])
    if allies == "nobody":
        return {field: value for field, value in move["command"].items() if field != "with"}
    if not (willing := move.get("allies")):
        raise Mistake("Nobody can join in that. Another player's combatant must first support yours.")
    if allies != "all":
        names = re.split(r",| and " if re.search(r",| and ", allies) else r"\s+(?!\d)", allies)
        willing = [find_combatant(name, sitting.table.view, willing) for name in names if name.strip()]
    return {**move["command"], "with": list(willing)}


async def _odds(sitting: Sitting, words: str) -> None:
    pick = _PICK.fullmatch(words)
    if pick is None or isinstance(entry := _entry(sitting, pick["number"]), Fold):
        raise Mistake("Give the number of one move, as in /odds 1.")
    sitting.screen.log(*explain(await sitting.table.odds(_command(sitting, entry, pick["allies"]))))


async def _why(sitting: Sitting, words: str) -> None:
    barred = [f"{move['label']}: {move['refused']}" for move in sitting.moves if move.get("refused")]
    for line in barred or ["Nothing is held back."]:
        sitting.notify(line, "")


async def _switch(sitting: Sitting, words: str) -> None:
    await sitting.refresh(find_combatant(words, sitting.table.view, sitting.table.view["choices"]))


async def _claim(sitting: Sitting, words: str) -> None:
    await sitting.send({"do": "claim", "actor": find_combatant(words, sitting.table.view)})


async def _dice(sitting: Sitting, words: str) -> None:
    allowed = sitting.table.role == "gm" or sitting.table.view["settings"]["player_dice"]
    if not (allowed or sitting.typed_dice):
        raise Mistake("The GM has not allowed players their own dice.")
    sitting.typed_dice = not sitting.typed_dice
    sitting.notify("You will be asked for each die." if sitting.typed_dice else "The server rolls for you.")


async def _say(sitting: Sitting, words: str) -> None:
    await sitting.send({"do": "say", "text": words})


async def _whisper(sitting: Sitting, words: str) -> None:
    name, _, text = words.partition(" ")
    seats = {"gm": "GM"} | {seat: player["name"] for seat, player in sitting.table.view["seats"].items()}
    await sitting.send({"do": "say", "to": find_named(name, seats, "player"), "text": text})


async def _roll(sitting: Sitting, words: str) -> None:
    await sitting.send({"do": "roll", "dice": words or "d20"})


async def _roll_in_secret(sitting: Sitting, words: str) -> None:
    await sitting.send({"do": "roll", "dice": words or "d20", "secret": True})


async def _who(sitting: Sitting, words: str) -> None:
    table = sitting.table
    sitting.screen.log(list_combatants(table.view, Tokens(table.view), table.seat))
    if online := [table.view["seats"].get(seat, {}).get("name", "the GM") for seat in table.online]:
        sitting.notify(f"Online: {', '.join(online)}.", "")


async def _look(sitting: Sitting, words: str) -> None:
    view = sitting.table.view
    sitting.centre = find_combatant(words, view) if words else None
    if sitting.centre is not None:
        sheet = view["combatants"][sitting.centre]
        facts = [
            _fact(name, value)
            for name, value in sheet.items()
            if name not in _NOT_ON_THE_SHEET and value is not False and value not in (None, [])
        ]
        facts += [effect["name"] for effect in sheet.get("effects", ())]
        sitting.notify(f"{sheet['name']}: {', '.join(facts).replace('_', ' ')}", "")


def _fact(name: str, value: object) -> str:
    if isinstance(value, list):
        return f"{name} {'+'.join(map(str, value))}"
    return name if value is True else f"{name} {value}"


async def _log(sitting: Sitting, words: str) -> None:
    await sitting.recap(int(words) if words.isdecimal() and len(words) < 9 else 30)


async def _wait(sitting: Sitting, words: str) -> None:
    if not sitting.screen.interactive:
        await sitting.table.until(
            lambda view: (
                own_actors(view, sitting.table.role) or view["victor"] or view["status"] == "finished"
            )
        )


async def _undo(sitting: Sitting, words: str) -> None:
    await sitting.send({"do": "undo"})


async def _bot(sitting: Sitting, words: str) -> None:
    side = find_named(words, {side: side for side in sitting.table.view["sides"]}, "side")
    await sitting.send({"do": "assign", "side": side, "seat": "bot"})


async def _do(sitting: Sitting, words: str) -> None:
    try:
        command = json.loads(words)
    except (ValueError, RecursionError):
        command = None
    if not isinstance(command, dict) or "do" not in command:
        raise Mistake(
            'Give a command of the protocol, as in /do {"do": "heal", "actor": "dray", "amount": 3}.'
        )
    await sitting.send(command)


async def _help(sitting: Sitting, words: str) -> None:
    table = Table.grid(padding=(0, 2))
    orders = [(f"/{name} {order.takes}", order.about) for name, order in ORDERS.items()]
    for typed, about in [*_BASICS, *orders]:
        table.add_row(Text(printable(typed), "bold"), Text(about))
    sitting.screen.log(table)


async def _quit(sitting: Sitting, words: str) -> None:
    raise Leave


@dataclass(frozen=True, slots=True)
class Order:
    carry_out: Callable[[Sitting, str], Awaitable[None]]
    takes: str
    about: str


_BASICS = [
    ("2", "Make choice 2. Enter alone goes back to the whole list."),
    ("2 with Hob, Pip", "Make it with these allies, or with all, or with nobody."),
    ("/attack Dray", "Make a move by its verb. A hex alone, such as 0518, walks there."),
    ("anything else", "Say it to the table."),
]
ORDERS = {
    "odds": Order(_odds, "2", "The arithmetic behind a choice."),
    "why": Order(_why, "", "Why other moves are not open."),
    "as": Order(_switch, "NAME", "Act with another of your combatants."),
    "claim": Order(_claim, "NAME", "Play a combatant that the GM has offered."),
    "dice": Order(_dice, "", "Switch between your own dice and the server's."),
    "r": Order(_roll, "2d6+1", "Roll dice."),
    "sr": Order(_roll_in_secret, "2d6+1", "Roll for your eyes and the GM's."),
    "say": Order(_say, "TEXT", "Say what would be taken for a choice."),
    "w": Order(_whisper, "NAME TEXT", "Whisper to a player, or to the GM."),
    "who": Order(_who, "", "Every combatant, and who is online."),
    "look": Order(_look, "NAME", "Read a sheet, and keep the board on that combatant."),
    "log": Order(_log, "30", "Tell the end of the log again."),
    "wait": Order(_wait, "", "In a script: read no more until it is your turn."),
    "undo": Order(_undo, "", "GM: take back the last move."),
    "bot": Order(_bot, "SIDE", "GM: hand a side to the bots."),
    "do": Order(_do, "JSON", "Give any command of the protocol."),
    "help": Order(_help, "", "This list."),
    "quit": Order(_quit, "", "Leave. Your seat is kept."),
}
