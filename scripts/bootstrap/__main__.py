"""python -m scripts.bootstrap GOAL"""

import argparse
import sys

from scripts.bootstrap.packages import install_npm_packages, install_python_packages
from scripts.bootstrap.programs import CADDY, CHROMIUM, FIREFOX, NGINX, NPM, REDIS, provide
from scripts.bootstrap.workspace import Unavailable, in_ci, say

PROGRAMS_FOR = {
    "run": (REDIS,),
    "bench": (REDIS, CHROMIUM),
    "faults": (REDIS,),
    "check": (NPM,),
    "test": (REDIS, NGINX, CADDY, CHROMIUM, FIREFOX, NPM),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.bootstrap")
    parser.add_argument("goal", choices=PROGRAMS_FOR)
    parser.add_argument("--retry", action="store_true", help="try again for programs that could not be had")
    arguments = parser.parse_args()

    try:
        install_python_packages(f"requirements/{'run' if arguments.goal == 'run' else 'dev'}.txt")
    except Unavailable as reason:
        sys.exit(f"The Python packages could not be installed: {reason}")

    wanted = PROGRAMS_FOR[arguments.goal]
    missing = [program.name for program in wanted if not provide(program, retry=arguments.retry or in_ci())]
    if NPM in wanted and NPM.find():
        try:
            install_npm_packages()
        except Unavailable as reason:
            say(f"{reason}\nThere are no npm packages, so {NPM.without_it}.")
            missing.append("the npm packages")

    if missing and in_ci() and arguments.goal != "run":
        sys.exit(f"Nothing may be skipped under CI=true. Missing: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
