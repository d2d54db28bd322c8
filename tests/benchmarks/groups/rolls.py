"""What the groups on Swiss rolls share: the shape, its score, and the peers' neighbour counts."""

import math

import numpy as np

import shapes
from bench import Bench, Score
from jobs.meter import Figures

TURNS = 1.5
# Each peer's default comes first. For openTSNE this is the perplexity.
COUNTS = {"UMAP": (15, 8, 30), "openTSNE": (30, 60), "Isomap": (5, 6, 8, 10, 12, 16),
          "LTSA": (5, 6, 8, 10, 12, 16)}
ERRORS = {"Shape error": "error", "After scaling": "scaled_error",
          "After an affine fit": "affine_error"}


def roll(count: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    return shapes.roll(count, seed, TURNS)


def reference_roll(bench: Bench) -> Figures:
    """The cost of a roll of 100,000 points, by which other times compare between machines."""
    return bench.own("embed", samples=bench.save("reference", roll(100_000)[0]))


def as_rolls(seconds: float | None, reference: Figures) -> float | None:
    return seconds / reference["seconds"] if seconds else None


def shape_errors(truth: np.ndarray) -> Score:
    """The misfit after the best rigid motion, with a uniform scale too, and after an affine map."""
    truth = truth - truth.mean(axis=0)

    def score(found: np.ndarray) -> Figures:
        found = found[:len(truth)] - found[:len(truth)].mean(axis=0)
        scale = np.linalg.norm(found.T @ truth, "nuc") / (found ** 2).sum()
        affine = found @ np.linalg.lstsq(found, truth, rcond=None)[0]
        return {key: float(shapes.misfit(fitted, truth))
                for key, fitted in zip(ERRORS.values(), (found, scale * found, affine))}

    return score


def peer_run(bench: Bench, method: str, count: int, samples: str, score: Score) -> Figures:
    figures = bench.peer("embed", score, method=method, samples=samples, count=count)
    return figures | {"method": method, "count": count}


def error_of(run: Figures) -> float:
    """The error by which a peer's settings are ranked. LTSA does not claim to keep proportions."""
    return run.get("affine_error" if run["method"] == "LTSA" else "scaled_error", math.inf)


def sweep(bench: Bench, method: str, samples: str, score: Score) -> tuple[Figures, Figures]:
    """The runs at the default count and at the best."""
    counts = COUNTS[method]
    runs = [peer_run(bench, method, count, samples, score)
            for count in bench.size(counts, counts[:2])]
    return runs[0], min(runs, key=error_of)
