"""The paper's experiments under both solvers, and its comparison with other methods.

    PV_PLUGIN_PATH=build/lib/plugins xvfb-run -a -s '-screen 0 640x480x24 -noreset' \\
        pvpython tests/benchmarks/experiments.py DATA

DATA holds coil20_duck128.npz, umist.npz and yaleb_48x42.npz, each with one image per row of `X`;
the last two name the person in `label`. Prints the figures behind those in docs/method.md.
"""

import argparse
import functools
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
from paraview import simple
from PIL import Image
from scipy import linalg, spatial, stats
from sklearn import decomposition, manifold, neighbors
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests" / "plugin"), str(ROOT / "docs" / "examples")]
import shapes  # noqa: E402
import support  # noqa: E402
from common import photograph_toy  # noqa: E402
from shapes import explained, least_explained  # noqa: E402
from tables import print_markdown  # noqa: E402

SOLVERS = ("Accelerated", "Stepwise")
NEIGHBOR_COUNTS = (4, 6, 8, 12, 16)
UMIST_PEOPLE = (1, 3, 4, 5, 6, 8)  # Their frames are one sweep; those of 2 and 7 are not.
YALE_PEOPLE, YALE_SHAPE = (1, 2, 3, 4), (48, 42)
DUCK_BACKGROUND = 40  # Of 255: the backdrop is darker than this.
LPP_AXES = 20  # Its eigenproblem is singular unless there are fewer features than samples.


class Run:
    """One solve into two dimensions, whatever the estimate."""

    def __init__(self, rows, **properties):
        source = support.source_of(support.make_table(Features=rows))
        flat = simple.ManifoldDeformation(Input=source, OutputDimension=2, **properties)
        with support.messages() as reported:  # `settled` stands for the warning.
            table, history = support.output_of(flat, 1), support.output_of(flat, 2)
        if reported.errors:
            raise SystemExit(reported.errors[0])
        self.settled = bool(support.figure_of(table, "Converged"))
        self.places = support.coordinates_of(table)
        self.dimension = support.figure_of(table, "EstimatedDimension")
        self.strain = support.figure_of(table, "EdgeStrain")
        self.ratios = np.column_stack([support.values_of(history, f"VarianceRatio{axis}")
                                       for axis in range(1, 7)])
        simple.Delete(flat)
        simple.Delete(source)


def in_loop_order(places):
    """The share of rows whose successor is also the next one round the centre."""
    x, y = (places - places.mean(axis=0)).T
    rank = stats.rankdata(np.arctan2(y, x), method="ordinal")
    steps = (np.roll(rank, -1) - rank) % len(rank)
    return max(np.mean(steps == 1), np.mean(steps == len(rank) - 1))


def in_pose_order(places):
    return abs(stats.spearmanr(places[:, 0], np.arange(len(places)))[0])


def lighting_of(faces):
    """The total brightness of each face, and its left half less its right."""
    by_column = faces.reshape(-1, *YALE_SHAPE).sum(axis=1)
    side = np.sign((YALE_SHAPE[1] - 1) / 2 - np.arange(YALE_SHAPE[1]))
    return np.column_stack([by_column.sum(axis=1), by_column @ side])


def sample_surface(name):
    reader = simple.OpenDataFile(str(support.TESTING_DATA / f"{name}.vtp"))
    return support.output_of(reader)


def toy_pictures(poses):
    with tempfile.TemporaryDirectory() as folder:
        return np.array([np.ravel(Image.open(file))
                         for file in photograph_toy(poses, Path(folder))], float)


def people(path, labels):
    data = np.load(path)
    return [data["X"][data["label"] == label].astype(float) for label in labels]


def spread(values, form=".2f"):
    low, high = (format(value, form) for value in (min(values), max(values)))
    return low if low == high else f"{low} to {high}"


def surfaces(solve):
    surface = sample_surface("s_surface")
    truth = np.column_stack([support.values_of(surface.GetPointData(), name)
                             for name in ("Length", "Width")])
    run = solve(support.points_of(surface))
    yield "S surface", "dimension", run.dimension
    yield "", "distance from the true sheet", f"{shapes.misfit(run.places, truth):.3f}"
    for name in "wide", "sharp":
        run = solve(support.points_of(sample_surface(f"gaussian_{name}")))
        yield f"Gaussian, {name}", "dimension", run.dimension
        yield "", "folded triangles, of 198", shapes.folded_triangles(run.places, columns=12)
        yield "", "edge strain", f"{run.strain:.2f}"


def viewpoints(solve, pictures, angles):
    run = solve(pictures)
    yield "Grid of viewpoints", "dimension", run.dimension
    columns = len(set(angles[:, 0]))
    yield "", "folded triangles, of 120", shapes.folded_triangles(run.places, columns)
    yield "", "R² of azimuth; of elevation", "; ".join(
        f"{explained(run.places, angle):.2f}" for angle in angles.T)


def turning_toy(solve, duck):
    run = solve(duck)
    angle = np.linspace(0, 2 * np.pi, len(duck), endpoint=False)
    yield "COIL-20 duck", "dimension", run.dimension
    yield "", "loop order", f"{in_loop_order(run.places):.2f}"
    yield "", "R² of the angle's sine and cosine", spread(
        [explained(run.places, wave(angle)) for wave in (np.sin, np.cos)])
    yield "", "R² of the size", f"{explained(run.places, (duck > DUCK_BACKGROUND).sum(1)):.2f}"
    yield "", "variance ratios that rise; that fall", "; ".join(
        str(np.sum(sign * (run.ratios[-1] - run.ratios[0]) > 0)) for sign in (1, -1))


