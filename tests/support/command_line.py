"""Running the installed `overbear` command."""

import subprocess

from tests.support.serving import OVERBEAR, clean_environment


def overbear(*arguments: object, typed: str = "", **variables: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [OVERBEAR, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=clean_environment() | {"COLUMNS": "100", "PYTHONUTF8": "1"} | variables,
    )
