"""The numbered choices: a combatant's moves, with the long runs of one verb folded into a single line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from overbear_clients.terminal.lookup import InputError
from overbear_clients.terminal.tokens import Tokens, View

Move = Mapping[str, Any]
Aim = Mapping[str, Any]
"""A weapon or a power, as the server offers it for picking."""

WAYS_OUT = ("flee", "surrender")

_LONGEST_RUN = 4


@dataclass(frozen=True, slots=True)
class Submenu:
    label: str
    moves: Sequence[Move]


MenuItem = Move | Submenu


def build_menu(moves: Sequence[Move], view: View) -> list[MenuItem]:
    runs: dict[str, list[Move]] = {}
    # Kept apart, so that a slip of the finger does not hit a friend or give up the fight.
    regrets: dict[str, list[Move]] = {"Aim at an ally": [], "Help a foe": [], "Flee or surrender": []}
    for move in moves:
        if not move.get("refused"):
            regret = _regret(move, view)
            (regrets[regret] if regret else runs.setdefault(_kind(move["command"]), [])).append(move)
    items: list[MenuItem] = []
    for kind, run in runs.items():
        items += [Submenu(kind, run)] if len(run) > _LONGEST_RUN and len(runs) > 1 else run
    return [*items, *(Submenu(label, run) for label, run in regrets.items() if run)]


def _regret(move: Move, view: View) -> str | None:
    command = move["command"]
    actor, target = (view["combatants"].get(command.get(field)) for field in ("actor", "target"))
    if command["do"] in WAYS_OUT:
        return "Flee or surrender"
    if not (actor and target) or command["do"] == "support":
        return None
    if command["do"] == "use" and not is_harmful(command, view):
        return None if actor["side"] == target["side"] else "Help a foe"
    return "Aim at an ally" if actor["side"] == target["side"] else None


def is_harmful(command: Mapping[str, Any], view: View) -> bool:
    """Whether the power that the command uses is one to keep friends out of."""
    listed = view["combatants"].get(command["actor"], {}).get("powers", ())
    power = next((each for each in listed if each["name"] == command["power"]), None)
    if power is None:
        return True
    effect = power.get("effect", {})
    points = sum(effect.get(name, 0) for name in ("hit", "damage", "ac", "save"))
    return bool(power.get("damage") or effect.get("helpless") or points < 0)


def endangers_friends(move: Move, view: View) -> bool:
    return bool((move.get("preview") or {}).get("friends")) and is_harmful(move["command"], view)


def _kind(command: Mapping[str, Any]) -> str:
    verb: str = (command["do"] + (f": {command['effect']}" if "effect" in command else "")).replace("_", " ")
    if "weapon" in command:
        return f"{verb.capitalize()} with {command['weapon']}"
    return f"{verb.capitalize()} {command['power']}" if "power" in command else verb.capitalize()


def made_with(aim: Aim, moves: Sequence[Move]) -> list[Move]:
    wanted = {name: aim["command"].get(name) for name in ("do", "weapon", "power")}
    return [move for move in moves if all(move["command"].get(name) == wanted[name] for name in wanted)]


def own_actors(view: View, role: str) -> list[str]:
    """Those whose turn is this seat's to take. The GM acts for players and bots only on purpose."""
    return [id for id in view["choices"] if role != "gm" or view["combatants"][id]["seat"] is None]


def seat_moves(view: View, role: str, seat: str | None) -> list[Move]:
    """What a seat can do before it has a combatant to act: start the fight, or pick someone to play."""
    combatants = view["combatants"].values()
    if role == "gm" and view["status"] == "setup":
        start = {"command": {"do": "start"}, "label": "Start the fight"}
        invite = {"command": {"do": "invite"}, "label": "Let players and spectators see the set-up"}
        return [move for move, is_open in ((start, combatants), (invite, view["preparing"])) if is_open]
    has_someone = any(each["seat"] == seat and "dead" not in each["conditions"] for each in combatants)
    if role != "player" or view["status"] == "finished" or has_someone:
        return []
    own_side, linked = view["seats"].get(seat, {}).get("side"), view.get("side_links", {})
    return [
        {"command": {"do": "claim", "actor": each["id"]}, "label": f"Play {each['name']}"}
        for each in combatants
        if each["offered"] and each["seat"] is None and "dead" not in each["conditions"]
        if (each["side"] == own_side if own_side else each["side"] not in linked)
    ]


def matching(moves: Sequence[Move], verb: str, words: Sequence[str], view: View) -> list[Move]:
    """The legal moves that `/overbear dray` or `/spend damage Gu` could mean. Raises InputError if none."""
    tokens = Tokens(view)
    of_verb = [move for move in moves if move["command"]["do"] == verb]
    terms = [(move, _terms(move, view, tokens)) for move in of_verb]
    wanted = [word.casefold() for word in words]
    found = [move for move, known in terms if all(word in known for word in wanted)] or [
        move for move, known in terms if all(any(term.startswith(word) for term in known) for word in wanted)
    ]
    if legal := [move for move in found if not move.get("refused")]:
        return legal
    raise InputError(
        found[0]["refused"] if found else f"{' '.join([verb, *words])} is not among the choices."
    )


def _terms(move: Move, view: View, tokens: Tokens) -> set[str]:
    terms: list[str] = []
    for field, value in move["command"].items():
        if field not in ("do", "actor") and isinstance(value, str):
            terms += [value, *value.split()]
            if field not in ("effect", "weapon", "power") and value in view["combatants"]:
                terms += [tokens.initials(value), *view["combatants"][value]["name"].split()]
    return {term.casefold() for term in terms}
