"""What the scenes of the `limits` workload share: the longest names, the most dice, the largest boards."""

from collections.abc import Iterator
from contextlib import contextmanager

from overbear_domain import limits
from overbear_domain.rulesets.hex.map import label
from tests.benchmarks.sizes import Sizes
from tests.benchmarks.sockets import Client
from tests.benchmarks.stalls import Bystander

SIDES = ("party", "foes")
TEXT = "🎲" * limits.TEXT_LENGTH
VAST_DICE = f"{limits.DICE_IN_A_ROLL}d{limits.DIE_SIDES}"
CHARTED_DICE = f"{limits.DICE_IN_A_ROLL}d{limits.SUMS_CHARTED // limits.DICE_IN_A_ROLL + 1}"
HEXES = [label(column, row) for column in range(1, 100) for row in range(1, 100)]
OPTIONS = {
    "hex": {"columns": 99, "rows": 99, "action_points": 20, "critical": 10, "retry_first_miss": True},
    "shove": {"lanes": 26, "ranks": 99, "die": 20, "success": 12, "helpers": 10, "shield_wall": 10},
}


def long_name(number: int) -> str:
    return f"{number:03}".rjust(limits.NAME_LENGTH, "🎲")


def long_id(number: int) -> str:
    return f"{number:03}".rjust(limits.ID_LENGTH, "c")


def share_of(limit: int, sizes: Sizes, least: int = 1) -> int:
    return max(least, int(limit * sizes.share))


@contextmanager
def visitor(watcher: Bystander) -> Iterator[Client]:
    client = watcher.rig.connect()
    client.expects_refusals = True
    with client.socket:
        yield client


def play_every_move(watcher: Bystander, gm: Client, actor: str, is_decision: bool = False) -> None:
    """The first of each verb, with every helper and whatever decision follows it. Each is then undone."""
    moves = [move for move in watcher.ask(gm, "moves", actor=actor)["moves"] if not move.get("refused")]
    for move in {move["command"]["do"]: move for move in reversed(moves)}.values():
        command = move["command"] | ({"with": move["allies"]} if "allies" in move else {})
        if watcher.ask(gm, "odds", command=command, may_refuse=True)["type"] == "refused":
            watcher.ask(gm, "odds", command=(command := move["command"]))
        if "impact" in command or command["do"] == "shove":
            watcher.ask(gm, "command", command=command)
            watcher.do(gm, "undo")
            command |= {"impact": 1_000}
        watcher.ask(gm, "command", command=command)
        if not is_decision and (pending := watcher.ask(gm, "view")["view"]["pending"]):
            play_every_move(watcher, gm, pending["actor"] if isinstance(pending, dict) else pending, True)
        watcher.do(gm, "undo")
