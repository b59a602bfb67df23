"""A workload's results, and how they are printed."""

from collections.abc import Sequence
from statistics import median

Row = dict[str, float]
"""By the heading of each column."""
Figures = dict[str, Row]
"""By the name of each row."""


def percentile(samples: Sequence[float], percent: int) -> float:
    return sorted(samples)[min(len(samples) * percent // 100, len(samples) - 1)]


def ratios(row: Row, base: Row) -> Row:
    return {column: row[column] / base[column] if base[column] else float("nan") for column in base}


def compared(rows: Figures, name: str = "ratio") -> Figures:
    """Two rows, and the second over the first."""
    base, row = rows.values()
    return rows | {name: ratios(row, base)}


def medians(runs: Sequence[Figures]) -> Figures:
    return {
        name: {column: median(run[name][column] for run in runs) for column in row}
        for name, row in runs[0].items()
    }


def markdown(figures: Figures) -> str:
    columns = list(next(iter(figures.values())))
    lines = [["", *columns], ["---", *["---:"] * len(columns)]]
    lines += [[name, *(_rounded(row[column]) for column in columns)] for name, row in figures.items()]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _rounded(figure: float) -> str:
    return f"{figure:,.{0 if figure >= 100 else 1 if figure >= 10 else 2}f}"
