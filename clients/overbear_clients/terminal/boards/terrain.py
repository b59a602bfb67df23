"""How terrain is marked. Each kind has a sign of its own, so that none needs its colour."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from overbear_clients.terminal.text import printable
from overbear_clients.terminal.tokens import View

Terrain = Mapping[str, Any]

_SIGNS = {
    "wall": ("█", ""),
    "drop": ("░", "magenta"),
    "fire": ("!", "bold red"),
    "water": ("~", "blue"),
    "rough": ("^", "yellow"),
    "closed door": ("#", "bold yellow"),
    "open door": ("/", "yellow"),
}
_UNKNOWN = ("?", "")


def sign_of(terrain: Terrain, count: int = 1) -> Text:
    sign, style = _SIGNS.get(_kind(terrain), _UNKNOWN)
    return Text.assemble((sign * count, style))


def is_solid(terrain: Terrain | None) -> bool:
    """Whether it fills its place, which then needs no label to walk to."""
    return terrain is not None and terrain["kind"] in ("wall", "drop")


def legend(view: View) -> Text | None:
    """What each sign on this map stands for, with the depth of drops and the damage of fires."""
    signs: dict[str, Text] = {}
    figures: dict[str, dict[str, None]] = {}
    for terrain in (view["board"] or {}).get("terrain", {}).values():
        if (kind := _kind(terrain)) not in signs:
            signs[kind], figures[kind] = sign_of(terrain), {}
        if figure := f"{terrain['depth']} ft" if "depth" in terrain else terrain.get("damage"):
            figures[kind][figure] = None
    entries = [
        signs[kind] + Text(printable(f" {kind} {' or '.join(figures[kind])}".rstrip()), "dim")
        for kind in sorted(signs)
    ]
    return Text("  ", no_wrap=True, overflow="ellipsis").join(entries) if entries else None


def _kind(terrain: Terrain) -> str:
    kind: str = terrain["kind"]
    return f"{'open' if terrain.get('open') else 'closed'} door" if kind == "door" else kind
