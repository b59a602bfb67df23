"""A scene of the `limits` workload: archers and casters on a painted map."""

from overbear_domain import limits
from tests.benchmarks.sizes import Sizes
from tests.benchmarks.stalls import Bystander
from tests.benchmarks.utmost import (
    CHARTED_DICE,
    HEXES,
    OPTIONS,
    SIDES,
    TEXT,
    VAST_DICE,
    long_id,
    long_name,
    play_every_move,
    share_of,
    visitor,
)
from tests.support.serving import HOST_KEY
from tests.support.whole_fight import BOW


def painted(watcher: Bystander, _: str, sizes: Sizes) -> None:
    """A full map of terrain, and a crowd with nearly as many weapons and powers as a fight holds."""
    count = share_of(limits.COMBATANTS, sizes, 8)
    effect = {"name": long_name(0), "hit": 1, "turns": 9}
    bow = {"damage": "10d8", "range": [limits.RANGE] * 3, "on_hit": {"effect": effect, "save": "death"}}
    burst = {"range": limits.RANGE, "radius": limits.RADIUS, "damage": CHARTED_DICE, "save": "spell"}
    weapons = [bow | {"name": long_name(n)} for n in range(limits.WEAPONS)]
    powers = [burst | {"name": long_name(n), "half": True, "effect": effect} for n in range(limits.POWERS)]
    plain = {"hp": 9_000, "weight": 160, "morale": 11}
    leader = plain | {"id": long_id(0), "name": long_name(0), "side": SIDES[0], "at": "5050", "stride": 8}
    leader |= {"weapons": weapons, "powers": powers, "note": "🎲" * limits.NOTE_LENGTH}
    foe = plain | {"id": long_id(1), "name": long_name(1), "side": SIDES[1], "at": "5051"}
    archer = plain | {"weapons": [BOW | {"name": f"bow {n}", "range": [limits.RANGE] * 3} for n in range(3)]}
    archers = [
        archer | {"id": long_id(n), "name": long_name(n), "side": SIDES[n % 2]} for n in range(2, count)
    ]
    ground = [hex for hex in HEXES if hex not in ("5050", "5051")]
    with visitor(watcher) as gm:
        options = OPTIONS["hex"] | {"preset": "authentic"}
        made = watcher.ask(gm, "create", key=HOST_KEY, rules="hex", options=options)
        watcher.ask(gm, "join", fight=made["fight"], token=made["tokens"]["gm"])
        watcher.do(gm, "terrain", hexes=HEXES, kind="rough")
        watcher.do(gm, "terrain", hexes=[*ground[::23], "5049"], kind="door")
        watcher.do(gm, "terrain", hexes=[*ground[1::23], "5052"], kind="drop", depth=limits.DEPTH)
        watcher.do(gm, "add", combatants=[leader])
        watcher.ask(
            gm,
            "command",
            command={"do": "copy", "actor": long_id(0), "count": limits.COMBATANTS - 1},
            may_refuse=True,
        )
        watcher.do(gm, "add", combatants=[foe, *archers])
        watcher.do(gm, "start", order=SIDES)
        play_every_move(watcher, gm, long_id(0))
        everyone = [long_id(n) for n in range(count)]
        for verb in ("save", "morale"):
            watcher.do(gm, verb, actors=everyone)
        watcher.do(gm, "improvise", actor=long_id(0), text=TEXT, dice=VAST_DICE)
        standing = [each["at"] for each in gm.ask("view")["view"]["combatants"].values()]
        watcher.do(gm, "terrain", hexes=standing, kind="fire", damage="10d6")
        watcher.do(gm, "end_turn")
