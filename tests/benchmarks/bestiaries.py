"""How long a bestiary takes to open as a list, and how that grows with its entries."""

import json
from random import Random
from time import process_time

import msgspec

from overbear_server.files.rosters import Answers
from overbear_server.files.rosters.preview import preview
from tests.benchmarks.figures import Figures, Row
from tests.benchmarks.sizes import GROWTH, Sizes

ENTRIES = 500
"""With their descriptions, ten times as many come to nearly 20 MB."""

_LORE = "It keeps to the old workings by day, and the salters leave it the first fish of every catch. " * 40


def _monsters(count: int) -> list[dict[str, str]]:
    dice = Random(1)
    return [
        {
            "Name": f"Beast {number}",
            "Armor Class": str(dice.randint(-2, 9)),
            "Hit Dice": f"{dice.randint(1, 16)}+{dice.randint(1, 4)}",
            "Attacks": f"{dice.randint(2, 4)} claws, 1 bite",
            "Damage": f"1d{dice.randint(2, 12)} claw, {dice.randint(1, 6)}d8+{dice.randint(1, 9)} bite",
            "Morale": f"Steady ({dice.randint(11, 12)})",
            "Description": _LORE,
        }
        for number in range(count)
    ]


def _csv(monsters: list[dict[str, str]]) -> str:
    return "\n".join("|".join(row) for row in [monsters[0], *(each.values() for each in monsters)])


def _markdown(monsters: list[dict[str, str]]) -> str:
    entries = (
        "\n".join([f"## {name}", *(f"- **{label}:** {text}" for label, text in figures), "", lore])
        for (_, name), *figures, (_, lore) in (each.items() for each in monsters)
    )
    return "\n\n".join(entries)


def measure(sizes: Sizes) -> Figures:
    few = max(int(ENTRIES * sizes.share), 30)
    figures = {}
    for form, write in {"CSV": _csv, "JSON": json.dumps, "Markdown": _markdown}.items():
        _opening(write(_monsters(30)).encode(), 30)  # The first reading also compiles its patterns.
        small, large = (_opening(write(_monsters(count)).encode(), count) for count in (few, few * GROWTH))
        figures |= {f"{form}, {few}": small, f"{form}, {few * GROWTH}": large}
        figures[f"{form}, ratio"] = {column: large[column] / small[column] for column in small}
    return figures


def _opening(content: bytes, count: int) -> Row:
    began = process_time()
    opened = preview(content, "hex", 1, None, Answers())
    msgspec.json.encode(opened)
    seconds = process_time() - began
    if sum(not each["problems"] for each in opened["readings"]) != count:
        raise RuntimeError("Not every entry was read.")
    return {"MB": len(content) / 1e6, "CPU ms": seconds * 1000}
