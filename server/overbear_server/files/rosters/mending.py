"""An entry's figures as the GM would type them, and the entry as he has corrected it."""

from collections.abc import Mapping

from msgspec.structs import replace

from overbear_server.files.rosters.entries import Cell, Entry, cell_text
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.understanding import Understood, understand
from overbear_server.files.rosters.writing import as_text

_LABELS = {"count": "How many", "hit_dice": "Hit dice"}


def figures_as_text(understood: Understood, rules: str | None) -> dict[str, str]:
    """One that could not be read keeps the text that was given."""
    figures = {"count": 1} | understood.figures
    texts = {
        name: as_text(name, figures[name]) for name in ("count", *sheet_fields(rules)) if name in figures
    }
    if (full := texts.pop("max_hp", None)) and full != texts["hp"]:
        texts["hp"] += f"/{full}"
    return texts | {problem.figure: problem.given for problem in understood.problems if problem.figure}


def mended(entry: Entry, mends: Mapping[str, str], rules: str | None, side: str | None) -> Understood:
    """`mends` holds his text for each figure that he changed."""
    labels = _LABELS | {name: field.label for name, field in sheet_fields(rules).items()}
    typed = {
        name: Cell(labels[name], cell_text(text), name, "descending" if name == "ac" else "")
        for name, text in mends.items()
        if name in labels
    }
    # One cell may give several figures, so it gives way only where it cannot be read.
    if typed and (faulty := {problem.figure for problem in understand(entry, rules, side).problems}):
        replaced = faulty & typed.keys()
        cells = [cell for cell in entry.cells if not {cell.field, cell.reading} & replaced]
        entry = replace(entry, cells=cells + [typed.pop(name) for name in replaced & {"hit_dice", "damage"}])
    typed.pop("hit_dice", None)
    return understand(entry, rules, side, list(typed.values()))
