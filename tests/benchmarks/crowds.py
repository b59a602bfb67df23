"""Whether a crowd costs more than its numbers."""

import tracemalloc
from collections.abc import Callable
from statistics import median
from time import process_time

import msgspec

from overbear_domain.analysis.bots import bot_command
from overbear_domain.fight.decide.choices import moves
from overbear_domain.fight.decide.odds import odds
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.projection.view import view
from overbear_domain.rulesets.hex.map import label
from overbear_domain.rulesets.registry import RULE_SETS
from tests.benchmarks.figures import Figures, Row, compared
from tests.benchmarks.sizes import GROWTH, Sizes
from tests.benchmarks.sockets import Message
from tests.support.fight import GM, FightDriver

SIDES = ("party", "foes")
TRIES = 5
_MAP = 30
_SHEETS = {"hex": {"weight": 160}, "shove": {"melee": 3, "vigor": 2, "shield": True}}


def measure(sizes: Sizes) -> Figures:
    figures = {}
    for rules in RULE_SETS:
        counts = (sizes.combatants, sizes.combatants * GROWTH)
        figures |= compared({f"{rules}, {count}": costs(rules, count) for count in counts}, f"{rules}, ratio")
    return figures


def costs(rules: str, count: int) -> Row:
    tries = [_one_try(rules, count) for _ in range(TRIES)]
    row = {column: median(each[column] for each in tries) for column in tries[0]}
    return row | {"KiB": _kib_held(rules, count)}


def _one_try(rules: str, count: int) -> Row:
    table, add = _empty_table(rules), {"do": "add", "combatants": _crowd(rules, count)}
    # With one name and no places, the fight must find each of them an id and somewhere to stand.
    horde = {"do": "add", "combatants": [_orc(rules, number) for number in range(count)]}

    def send(command: Message) -> object:
        outcome = table.send(command, rolls=None)
        assert isinstance(outcome, Step), outcome
        return table.updates.of("gm")

    row = {"add": _cpu_ms(lambda: send(horde)), "its undo": _cpu_ms(lambda: send({"do": "undo"}))}
    for command in (add, {"do": "start", "order": SIDES}, {"do": "assign", "side": SIDES[0], "seat": "bot"}):
        send(command)
    blow = bot_command(table.fight)
    return row | {
        "view": _cpu_ms(lambda: view(table.fight, GM)),
        "moves": _cpu_ms(lambda: moves(table.fight, GM, blow["actor"])),
        "odds": _cpu_ms(lambda: odds(table.fight, GM, blow)),
        "bot's choice": _cpu_ms(lambda: bot_command(table.fight)),
        "blow": _cpu_ms(lambda: send(blow)),
        "side's turn ends": _cpu_ms(lambda: send({"do": "end_turn"})),
    }


def _cpu_ms(work: Callable[[], object]) -> float:
    began = process_time()
    msgspec.json.encode(work())
    return (process_time() - began) * 1e3


def _kib_held(rules: str, count: int) -> float:
    table, crowd = _empty_table(rules), _crowd(rules, count)
    tracemalloc.start()
    try:
        table.do("add", combatants=crowd).do("start", order=SIDES)
        return tracemalloc.get_traced_memory()[0] / 1024
    finally:
        tracemalloc.stop()


def _empty_table(rules: str) -> FightDriver:
    return FightDriver(rules, options={"columns": _MAP, "rows": _MAP} if rules == "hex" else None)


def _crowd(rules: str, count: int) -> list[Message]:
    """Packed as closely as the rules allow, which gives each of them the most to choose from."""
    return [_orc(rules, number) | _place(rules, number) for number in range(count)]


def _orc(rules: str, number: int) -> Message:
    return {"name": "Orc", "side": SIDES[number % 2], "hp": 50} | _SHEETS.get(rules, {})


def _place(rules: str, number: int) -> Message:
    if rules == "hex":
        return {"at": label(1 + number // _MAP, 1 + number % _MAP)}
    return {"at": "B2"} if rules == "shove" else {}
