"""Inputs that strain one part of the plugin each, in times of a roll of 100,000 points."""

from collections.abc import Iterator

import numpy as np

from bench import JOBS, Bench, Skipped
from groups.rolls import as_rolls, reference_roll
from jobs.meter import Figures
from tables import print_table

# What is timed, the two functions of jobs/limits.py, the sizes, and the size for --quick.
CASES = [
    ("Small spheres, cut", "solve", "spheres", [10_000], 10),
    ("Points of a Wavelet", "solve", "wavelet", [1_000_000], 1000),
    ("Points of a scanned tube", "solve", "scan", [1_000_000, 10_000_000], 5000),
    ("Points of a mesh", "solve", "sheet", [100_000, 1_000_000], 1200),
    ("Points of a sphere, cut", "solve", "globe", [100_000], 900),
    ("Points of a slab", "solve", "slab", [1_000_000], 12_000),
    ("A frame, points of a roll", "play", "roll", [1_000_000], 2000),
    ("A frame, points of a scanned tube", "play", "scan", [1_000_000], 5000),
    ("A frame, points of a mesh", "play", "sheet", [1_000_000], 1200),
    ("Manifold Map, points at the centre of a sphere", "solve", "centre", [10_000, 100_000], 1000),
    ("Inverse, columns", "solve", "inverse", [2000, 20_000], 50),
    ("Projection, columns", "solve", "wide_projection", [2000, 20_000], 50),
    ("Projection, rows", "solve", "long_projection", [100_000, 1_000_000], 500),
    ("Reading and creating the filter, joined columns", "create", "joined", [60_000], 2000),
    ("Reading and creating the filter, separate columns", "create", "separate", [6000], 200),
]


def tables(bench: Bench) -> Iterator[tuple[str, np.ndarray]]:
    """Each cluster has axes of its own, so that none of the 20 is mere noise."""
    random = np.random.default_rng(0)
    yield "Rows of 20 columns in eight clusters", np.concatenate(
        [random.normal(0, 3, 20) + random.normal(size=(500, 20)) @ random.normal(0, 0.3, (20, 20))
         for _ in range(8)])
    try:
        for name, file in (("Moignard's cells", "moignard"), ("Images of COIL-20", "coil20")):
            values = np.load(bench.data(f"{file}.npz"))["X"]
            yield name, values.reshape(len(values), -1)
    except Skipped as reason:
        print(f"The public tables are skipped: {reason}\n")


def run(bench: Bench) -> Figures:
    rows = [reference_roll(bench) | {"input": "Points of a roll", "size": 100_000}]
    for name, values in tables(bench):
        some = values[::bench.size(1, 10)]
        rows.append(bench.own("embed", samples=bench.save("table", some))
                    | {"input": name, "size": len(some)})
    for name, action, case, sizes, quick in CASES:
        for size in bench.size(sizes, [quick]):
            records = bench.records(["pvpython", "--dr", str(JOBS / "limits.py")], action=action,
                                    case=case, size=size)
            rows.append(records[-1] | {"input": name, "size": size})
    for row in rows:
        row["rolls"] = as_rolls(row.get("seconds"), rows[0])
    print_table({"Input": "input", "Count": "size", "Seconds": "seconds", "Rolls": "rolls",
                 "CPU seconds": "cpu_seconds", "Peak MB": "megabytes"}, rows)
    return {"rows": rows}