def faces(solve, lit, turned):
    runs = [solve(rows) for rows in lit]
    yield "Yale B", "dimension", spread([run.dimension for run in runs], "d")
    for factor, name in enumerate(("total brightness", "the left-right difference")):
        yield "", f"R² of {name}", spread([explained(run.places, lighting_of(rows)[:, factor])
                                           for run, rows in zip(runs, lit)])
    runs = [solve(rows) for rows in turned]
    yield "UMIST", "dimension", spread([run.dimension for run in runs], "d")
    yield "", "pose order", spread([in_pose_order(run.places) for run in runs])
    yield "", "spread of PC2 over that of PC1", spread(
        [second_axis(run.places) for run in runs])
    yield "", "where in the sweep PC2 turns", spread([turning_point(run.places) for run in runs])


def second_axis(places):
    return places[:, 1].std() / places[:, 0].std()


def turning_point(places):
    """Where the second axis is furthest from its mean at both ends, from 0 to 1."""
    second = places[:, 1]
    return abs(second - second[[0, -1]].mean()).argmax() / (len(second) - 1)


def lpp(rows, count):
    """He and Niyogi's locality preserving projection, with heat-kernel weights."""
    rows = decomposition.PCA(min(LPP_AXES, len(rows) // 2, rows.shape[1])).fit_transform(rows)
    linked = neighbors.kneighbors_graph(rows, count).toarray() > 0
    squares = spatial.distance.cdist(rows, rows, "sqeuclidean")
    weights = (linked | linked.T) * np.exp(-squares / squares[linked].mean())
    degrees = np.diag(weights.sum(axis=1))
    _, axes = linalg.eigh(rows.T @ (degrees - weights) @ rows, rows.T @ degrees @ rows)
    return rows @ axes[:, :2]


def locally_linear(method, rows, count):
    return manifold.LocallyLinearEmbedding(n_neighbors=count, method=method,
                                           eigen_solver="dense").fit_transform(rows)


def deformation(solver, rows, count):
    return Run(rows, Solver=solver, NumberOfNeighbors=count).places


PEERS = {
    "Isomap": lambda rows, count: manifold.Isomap(n_neighbors=count).fit_transform(rows),
    "LLE": functools.partial(locally_linear, "standard"),
    "LTSA": functools.partial(locally_linear, "ltsa"),
    "t-SNE": lambda rows, count: manifold.TSNE(perplexity=count, init="pca", learning_rate="auto",
                                               random_state=0).fit_transform(rows),
    "LPP": lpp,
}


def compare(title, cases, solvers):
    """Each case is the rows and their score; a cell is the mean over the cases."""
    def cell(method, count):
        return f"{np.mean([score(method(rows, count)) for rows, score in cases]):.2f}"

    methods = {solver: functools.partial(deformation, solver) for solver in solvers} | PEERS
    print_markdown([title, *map(str, NEIGHBOR_COUNTS), "default"], (
        [name, *(cell(method, count) for count in NEIGHBOR_COUNTS),
         cell(method, 0) if name in solvers else ""] for name, method in methods.items()), labels=1)


def uneven_roll():
    """About 600 points, five times as dense at the inner end as at the outer."""
    points, truth = shapes.roll(1000)
    along = (truth[:, 0] - truth[:, 0].min()) / np.ptp(truth[:, 0])
    kept = np.random.default_rng(1).random(len(points)) < 1 - 0.8 * along
    return points[kept], functools.partial(least_explained, truth=truth[kept])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    warnings.simplefilter("ignore")  # Isomap warns whenever it has to join a graph's pieces.
    threadpool_limits(1)  # On inputs this small, the peers' threads only wait for each other.

    duck = np.load(folder / "coil20_duck128.npz")["X"].astype(float)
    lit = people(folder / "yaleb_48x42.npz", YALE_PEOPLE)
    turned = people(folder / "umist.npz", UMIST_PEOPLE)
    angles = np.array([(azimuth, elevation) for elevation in np.linspace(0, 36, 7)
                       for azimuth in np.linspace(20, 80, 11)])
    views = toy_pictures([(*angle, 1) for angle in angles])

    def figures(solver):
        runs = []

        def solve(rows):
            runs.append(Run(rows, Solver=solver))
            return runs[-1]

        return [*surfaces(solve), *viewpoints(solve, views, angles), *turning_toy(solve, duck),
                *faces(solve, lit, turned),
                ("All", f"runs that converged, of {len(runs)}", sum(run.settled for run in runs))]

    print_markdown(["Experiment", "Figure", *SOLVERS],
                   [(*first, second[-1]) for first, second in zip(*map(figures, SOLVERS))],
                   labels=2)
    compare("Duck: loop order", [(duck, in_loop_order)], SOLVERS)
    compare("UMIST: pose order", [(rows, in_pose_order) for rows in turned], SOLVERS)
    isomap = [second_axis(PEERS["Isomap"](rows, NEIGHBOR_COUNTS[0])) for rows in turned]
    print(f"UMIST, Isomap, {NEIGHBOR_COUNTS[0]} neighbours: second axis {spread(isomap)}\n")
    # The paper makes neither of these comparisons, and Stepwise would take minutes on them.
    compare("Yale B: R² of the lighting",
            [(rows, functools.partial(least_explained, truth=lighting_of(rows))) for rows in lit],
            ["Accelerated"])
    compare("Uneven roll: R² of the flat coordinates", [uneven_roll()], ["Accelerated"])


if __name__ == "__main__":
    main()
