"""What stands under the log: whose turn it is, the board, the combatants and the choices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from overbear_clients.terminal.boards import BOARDS
from overbear_clients.terminal.boards.hex import band_mark
from overbear_clients.terminal.boards.scene import Scene
from overbear_clients.terminal.boards.terrain import legend
from overbear_clients.terminal.menu import Aim, MenuItem, Move, Submenu, is_harmful
from overbear_clients.terminal.previews import consequences
from overbear_clients.terminal.story import percent
from overbear_clients.terminal.text import printable
from overbear_clients.terminal.tokens import Tokens, View, is_out

_LIST_WIDTH = 36
_LEAST_HEIGHT = 5
_MOST_ITEMS = (24, 16, 10, 8, 6, 4)
"""As many choices are shown as leave the board its least height."""
_MOST_ALLIES = 5
_FIGURES = {
    "ap": "{} AP",
    "temporary": "{} temporary",
    "bound_limbs": "{} of 4 limbs tied",
    "impact": "{} Impact",
}
_RELATIONS = {"engaged": "linked", "pressure": "pressure on"}
_STATUS_WARNINGS = {
    "reconnecting": "Connection lost; reconnecting…",
    "store away": "The server cannot save just now…",
}


@dataclass(frozen=True, slots=True)
class Panel:
    view: View
    seat: str | None
    status: str
    actor: str | None
    moves: Sequence[Move]
    items: Sequence[MenuItem]
    centre: str | None = None
    playing: bool = True
    aims: Sequence[Aim] = ()
    aim: Aim | None = None
    out_of_sight: Sequence[str] = ()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """With a height, the board and the list make do with what the choices leave of it."""
        tokens = Tokens(self.view, self.actor)
        width, unbounded = options.max_width, options.reset_height()
        notes = [*filter(None, [legend(self.view)]), *self._prompts()]
        for most in _MOST_ITEMS:
            choices = [*notes, *self._choices(tokens, most)]
            needed = 1 + sum(len(console.render_lines(part, unbounded)) for part in choices)
            if (height := (options.height or 1000) - needed) >= _LEAST_HEIGHT:
                break
        height = max(height, _LEAST_HEIGHT)
        yield Rule(self._headline(tokens), align="left", style="dim")

        draw = BOARDS.get(self.view["rules"])
        focus = self.centre if self.centre in self.view["combatants"] else self.actor
        room = max(width - _LIST_WIDTH, 30)
        scene = Scene(
            self.view, tokens, focus, self.moves, room, height, self.aim, self.out_of_sight, self._preview
        )
        board = draw(scene) if draw else None
        row = Table.grid(padding=(0, 2))
        row.add_row(*([board] if board else []), list_combatants(self.view, tokens, self.seat, height))
        yield from console.render(row, unbounded)
        for part in choices:
            yield from console.render(part, unbounded)

    @property
    def _preview(self) -> Mapping[str, Any]:
        aimed = (item for item in self.items if not isinstance(item, Submenu) and item.get("aimed"))
        return next((item["preview"] or {} for item in aimed), {})

    def _prompts(self) -> Iterator[Text]:
        if self.playing and (due := self.view.get("morale_due")):
            sides = " and of ".join(each["side"] for each in due)
            yield Text(printable(f"Half of {sides} is out. /morale checks the rest."), "bold yellow")
        if self.aim:
            yield Text(
                printable(f"{self.aim['label']}: {self.aim['detail']}"),
                "bold",
                no_wrap=True,
                overflow="ellipsis",
            )
            yield Text("  ".join([*self._aim_marks(self.aim), "Enter goes back."]), "dim")

    def _aim_marks(self, aim: Aim) -> Iterator[str]:
        if "line" in self._preview:
            yield "· line of sight" + "  * caught" * ("radius" in self._preview)
        else:
            for band in aim.get("bands", ()):
                modifier = f" at {band['modifier']:+}" if band["modifier"] else ""
                yield f"{band_mark(band)} {band['label'].lower()} to {band['to']}{modifier}"
        if aim.get("at"):
            yield "Type a hex to aim there."

    def _headline(self, tokens: Tokens) -> Text:
        parts = [Text(printable(self.view["name"]), "bold"), *self._state(tokens)]
        if self.status in _STATUS_WARNINGS:
            parts.insert(0, Text(_STATUS_WARNINGS[self.status], "bold reverse red"))
        return Text(" · ").join(parts)

    def _state(self, tokens: Tokens) -> Iterator[Text]:
        view = self.view
        if view["status"] == "setup" and view["preparing"]:
            yield Text("only you see the set-up" if self.seat == "gm" else "the GM is setting up")
        elif view["status"] != "playing":
            yield Text("not yet begun" if view["status"] == "setup" else "finished")
        else:
            yield Text(f"round {view['round']}")
            if view["pending"] in view["combatants"]:
                yield tokens.name(view["pending"]) + " must decide"
            elif view["stalled"]:
                yield Text("waiting for the GM")
            elif view["turn"] is not None:
                yield tokens.side(view["turn"]) + " to act"
        if declared := view.get("declared"):
            yield Text(f"declared: {declared['kind']}")
            if view["victor"] is not None:
                yield Text("won by ") + tokens.side(view["victor"])
        elif view["victor"] is not None:
            yield Text("left standing: ") + tokens.side(view["victor"])

    def _choices(self, tokens: Tokens, most: int) -> Iterator[RenderableType]:
        if self.actor is not None:
            line = Text.assemble(("Your turn", "bold reverse"), " ", tokens.name(self.actor))
            if impact := self.view["combatants"][self.actor].get("impact"):
                line.append(f", with {impact} Impact to spend", "bold")
            if self.aims and not self.aim:
                line.append("  /aim", "dim")
            if others := [tokens.name(id) for id in self.view["choices"] if id != self.actor]:
                line += Text("  or /as ", "dim") + Text(", ").join(others)
            line.no_wrap, line.overflow = True, "ellipsis"
            yield line
        elif self.view["choices"] and self.playing:
            yield Text("/as NAME acts for a player or a bot.", "dim")
        shown = [self._item(number, item, tokens) for number, item in enumerate(self.items[:most], 1)]
        if shown:
            yield Columns(shown, padding=(0, 3), column_first=True)
        if more := self.items[most:]:
            command = (more[0].moves[0] if isinstance(more[0], Submenu) else more[0])["command"]
            words = [command.get(name) for name in ("do", "power", "to", "target", "weapon")]
            example = f"/{' '.join(filter(None, words))}"
            yield Text(printable(f"And {len(more)} more, by name, as in {example}"), "dim")

    def _item(self, number: int, item: MenuItem, tokens: Tokens) -> Text:
        line = Text.assemble((f"{number:>2} ", "bold"))
        if isinstance(item, Submenu):
            return line.append(printable(f"{item.label}…")).append(f" ({len(item.moves)})", "dim")
        line.append(printable(item["label"]))
        # A power that allows no save has nothing to fail.
        if item.get("chance") and not (item["chance"] == "1/1" and item["command"]["do"] in ("use", "move")):
            line.append(f" {percent(item['chance'])}", "bold green")
        is_kindly = "power" in item["command"] and not is_harmful(item["command"], self.view)
        for phrase, is_grave in consequences(item.get("preview") or {}, self.view):
            line.append(printable(f" {phrase}"), "bold red" if is_grave and not is_kindly else "dim")
        if enlisted := item["command"].get("with"):
            line.append(f" with {self._allies(enlisted, tokens)}", "dim")
        elif item.get("allies"):
            line.append(f" (with {self._allies(item['allies'], tokens)}?)", "dim")
        return line

    def _allies(self, ids: Sequence[str], tokens: Tokens) -> str:
        # The moves may be a commit ahead of the view.
        known = [tokens.initials(id) for id in ids if id in self.view["combatants"]]
        return " ".join(known) if len(known) <= _MOST_ALLIES else f"{len(known)} allies"


def list_combatants(view: View, tokens: Tokens, seat: str | None, height: int | None = None) -> Table:
    """A line each, side by side. Where they do not all fit, one's own and those still up come first."""
    everyone = list(view["combatants"].values())
    shown = everyone
    if height is not None and len(everyone) > height:
        shown = sorted(everyone, key=lambda each: (not _is_played(each, seat), is_out(each)))
        shown = shown[: height - 1]
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True, min_width=4)
    table.add_column(no_wrap=True, max_width=16)
    table.add_column()
    for each in sorted(shown, key=lambda each: view["sides"].index(each["side"])):
        table.add_row(tokens.token(each["id"]), tokens.name(each["id"]), _state_of(each, view, tokens, seat))
    if len(shown) < len(everyone):
        table.add_row("", Text(f"{len(everyone) - len(shown)} more: /who", "dim"))
    if not everyone:
        is_waiting = view["preparing"] and seat != "gm"
        why = (
            "You will see the fight when the GM opens it." if is_waiting else "The GM has yet to add anyone."
        )
        table.add_row("", "", Text(why, "dim"))
    return table


