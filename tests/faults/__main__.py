"""`python -m tests.faults`: every fault, many times over, and a table of what came of it."""

import os
import sys
from pathlib import Path

import pytest

from tests.faults.counts import FULL_RUN, Counts


class Figures:
    def __init__(self) -> None:
        self.rows: dict[str, tuple[int, ...]] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call":
            self.rows.update(value for name, value in report.user_properties if name == "counts")

    def pytest_unconfigure(self) -> None:
        print("\n| fault | times | kills | acknowledged | lost | doubled | viewers who disagreed |")
        print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
        for fault, counts in [
            *self.rows.items(),
            ("all", Counts(*map(sum, zip(*self.rows.values(), strict=True)))),
        ]:
            print(f"| {fault} | {' | '.join(f'{figure:,}' for figure in counts)} |")


if __name__ == "__main__":
    os.environ[FULL_RUN] = "1"
    sys.exit(pytest.main([str(Path(__file__).parent), "--timeout=1800", *sys.argv[1:]], plugins=[Figures()]))
