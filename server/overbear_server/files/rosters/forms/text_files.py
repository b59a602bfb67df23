"""Tables kept as text: separated values, aligned columns and Markdown."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.forms.grid import Grid, tidy_rows
from overbear_server.files.rosters.forms.layout import Layout, best_heading, find_layout

Splitter = Callable[[Sequence[str]], Iterable[Sequence[str]]]

_TRIAL_LINES = 200
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_MARKDOWN_RULE = re.compile(r"[\s|:+=-]*")
_MARKDOWN_EMPHASIS = re.compile(r"(\*\*|__|[*_`])(?P<text>.+)\1")


def markdown_cells(line: str) -> list[str]:
    if _MARKDOWN_RULE.fullmatch(line):
        return []
    cells = (cell.strip() for cell in _UNESCAPED_BAR.split(line.strip().removeprefix("|")))
    bare = (emphasis["text"] if (emphasis := _MARKDOWN_EMPHASIS.fullmatch(cell)) else cell for cell in cells)
    return [cell.replace("\\|", "|") for cell in bare]


def _separated(mark: str, lines: Iterable[str]) -> Iterator[list[str]]:
    return csv.reader((f"{line}\n" for line in lines), delimiter=mark, skipinitialspace=True)


def _barred(lines: Sequence[str]) -> Iterator[list[str]]:
    """Markdown, or else a CSV file parted by bars, in which a line that starts with one has an empty cell."""
    first, second, *_ = [*islice((line for line in lines if "|" in line), 2), "", ""]
    is_markdown = first.lstrip().startswith("|") or ("-" in second and _MARKDOWN_RULE.fullmatch(second))
    return map(markdown_cells, lines) if is_markdown else _separated("|", lines)


def _aligned(lines: Iterable[str]) -> Iterator[list[str]]:
    """A deep indent is an empty cell, such as the corner over a manual's labels."""
    return ([""] * line.startswith(" " * 8) + re.split(r"\s{2,}", line.strip()) for line in lines)


def _spaced(lines: Iterable[str]) -> Iterator[list[str]]:
    return _separated(" ", lines)


SPLITTERS: list[Splitter] = [*(partial(_separated, mark) for mark in "\t;,"), _barred, _aligned]
"""The usual ways to split lines into cells, but for single spaces."""


def text_layout(lines: Sequence[str]) -> Layout | None:
    """The first lines are split in each usual way. The right one is that in which the headings make sense."""
    trials: list[tuple[Grid, Splitter]] = []
    too_wide = None
    for split in [*SPLITTERS, _spaced]:
        # Split in the wrong way, a column of long notes can look like too many cells.
        try:
            rows = (row for row in split(lines) if any(row))
            trials.append((Grid(tidy_rows(islice(rows, _TRIAL_LINES))), split))
        except RosterError as error:
            too_wide = too_wide or (error if split in SPLITTERS else None)
        except csv.Error:
            continue
    best = best_heading(grid for grid, _ in trials)
    if best is None and too_wide:
        raise too_wide
    splitter = next((split for grid, split in trials if best and best[0] in (grid, grid.turned())), None)
    try:
        return find_layout([Grid(tidy_rows(splitter(lines)))]) if splitter else None
    except csv.Error:
        raise RosterError("A cell of this table is too long. Is a closing quote missing?") from None
