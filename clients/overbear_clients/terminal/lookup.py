"""Working out whom a player means."""

import re
from collections.abc import Collection, Mapping

from overbear_clients.terminal.tokens import Tokens, View


class InputError(Exception):
    """Something typed that cannot be carried out. The message says what to type."""


def find_named(typed: str, names: Mapping[str, str], kind: str) -> str:
    """The key whose name is `typed`, or alone begins with it."""
    wanted = typed.strip().casefold()
    exact = [key for key, name in names.items() if wanted in (key.casefold(), name.casefold())]
    found = exact or [key for key, name in names.items() if name.casefold().startswith(wanted)]
    if len(found) == 1:
        return found[0]
    if not names:
        raise InputError(f"There is no {kind} to choose.")
    raise InputError(f"Which {kind}? {', '.join(names[key] for key in found or names)}.")


def hex_label(typed: str) -> str | None:
    """As the map writes it, if it is a hex. People drop the leading zero."""
    return typed.zfill(4) if re.fullmatch("[0-9]{3,4}", typed) else None


def find_combatant(typed: str, view: View, among: Collection[str] | None = None) -> str:
    """By the initials on the token, by name, or by the start of one."""
    names = {id: each["name"] for id, each in view["combatants"].items() if among is None or id in among}
    tokens = Tokens(view)
    marked = next((id for id in names if tokens.initials(id) == typed.strip()), None)
    return marked or find_named(typed, names, "combatant")
