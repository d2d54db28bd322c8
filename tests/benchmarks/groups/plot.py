"""Draws time against size, from the saved figures of the roll."""

import json
from pathlib import Path

from matplotlib.figure import Figure

from bench import Bench, Skipped
from tables import OURS

IMAGES = Path(__file__).resolve().parents[3] / "docs/images"


def run(bench: Bench) -> None:
    saved = bench.options.results / "roll.json"
    if not saved.exists():
        raise Skipped("needs the results of the roll group")
    # A method's time is that of its faster setting.
    lines: dict[str, dict[int, float]] = {}
    for row in json.loads(saved.read_text())["rows"]:
        if "seconds" in row:
            line = lines.setdefault(row["method"], {})
            line[row["size"]] = min(row["seconds"], line.get(row["size"], row["seconds"]))
    figure = Figure(figsize=(7, 4.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    for (method, line), marker in zip(lines.items(), "os^DvP"):
        axes.loglog(list(line), list(line.values()), marker=marker, label=method,
                    linewidth=2.5 if method == OURS else 1.2)
    axes.set(xlabel="Points on a Swiss roll", ylabel="Seconds")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    figure.legend(loc="upper center", ncol=3, frameon=False)
    figure.get_layout_engine().set(rect=(0, 0, 1, 0.88))
    path = bench.size(IMAGES, bench.options.results) / "time_against_size.png"
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path)
    print(f"Wrote {path}\n")
