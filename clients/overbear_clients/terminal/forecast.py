"""The GM's /forecast: how the fight would go from here, with bots on every side."""

from collections.abc import Iterator, Mapping
from typing import Any

from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.lookup import InputError
from overbear_domain.words import counted

SECONDS = 3


async def forecast(controller: Controller, words: str) -> None:
    if words and not (words.isdecimal() and len(words) < 9 and int(words) > 0):
        raise InputError("Give the seconds that it may take, as in /forecast 10")
    seconds = int(words or SECONDS)
    controller.notify(f"Bots are playing every side, for {counted(seconds, 'second')} at most.", "")
    summary = await controller.table.forecast(seconds=seconds, party=True)
    if not summary["fights"]:
        raise InputError("No fight ended in that time: this one is very large, or the server is busy.")
    for line in _describe(summary):
        controller.notify(line, "")


def _describe(summary: Mapping[str, Any]) -> Iterator[str]:
    if party := summary.get("party"):
        yield f"The party ({', '.join(party['members'])}) wins {_chance(party['wins'])}."
        yield f"One of them goes down {_chance(party['down'])}, and one dies {_chance(party['dead'])}."
    else:
        yield from (f"{side} wins {_chance(wins)}." for side, wins in summary["sides"].items())
    low, high = summary["rounds"]["low"], summary["rounds"]["high"]
    length = counted(low, "round") if low == high else f"{low} to {high} rounds"
    unended = f", of which {summary['undecided']:,} never ended" if summary["undecided"] else ""
    played = counted(summary["fights"], "fight")
    yield f"Most take {length}. From {played}{unended}; the ranges are 95% intervals."


def _chance(chance: Mapping[str, float]) -> str:
    return f"{chance['share']:.0%} ({chance['low']:.0%} to {chance['high']:.0%})"
