"""A module's stat lines, such as `Bandits (3): AC 7; HD 1; hp 6, 5, 3`, wherever they stand in its prose."""

import re
from collections.abc import Iterator

from overbear_server.files.rosters.entries import Cell, cell_text, stat_block
from overbear_server.files.rosters.errors import quoted, too_many_entries
from overbear_server.files.rosters.forms.found import Found
from overbear_server.files.rosters.forms.labels import LONGEST_VALUE, SENTENCE_END, Label, runs_of_labels
from overbear_server.files.rosters.forms.line_values import value_cells
from overbear_server.files.rosters.forms.titles import title_cells
from overbear_server.files.rosters.limits import MAX_ENTRIES, MAX_NOTES
from overbear_server.files.rosters.values.brackets import masked

# A line that starts in lower case, or with a bracket or a sign, was broken from the one above.
_TITLE_START = re.compile(
    rf"{SENTENCE_END.pattern}|[;)\]](?=[,;.]| and )\W*|\n(?! *[a-z(])|\n\s*\n|[:;] (?=[^(])"
)
_RUN_ON_TITLE = re.compile(r"(?<=[\d)]),? (?=(?:\d+ )?[A-Z])")
_VALUE_END = re.compile(
    rf"{SENTENCE_END.pattern}|[)\]]|\n\s*\n"
    r"|(?<![/,;+×–-])(?<!\bor)(?<!\bby)(?<!\band)\n(?! *[a-z(\[/+×–]| *-\d)"
)
# Basic Fantasy prints boxes to tick after each creature's hit points.
_BOXES = re.compile(r"[☐❑□][☐❑□ ]*(?P<more>(?=\n? *\d+ *[☐❑□]))?")
_LONGEST_TITLE = 200


def stat_lines(text: str) -> Found:
    text = _BOXES.sub(lambda boxes: "" if boxes["more"] is None else ",", text).replace(" ,", ",")
    found, runs = Found(), list[list[Label]]()
    for run in runs_of_labels(text):
        if _is_stat_line(text, run):
            runs.append(run)
        elif run[0].is_vital and run[0].reading != "ac" and len(found.notes) < MAX_NOTES:
            words = cell_text(text[max(run[0].start - 30, 0) : run[0].end + 12])
            found.notes.append(f"{quoted(words)} has too few figures to be taken for a combatant.")
        if len(runs) > MAX_ENTRIES:
            raise too_many_entries()
    start, end, line = 0, 0, 1
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        previous, start = start, _title_start(text, end, run[0].start)
        line += text.count("\n", previous, start)
        end = _line_end(text, run[-1].end, following[0].start if following else None)
        title = title_cells(text[start : run[0].start], is_prose=True)
        cells = [*title, *_cells(text, run, end)]
        end += text.startswith((")", "]"), end)
        found.entries.append(stat_block(f"Line {line}", cells, text[start:end]))
    return found


def _is_stat_line(text: str, run: list[Label]) -> bool:
    """Labels that each start a line are a table on its side."""
    is_inline = any(label.start and text[label.start - 1] != "\n" for label in run)
    return len(run) > 1 and is_inline and any(label.is_vital for label in run)


def _title_start(text: str, earliest: int, label_start: int) -> int:
    """The start of the sentence or the line that leads up to a first label."""
    earliest = max(earliest, label_start - _LONGEST_TITLE)
    lead = text[earliest:label_start].rstrip(" \t\n*_:.([–—|-")
    return earliest + max((found.end() for found in _TITLE_START.finditer(lead)), default=0)


def _line_end(text: str, last_value: int, next_label: int | None) -> int:
    """At the bracket that closes it; or else where its last value ends, short of the next one's name."""
    end = _last_value_end(text, last_value, len(text) if next_label is None else next_label)
    if next_label is None or text.startswith((")", "]"), end):
        return end
    title = _title_start(text, last_value, next_label)
    if title == last_value:
        run_on = _RUN_ON_TITLE.search(masked(text[last_value:end]))
        return last_value + run_on.start() if run_on else end
    return _last_value_end(text, last_value, title)


def _last_value_end(text: str, start: int, limit: int) -> int:
    value = masked(text[start : min(limit, start + LONGEST_VALUE)])
    found = _VALUE_END.search(re.sub(r"[(\[]_*[)\]]", lambda pair: f"({'_' * (len(pair[0]) - 1)}", value))
    return start + (found.start() if found else len(value))


def _cells(text: str, run: list[Label], end: int) -> Iterator[Cell]:
    for label, value_end in zip(run, [*(each.start for each in run[1:]), end], strict=True):
        yield from value_cells(label, text[label.end : value_end])
