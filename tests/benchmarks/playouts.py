"""How fast five against nine are played out, here and in another install."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.figures import Figures, Row
from tests.benchmarks.sizes import Sizes
from tests.support.five_against_nine import roster
from tests.support.serving import OVERBEAR

_STOPWATCH = Path(__file__).with_name("playout_stopwatch.py")
_HARDIER = 3


def measure(sizes: Sizes) -> Figures:
    pythons = [sys.executable]
    if sizes.program != OVERBEAR:
        pythons.append(str(Path(sizes.program).with_name("python")))
    figures = {}
    for rules in ("hex", "brawl", "shove"):
        line_ups = {rules: roster(rules)}
        if rules != "brawl":
            line_ups[f"{rules}, far apart"] = roster(rules, apart=True)
        line_ups[f"{rules}, hardy"] = [sheet | {"hp": sheet["hp"] * _HARDIER} for sheet in roster(rules)]
        for name, sheets in line_ups.items():
            figures[name] = _rates(pythons, json.dumps([rules, sheets]), sizes.repeats // 4)
    return figures


def _rates(pythons: list[str], line_up: str, fights: int) -> Row:
    """The installs play one fight each in turn, so that a busy machine slows both alike."""
    seconds = [0.0] * len(pythons)
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        stopwatches = [
            stack.enter_context(subprocess.Popen([python, "-P", _STOPWATCH, line_up], **pipes))
            for python in pythons
        ]
        for _ in range(fights):
            for place, stopwatch in enumerate(stopwatches):
                print(file=stopwatch.stdin, flush=True)
                seconds[place] += float(stopwatch.stdout.readline())
    own, *other = (fights / each for each in seconds)
    return {"play-outs a second": own} | ({"the other's": other[0], "ratio": own / other[0]} if other else {})
