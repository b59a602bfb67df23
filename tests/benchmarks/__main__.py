"""`python -m tests.benchmarks`: runs the workloads, and prints the medians as Markdown tables."""

import argparse
import platform
import signal
import sys

from tests.benchmarks.extremes import SCENES
from tests.benchmarks.figures import markdown, medians
from tests.benchmarks.rig import CORES
from tests.benchmarks.sizes import Sizes
from tests.benchmarks.workloads import WORKLOADS
from tests.support.programs import find


def main() -> None:
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=WORKLOADS, help="a workload; may be repeated")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to take the medians of")
    parser.add_argument("--seconds", type=float, default=Sizes().seconds, help="how long each load lasts")
    parser.add_argument("--program", default=Sizes().program, help="another install, for loading or playouts")
    parser.add_argument("--scene", action="append", choices=SCENES, help="of limits; may be repeated")
    arguments = parser.parse_args()
    if not (1 <= arguments.runs <= 25 and 0 < arguments.seconds <= 20):
        parser.error("--runs goes from 1 to 25, and --seconds up to 20")
    if not find("redis-server"):
        parser.error("redis-server is missing: install it, or run `make setup`")
    if "loading" in (arguments.only or WORKLOADS) and not find("chromium"):
        parser.error("loading needs Chromium: install it, run `make setup`, or name the others with --only")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are ended too.
    cores = "the server and Redis on one core, the clients on another" if CORES else "nothing pinned"
    print(f"Medians of {arguments.runs}. Python {platform.python_version()}; {cores}.")
    sizes = Sizes(seconds=arguments.seconds, program=arguments.program, scenes=tuple(arguments.scene or ()))
    for name in arguments.only or WORKLOADS:
        workload, runs = WORKLOADS[name], []
        for run in range(1, arguments.runs + 1):
            print(f"{name}: run {run} of {arguments.runs}", file=sys.stderr)
            runs.append(workload.measure(sizes))
        print(f"\n## {name}\n\n{workload.about}\n\n{markdown(medians(runs))}", flush=True)


if __name__ == "__main__":
    main()
