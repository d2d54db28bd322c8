"""The local dimension beside TwoNN and maximum likelihood, and the round trip of ensembles."""

from collections.abc import Callable

import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.spatial import cKDTree

import manifolds
from bench import Bench
from jobs.meter import Figures
from tables import print_table

ESTIMATORS = {"LocalDimension": "own", "TwoNN": "two", "Maximum likelihood": "likelihood"}
LINE = np.linspace(0, 1, 400)
SQUARE_X, SQUARE_Y = np.mgrid[0:1:28j, 0:1:28j].reshape(2, -1)
# Each takes three columns of parameters from 0 to 1.
FIELDS: dict[str, Callable[..., np.ndarray]] = {
    "front": lambda place, height, width:
        (0.3 + 0.4 * height) * (1 - np.tanh((LINE - 0.2 - 0.6 * place) / (0.015 + 0.06 * width))),
    "source": lambda x, y, width: np.exp(
        -((SQUARE_X - 0.2 - 0.6 * x)**2 + (SQUARE_Y - 0.2 - 0.6 * y)**2) / (1 + width)**2 / 0.0072),
    "oscillation": lambda pitch, damping, size:
        (0.6 + 0.8 * size) * np.exp(-(1 + 4 * damping) * LINE) * np.cos((20 + 30 * pitch) * LINE),
}


def peer_estimates(samples: np.ndarray) -> Figures:
    """TwoNN (Facco et al., 2017) without the top tenth; Levina and Bickel's with 20 neighbours."""
    logs = np.log(cKDTree(samples).query(samples, 21)[0][:, 1:])
    kept = int(0.9 * len(samples))
    ratios = np.sort(logs[:, 1] - logs[:, 0])[:kept]
    expected = -np.log1p(-np.arange(kept) / len(samples))
    return {"two": float(ratios @ expected / (ratios @ ratios)),
            "likelihood": float(1 / np.mean(logs[:, -1:] - logs[:, :-1]))}


def run(bench: Bench) -> Figures:
    random, count = np.random.default_rng(7), bench.size(2500, 200)
    standard = [entry[1:] for entry in manifolds.standard_set(random, count)]
    cubes = [(axes, manifolds.warped(random, random.uniform(-1.5, 1.5, (count, axes))))
             for axes in (1, 2, 3, 4, 6, 9, 14, 20, 30)]
    rows = []
    for name, clean in (("24 standard manifolds", standard), ("9 warped cubes", cubes)):
        truths = np.array([truth for truth, _ in clean])
        for noise in (0, 0.05):
            sets = [manifolds.with_noise(random, samples, noise) for _, samples in clean]
            paths = [bench.save(f"manifold{index}", values) for index, values in enumerate(sets)]
            own = bench.own("dimensions", samples=paths)
            peers = [peer_estimates(samples) for samples in sets]
            found = {"own": own["values"], **{key: [peer[key] for peer in peers]
                                              for key in peers[0]}}
            row = {key: float(np.mean(abs(values / truths - 1))) for key, values in found.items()}
            covered = abs(own["values"] - truths) <= 2 * np.array(own["uncertainties"])
            rows.append(row | {"set": name, "noise": noise, "covered": int(covered.sum()),
                               "exact": int((own["values"] == truths).sum())})
    print_table({"Data": "set", "Noise": "noise", **ESTIMATORS, "Ours exact": "exact",
                 "Within two uncertainties": "covered"}, rows)
    return {"rows": rows}


def ensemble_row(bench: Bench, name: str, parameters: np.ndarray) -> Figures:
    """The last 100 snapshots are unseen."""
    fields = FIELDS[name](*np.c_[parameters, np.full(len(parameters), 0.5)].T[:3, :, None])
    noisy = np.random.default_rng(8).normal(fields, 0.1 * np.sqrt(np.mean(fields**2)))

    def score(found: np.ndarray) -> Figures:
        return {"error": float(np.linalg.norm(found - fields[-100:])
                               / np.linalg.norm(fields[-100:]))}

    row: Figures = {"field": name, "parameters": parameters.shape[1]}
    for kind, given in (("clean", fields), ("noisy", noisy)):
        rival = RBFInterpolator(parameters[:-100], given[:-100], kernel="cubic")
        own = bench.own("round_trip", score, fitted=bench.save("fitted", given[:-100]),
                        fresh=bench.save("fresh", given[-100:]))
        row |= {f"{kind}_{key}": value for key, value in own.items()}
        row[f"{kind}_rival"] = score(rival(parameters[-100:]))["error"]
    return row


def ensembles(bench: Bench) -> Figures:
    random = np.random.default_rng(7)
    rows = [ensemble_row(bench, name, random.random((bench.size(1100, 200), count)))
            for name in FIELDS for count in (2, 3)]
    print_table({"Field": "field", "Parameters": "parameters", "Dimension": "clean_dimension",
                 "Error": "clean_error", "Radial basis": "clean_rival",
                 "With noise: dimension": "noisy_dimension", "Error from noise": "noisy_error",
                 "Radial basis from noise": "noisy_rival"}, rows)
    return {"rows": rows}
