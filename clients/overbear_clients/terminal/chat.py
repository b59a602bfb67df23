"""Reading a line that begins with a slash. The page's `play/chat-commands.js` reads them in the same way."""

import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from overbear_clients.terminal.lookup import InputError

_ALIASES = {"roll": "r", "gmroll": "sr", "gr": "sr", "whisper": "w", "?": "help"}
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
_ROLL_WITH_NO_SPACE = re.compile(r"(gmroll|roll|gr|sr|r)(?=[\d+-]|[dw][\d%])")
_QUOTED = re.compile("[\"'“„‘«「＂](.+?)[\"'”“’»」＂](?:\\s+|$)(.*)", re.DOTALL)  # noqa: RUF001


def split_command(line: str) -> tuple[str, str] | None:
    """The command's name, and the rest as it was typed. None for a line that is no command."""
    line = line.lstrip(_INVISIBLE).lstrip()
    if _folded(line[:1]) != "/":
        return None
    head, *rest = line.split(maxsplit=1)
    name = _folded(head)[1:]
    if roll := _ROLL_WITH_NO_SPACE.match(name):
        name, rest = roll[1], [name[roll.end() :], *rest]
    return _ALIASES.get(name, name), " ".join(rest)


def command_in(words: str, example: str) -> dict[str, Any]:
    """What follows /do."""
    try:
        command = json.loads(words)
    except (ValueError, RecursionError):
        command = None
    if not isinstance(command, dict) or "do" not in command:
        raise InputError(f"Give a command of the protocol, as in /do {example}.")
    return command


def split_whisper(words: str, names: Mapping[str, str]) -> tuple[str, str]:
    """The seat that is meant, and what to tell it. Part of a name counts only in whole words."""
    if quoted := _QUOTED.fullmatch(words):
        readings = [(quoted[1], quoted[2])]
    else:
        ends = [word.end() for word in re.finditer(r"\S+", words)]
        readings = [(words[:end].rstrip(":,"), words[end:].lstrip()) for end in reversed(ends)]
    known = {seat: _folded(name).rstrip(":,") for seat, name in names.items()}
    for typed, text in readings:
        wanted = _folded(typed)
        found = [seat for seat, name in known.items() if name == wanted] or [
            seat for seat, name in known.items() if name.startswith(f"{wanted} ")
        ]
        if len(found) > 1:
            raise InputError(f"Which player? {', '.join(names[seat] for seat in found)}.")
        if found and not text:
            raise InputError(f"Type what to tell {names[found[0]]} after the name.")
        if found:
            return found[0], text
    raise InputError(f"Which player? {', '.join(names.values())}.")


def _folded(text: str) -> str:
    """Without the differences of case, spacing and full-width letters."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())
