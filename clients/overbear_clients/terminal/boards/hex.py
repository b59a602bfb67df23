"""The hex map. Every empty hex shows its label, which is what a player types to go there."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from overbear_clients.terminal.boards.scene import Scene, window
from overbear_clients.terminal.boards.terrain import is_solid, sign_of

_COLUMN_WIDTH = 5
_MARGIN = 2
_BAND_MARKS = {"Short": "s", "Medium": "m", "Long": "l"}


def draw(scene: Scene) -> Text:
    board, combatants = scene.view["board"], scene.view["combatants"]
    standing = {each["at"]: id for id, each in combatants.items() if each["at"]}
    focus = scene.preview.get("at") if "radius" in scene.preview else None
    focus = focus or (combatants[scene.focus]["at"] if scene.focus else None)
    cells = _Cells(scene, standing)
    columns = window(
        [int(at[:2]) for at in standing],
        int(focus[:2]) if focus else None,
        (scene.width - cells.has_marks) // _COLUMN_WIDTH,
        board["columns"],
        _MARGIN,
    )
    rows = window(
        [int(at[2:]) for at in standing],
        int(focus[2:]) if focus else None,
        scene.height // 2,
        board["rows"],
        _MARGIN,
    )

    # H1: odd columns sit half a hex lower, so a row of the map takes two lines.
    def line(row: int, lower: int) -> Text:
        drawn = Text()
        for place, column in enumerate(columns):
            if column % 2 == lower:
                drawn.pad_right(place * _COLUMN_WIDTH - len(drawn))
                drawn += cells.draw(f"{column:02}{row:02}")
        return drawn if cells.has_marks else drawn[1:]

    return Text("\n", no_wrap=True).join(line(row, lower) for row in rows for lower in (0, 1))


class _Cells:
    """Each is a label or a token between two marks, which tell its terrain and what an aim makes of it."""

    def __init__(self, scene: Scene, standing: Mapping[str, str]) -> None:
        board, combatants = scene.view["board"], scene.view["combatants"]
        self._scene, self._standing = scene, standing
        self._walls, self._terrain = set(board["walls"]), board.get("terrain", {})
        self._within_reach = set() if scene.aim else scene.destinations()
        self._shared = {each["at"] for id, each in combatants.items() if standing.get(each["at"], id) != id}
        self._out_of_sight = set(scene.out_of_sight)
        self._origin = combatants.get(scene.aim["command"]["actor"], {}).get("at") if scene.aim else None
        self.has_marks = bool(self._terrain or self._shared or scene.aim or "line" in scene.preview)

    def draw(self, label: str) -> Text:
        terrain, aimed = self._terrain.get(label), self._aim_mark(label)
        if label in self._standing:
            middle = self._scene.tokens.token(self._standing[label])
        elif label in self._walls:
            return Text(" ████ ")
        elif is_solid(terrain):
            middle = sign_of(terrain, 4)
        else:
            is_open = label in self._within_reach or aimed
            middle = Text.assemble((label, "green" if is_open else "bright_black"))
        left = sign_of(terrain) if terrain else Text(" ")
        right = "&" if label in self._shared else aimed
        return Text.assemble(left, middle, (right, "bold") if right else left)

    def _aim_mark(self, label: str) -> str | None:
        preview, aim = self._scene.preview, self._scene.aim
        if "radius" in preview and _distance(label, preview["at"]) <= preview["radius"]:
            return "*"
        if "line" in preview:
            return "·" if label in preview["line"] else None
        if aim is None or self._origin is None or label in self._out_of_sight:
            return None
        if (terrain := self._terrain.get(label)) and (is_solid(terrain) or terrain.get("open") is False):
            return None
        apart = _distance(self._origin, label)
        return next((band_mark(band) for band in aim["bands"] if band["from"] <= apart <= band["to"]), None)


def band_mark(band: Mapping[str, Any]) -> str:
    return _BAND_MARKS.get(band["label"], "+")


def _distance(one: str, other: str) -> int:
    across = int(other[:2]) - int(one[:2])
    down = int(other[2:]) - int(other[:2]) // 2 - (int(one[2:]) - int(one[:2]) // 2)
    return max(abs(across), abs(down), abs(across + down))
