"""A roll with stray points or noise. Each peer gets its best neighbour count for each case."""

import numpy as np

from bench import Bench
from groups.rolls import COUNTS, ERRORS, TURNS, roll, shape_errors, sweep
from jobs.meter import Figures
from tables import OURS, print_table


def strays(count: int) -> np.ndarray:
    """Points halfway between two layers, which lie 2 pi apart."""
    inner = roll(int(10 * TURNS * count), seed=1)[0]
    radius = np.hypot(inner[:, 0], inner[:, 2])
    has_layer_outside = radius < radius.max() - 2 * np.pi
    inner[:, ::2] *= (1 + np.pi / radius)[:, None]
    return inner[has_layer_outside][:count]


def run(bench: Bench) -> Figures:
    points, truth = roll(bench.size(2000, 300))
    score = shape_errors(truth)
    cases = {"10 strays": np.r_[points, strays(10)],
             "noise of 0.6": np.random.default_rng(1).normal(points, 0.6)}
    rows = []
    for index, (case, values) in enumerate(cases.items()):
        samples = bench.save(f"robust{index}", values)
        runs = [bench.own("embed", score, samples=samples, OutputDimension=2) | {"method": OURS}]
        runs += [sweep(bench, method, samples, score)[1] for method in COUNTS]
        rows += [figures | {"case": f"{len(points):,} points, {case}"} for figures in runs]
    print_table({"Roll": "case", "Method": "method", "Neighbours": "count", "Seconds": "seconds",
                 **ERRORS}, rows)
    return {"rows": rows}