def _is_played(combatant: Mapping[str, Any], seat: str | None) -> bool:
    return seat is not None and combatant["seat"] == seat


def _state_of(combatant: Mapping[str, Any], view: View, tokens: Tokens, seat: str | None) -> Text:
    has_figures = "hp" in combatant
    parts = [(f"{combatant['hp']}/{combatant['max_hp']}" if has_figures else combatant["health"], "")]
    parts += [(name.replace("_", " "), "yellow") for name in combatant["conditions"] if name != parts[0][0]]
    parts += [("hidden", "yellow")] if combatant.get("hidden") else []
    for name, wording in _FIGURES.items():
        if combatant.get(name) and (
            name != "ap" or (combatant["side"] == view["turn"] and not is_out(combatant))
        ):
            parts.append((wording.format(combatant[name]), ""))
    parts += [(effect["name"], "magenta") for effect in combatant.get("effects", ())]
    for name, wording in _RELATIONS.items():
        if others := combatant.get(name):
            parts.append((f"{wording} {' '.join(map(tokens.initials, others))}", ""))
    if _is_played(combatant, seat):
        parts.append(("you", "bold"))
    elif combatant["seat"] is not None:
        parts.append((view["seats"].get(combatant["seat"], {}).get("name", combatant["seat"]), "dim"))
    if combatant.get("stand_in"):
        parts.append(("bot stands in", "dim"))
    line = Text(", ").join(Text.assemble((printable(words), style)) for words, style in parts)
    line.no_wrap, line.overflow = True, "ellipsis"
    return line
