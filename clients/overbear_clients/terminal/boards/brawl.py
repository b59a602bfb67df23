"""A brawl has no map. Its picture is who is piled on whom, the victim's rung, and what comes next."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.text import Text

from overbear_clients.terminal.boards.scene import Scene

_LADDER = {"struggling": "Struggling", "overborne": "Overborne", "got_the_bastard": "Got the Bastard"}
_NEXT = {
    "break_free": "the victim tries to break free",
    "press": "the pile may press",
    "finish": "the pile may bind, punch or stab",
}
_TOKENS_A_LINE = 8


def draw(scene: Scene) -> Text | None:
    combatants = scene.view["combatants"]
    pictures = [list(_rush(scene, rush))] if (rush := scene.view["board"]["rush"]) else []
    victims = [each for each in combatants.values() if each["pile"]]
    victims.sort(key=lambda victim: scene.focus not in (victim["id"], *victim["pile"]["members"]))
    pictures += [list(_pile(scene, victim)) for victim in victims]
    lines: list[Text] = []
    for drawn, picture in enumerate(pictures):
        if lines and len(lines) + len(picture) >= scene.height:
            lines[-1] = Text(f"And {len(pictures) - drawn} more: /look NAME", "dim")
            break
        lines += [*picture, Text()]
    return Text("\n", no_wrap=True).join(lines) if lines else None


def _rush(scene: Scene, rush: Mapping[str, Any]) -> Iterator[Text]:
    yield from _crowd(scene, [id for id in rush["attackers"] if id not in rush["sitting_out"]])
    yield Text.assemble(
        "  rush at ", scene.tokens.token(rush["target"]), " ", scene.tokens.name(rush["target"])
    )
    for line in _crowd(scene, rush["sitting_out"]):
        yield Text("  beaten off ") + line
    yield Text("Next: the victim may swipe", "dim")


def _pile(scene: Scene, victim: Mapping[str, Any]) -> Iterator[Text]:
    pile = victim["pile"]
    yield from _crowd(scene, pile["members"])
    yield Text.assemble(
        "  on top of ", scene.tokens.token(victim["id"]), " ", scene.tokens.name(victim["id"])
    )
    yield Text(" > ").join(
        Text.assemble((f"[{title}]", "bold yellow") if stage == pile["stage"] else (title, "dim"))
        for stage, title in _LADDER.items()
    )
    yield Text(f"Next: {_NEXT[pile['next']]}", "dim")


def _crowd(scene: Scene, ids: Sequence[str]) -> Iterator[Text]:
    for start in range(0, len(ids), _TOKENS_A_LINE):
        yield Text(" ").join(scene.tokens.token(id) for id in ids[start : start + _TOKENS_A_LINE])
