"""The zones of a shove, with rank 1 at the bottom. `═` links allies, and `×` links foes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from string import ascii_uppercase
from typing import Any

from rich.table import Table
from rich.text import Text

from overbear_clients.terminal.boards.scene import Scene, window
from overbear_clients.terminal.boards.terrain import is_solid, sign_of

_NARROWEST_LANE = 7
_TOKEN_WIDTH = 5


def draw(scene: Scene) -> Table:
    board, combatants = scene.view["board"], scene.view["combatants"]
    crowds: dict[str, list[str]] = {}
    for id, combatant in combatants.items():
        if combatant["at"]:
            crowds.setdefault(combatant["at"], []).append(id)
    focus = combatants[scene.focus]["at"] if scene.focus else None
    lanes = window(
        [_lane(zone) for zone in crowds],
        _lane(focus) if focus else None,
        scene.width // _NARROWEST_LANE,
        board["lanes"],
        margin=2,
    )
    ranks = window(
        [int(zone[1:]) for zone in crowds],
        int(focus[1:]) if focus else None,
        scene.height // 2,
        board["ranks"],
        margin=2,
    )
    # Empty lanes need only their labels, so the others share what they leave.
    busy = len({_lane(zone) for zone in crowds} & set(lanes)) or 1
    abreast = max((scene.width - (len(lanes) - busy) * _TOKEN_WIDTH) // busy // _TOKEN_WIDTH, 1)
    manned = len({int(zone[1:]) for zone in crowds} & set(ranks)) or 1
    deep = max((scene.height - len(ranks)) // manned, 1)

    field = Table.grid(padding=(0, 1))
    for _ in lanes:
        field.add_column(min_width=_TOKEN_WIDTH - 1, no_wrap=True)
    for rank in reversed(ranks):
        zones = [f"{ascii_uppercase[lane - 1]}{rank}" for lane in lanes]
        field.add_row(*(_zone(scene, zone, crowds.get(zone, []), abreast, deep) for zone in zones))
    return field


def _lane(zone: str) -> int:
    return ascii_uppercase.index(zone[0]) + 1


def _zone(scene: Scene, zone: str, crowd: Sequence[str], abreast: int, deep: int) -> Text:
    lines = [Text.assemble((zone, "green" if zone in scene.destinations() else "bright_black"))]
    if terrain := scene.view["board"].get("terrain", {}).get(zone):
        lines[0] += sign_of(terrain, 2 if is_solid(terrain) else 1)
    for opening in scene.view["board"]["openings"]:
        if opening["zone"] == zone:
            lines.append(Text("gap: ") + scene.tokens.side(opening["side"]))
    order = list(islice(_linked_together(crowd, scene.view["combatants"]), abreast * deep))
    if len(order) < len(crowd):
        lines[0].append(f" +{len(crowd) - len(order)}", "bold")
    lines += [_row(scene, order[start : start + abreast]) for start in range(0, len(order), abreast)]
    return Text("\n").join(lines)


def _linked_together(crowd: Sequence[str], combatants: Mapping[str, Any]) -> Iterator[str]:
    """An order that puts as many as it easily can beside someone they are Engaged with."""
    left = sorted(crowd, key=lambda id: len(combatants[id]["engaged"]))
    links: Sequence[str] = ()
    while left:
        id = next((each for each in left if each in links), left[0])
        left.remove(id)
        links = combatants[id]["engaged"]
        yield id


def _row(scene: Scene, ids: Sequence[str]) -> Text:
    combatants = scene.view["combatants"]
    row = scene.tokens.token(ids[0])
    for one, other in pairwise(ids):
        allied = combatants[one]["side"] == combatants[other]["side"]
        row.append(" " if other not in combatants[one]["engaged"] else "═" if allied else "×")
        row.append(scene.tokens.token(other))
    return row
