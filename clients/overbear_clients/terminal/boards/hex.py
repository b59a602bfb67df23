"""The hex map. Every empty hex shows its label, which is what a player types to go there."""

from rich.text import Text

from overbear_clients.terminal.boards.scene import Scene, window

_COLUMN_WIDTH = 5
_MARGIN = 2


def draw(scene: Scene) -> Text:
    board, combatants = scene.view["board"], scene.view["combatants"]
    standing = {each["at"]: id for id, each in combatants.items() if each["at"]}
    focus = combatants[scene.focus]["at"] if scene.focus else None
    columns = window(
        [int(at[:2]) for at in standing],
        int(focus[:2]) if focus else None,
        scene.width // _COLUMN_WIDTH,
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
    walls, within_reach = set(board["walls"]), scene.destinations()

    def cell(label: str) -> Text:
        if label in standing:
            return scene.tokens.token(standing[label])
        if label in walls:
            return Text("████")
        return Text(label, "green" if label in within_reach else "bright_black")

    # H1: odd columns sit half a hex lower, so a row of the map takes two lines.
    lines = [
        Text(" ").join(
            cell(f"{column:02}{row:02}") if column % 2 == lower else Text("    ") for column in columns
        )
        for row in rows
        for lower in (0, 1)
    ]
    return Text("\n", no_wrap=True).join(lines)
