"""Markdown tables of figures."""

from collections.abc import Iterable, Sequence

from jobs.meter import Figures

OURS = "ManifoldDeformation"
COST = {"Seconds": "seconds", "First run": "first_seconds", "Peak MB": "megabytes"}


def text_of(value: object) -> str:
    if isinstance(value, int) or isinstance(value, float) and value >= 100:
        return f"{value:,.0f}"
    if isinstance(value, float):
        return f"{value:.3g}"
    return "" if value is None else str(value)


def print_table(columns: dict[str, str], rows: Iterable[Figures]) -> None:
    """`columns` maps a heading to a key of the rows. Notes get a last column."""
    rows = list(rows)
    if any("note" in row for row in rows):
        columns = {**columns, "Note": "note"}
    lines: list[Sequence[object]] = [list(columns), ["---"] * len(columns)]
    lines += [[row.get(key) for key in columns.values()] for row in rows]
    print(*(f"| {' | '.join(map(text_of, line))} |" for line in lines), "", sep="\n", flush=True)


def time_ratio(first: Figures, second: Figures) -> float | None:
    if "seconds" in first and "seconds" in second:
        return first["seconds"] / second["seconds"]
    return None
