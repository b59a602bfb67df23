"""A scene of the `limits` workload: the heaviest pictures, and pointing."""

import json

from overbear_domain import limits
from tests.benchmarks.sizes import Sizes
from tests.benchmarks.stalls import Bystander
from tests.benchmarks.utmost import HEXES, OPTIONS, long_name, share_of, visitor
from tests.support.pictures import noise, saved, universal_vtt
from tests.support.serving import HOST_KEY

MAP_SIDE = 4_000
"""As many pixels as are kept. In noise, they come to more bytes than are."""


def pictures(watcher: Bystander, _: str, sizes: Sizes) -> None:
    heaviest = saved(noise(share_of(MAP_SIDE, sizes, 64)), "BMP")
    stripes = [[(x / 2, 0), (x / 2, 99)] for x in range(2, 170, 5)]
    crowd = [{"name": long_name(0), "side": "foes", "hp": 9, "weight": 160}] * share_of(
        limits.COMBATANTS, sizes
    )
    with visitor(watcher) as gm:
        made = watcher.ask(gm, "create", key=HOST_KEY, rules="hex", options=OPTIONS["hex"], combatants=crowd)
        fight, token = made["fight"], made["tokens"]["gm"]
        watcher.ask(gm, "join", fight=fight, token=token)
        watcher.ask(gm, "point", at=HEXES[0], to=HEXES[-1])
        uploaded = json.loads(watcher.http("a picture's upload", gm, f"/f/{fight}/images", token, heaviest))
        watcher.http("a picture's download", gm, f"/{uploaded['url']}", token)
        plan = watcher.http(
            "a picture's upload", gm, f"/f/{fight}/images", token, universal_vtt(86, 99, stripes)
        )
        watcher.ask(gm, "command", command=json.loads(plan)["command"] | {"image": uploaded["image"]})
        watcher.do(gm, "map", board={"columns": 99, "rows": 99, "walls": HEXES[: -len(crowd)]})
        watcher.ask(gm, "fork")
        watcher.download(gm, fight, token, "html")
