"""Many columns: labelled data beside UMAP and openTSNE, and snapshots beside one Gram product."""

import gzip
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.datasets import load_digits
from sklearn.metrics import silhouette_score
from sklearn.neighbors import NearestNeighbors

from bench import Bench, Score
from groups.rolls import COUNTS, peer_run
from jobs.meter import Figures
from tables import COST, OURS, print_table, time_ratio

FASHION = Path("/usr/share/datasets/fashion-mnist")
QUERIES = 500  # The first rows, which are in no order.
KEPT = 10  # The neighbours that a map should keep.
PROJECTION = "StochasticNeighborProjection"
LABELLED = ("mnist5k", "coil20", "phate_tree", "moignard", "orl", "umist")
SCORES = {f"Share of {KEPT} neighbours kept in 2D": "kept",
          "Neighbours in 2D of the same class": "same_class", "Silhouette": "silhouette",
          "Rank correlation of distances": "arrangement"}


def read_idx(name: str, header_bytes: int) -> np.ndarray:
    return np.frombuffer(gzip.decompress((FASHION / name).read_bytes()), np.uint8,
                         offset=header_bytes)


def ranked_neighbors(values: np.ndarray) -> np.ndarray:
    """For each query, the other rows from the nearest on, by brute force."""
    values = values - values.mean(axis=0, dtype=float)
    distances = (values ** 2).sum(axis=1) - 2 * values[:QUERIES] @ values.T
    np.fill_diagonal(distances, np.inf)
    most = 256  # The limit of NumberOfNeighbors.
    near = distances.argpartition(most, axis=1)[:, :most]
    return np.take_along_axis(near, np.take_along_axis(distances, near, 1).argsort(axis=1), 1)


def recall(edges: np.ndarray, nearest: np.ndarray) -> float:
    """The share of the true neighbours that an edge joins to their query, dropped ones included."""
    arcs = np.r_[edges, edges[:, ::-1]]
    arcs = arcs[arcs[:, 0] < QUERIES]
    return float(np.mean([np.isin(row, arcs[arcs[:, 0] == query, 1])
                          for query, row in enumerate(nearest)]))


def map_scores(values: np.ndarray, labels: np.ndarray) -> Score:
    """Neighbours and classes around about 2,000 rows, and the distances of 20,000 random pairs."""
    queries = np.arange(0, len(values), max(1, len(values) // 2000))
    first, second = np.random.default_rng(0).integers(len(values), size=(2, 20_000))

    def measure(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        near = NearestNeighbors().fit(points).kneighbors(points[queries], KEPT + 1)[1]
        return near[:, 1:], np.linalg.norm(points[first] - points[second], axis=1)

    nearest, distances = measure(values)

    def score(found: np.ndarray) -> Figures:
        near, gaps = measure(found)
        return {"kept": float((near[:, :, None] == nearest[:, None]).any(axis=2).mean()),
                "same_class": float((labels[near] == labels[queries, None]).mean()),
                "silhouette": float(silhouette_score(found[queries], labels[queries])),
                "arrangement": float(spearmanr(distances, gaps)[0])}

    return score


def cluster_maps(bench: Bench, samples: str, score: Score) -> list[Figures]:
    """The projection, UMAP and openTSNE, each with its defaults."""
    ours = bench.own("embed", score, samples=samples, method=PROJECTION) | {"method": PROJECTION}
    return [ours, *(peer_run(bench, peer, COUNTS[peer][0], samples, score)
                    for peer in ("UMAP", "openTSNE"))]


def classes(bench: Bench) -> list[Figures]:
    sets = {"digits": load_digits(return_X_y=True)}
    for name in bench.size(LABELLED, ()) if bench.options.data else ():
        data = np.load(bench.data(f"{name}.npz"))
        sets[name] = data["X"].astype(np.float32), data["label"]
    rows = [row | {"data": name} for name, (values, labels) in sets.items()
            for row in cluster_maps(bench, bench.save(name, values), map_scores(values, labels))]
    print_table({"Data": "data", "Method": "method", **COST, **SCORES}, rows)
    return rows


def fashion(bench: Bench) -> list[Figures]:
    size = bench.size(60_000, 600)
    images = read_idx("train-images-idx3-ubyte.gz", 16).reshape(-1, 784)[:size].astype(np.float32)
    labels = read_idx("train-labels-idx1-ubyte.gz", 8)[:size]
    samples, nearest = bench.save("fashion", images), ranked_neighbors(images)
    score = map_scores(images, labels)
    edges = str(bench.scratch / "edges.npy")
    ours = bench.own("embed", score, samples=samples, edges=edges, OutputDimension=2)
    if "note" not in ours:
        ours["recall"] = recall(np.load(edges), nearest[:, :ours["count"]])
    projected, umap, tsne = cluster_maps(bench, samples, score)
    pca = bench.peer("embed", score, method="PCA", samples=samples) | {"method": "PCA"}
    rows = [row | {"ratio": time_ratio(umap, row)}
            for row in (ours | {"method": OURS}, projected, umap, tsne, pca)]
    print_table({f"Fashion-MNIST, {size:,} x 784": "method", "Neighbours": "count", **COST,
                 "Processor seconds": "cpu_seconds", "UMAP's time over this": "ratio",
                 "Search recall": "recall", **SCORES}, rows)
    return rows


def limit_cycle(snapshots: int, values: int) -> np.ndarray:
    """One period of a smooth travelling wave."""
    phase = np.linspace(0, 2 * np.pi, snapshots, endpoint=False, dtype=np.float32)
    wave = phase[:, None] - np.linspace(0, 40, values, dtype=np.float32)
    return np.exp(np.sin(wave, out=wave), out=wave)


def roundness(found: np.ndarray) -> Figures:
    """Even steps round the cycle should give a circle."""
    radii = np.linalg.norm(found - found.mean(axis=0), axis=1)
    return {"dimension": found.shape[1], "spread": float(radii.std() / radii.mean())}


def snapshots(bench: Bench) -> list[Figures]:
    cycle = limit_cycle(200, bench.size(1_000_000, 2000))
    rows = []
    for kind in ("float32", "float64"):
        samples = bench.save(f"cycle_{kind}", cycle.astype(kind, copy=False))
        ours = bench.own("embed", roundness, samples=samples)
        gram = bench.peer("gram", samples=samples)
        Path(samples).unlink()
        rows.append(ours | {"kind": kind, "gram_seconds": gram.get("seconds"),
                            "ratio": time_ratio(ours, gram)})
    print_table({f"Snapshots, {len(cycle)} x {cycle.shape[1]:,}": "kind", **COST,
                 "Gram product, seconds": "gram_seconds", "Times the product": "ratio",
                 "Dimension": "dimension", "Spread of the loop's radius": "spread"}, rows)
    return rows


def run(bench: Bench) -> Figures:
    return {"fashion": fashion(bench), "classes": classes(bench), "snapshots": snapshots(bench)}
