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


def print_markdown(header: Sequence[str], rows: Iterable[Sequence[object]], labels: int) -> None:
    """Prints each row as it comes. The columns after the first `labels` are aligned right."""
    print("|", " | ".join(header), "|\n" + "|---" * labels + "|--:" * (len(header) - labels) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print(flush=True)


def print_table(columns: dict[str, str], rows: Iterable[Figures]) -> None:
    """`columns` maps a heading to a key of the rows. Notes get a last column."""
    rows = list(rows)
    if any("note" in row for row in rows):
        columns = {**columns, "Note": "note"}
    cells = ([text_of(row.get(key)) for key in columns.values()] for row in rows)
    print_markdown(list(columns), cells, labels=len(columns))


def time_ratio(first: Figures, second: Figures) -> float | None:
    if "seconds" in first and "seconds" in second:
        return first["seconds"] / second["seconds"]
    return None
