"""Nearest-neighbour recognition of held-out images, for the projections and their peers.

    PV_PLUGIN_PATH=build/lib/plugins pvpython tests/benchmarks/recognition.py DATA PEERS

DATA holds coil20.npz, orl.npz and mnist5k.npz, each with the rows `X` and their `label`. PEERS is
an environment with scikit-learn and umap-learn. Prints the Markdown table of docs/projection.md.
"""

import argparse
import collections
import json
import os
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np

DATA_SETS = {"COIL-20": "coil20.npz", "ORL": "orl.npz", "MNIST": "mnist5k.npz"}
DIMENSIONS = (2, 10)
OWN_METHODS = {"Default": {}, "MSNP": {"Method": "MSNP"}, "KMSNP1": {"Method": "KMSNP1"},
               "KMSNP2, Gaussian": {"Kernel": "Gaussian"}}


def squared_distances(first, second):
    return (first ** 2).sum(axis=1)[:, None] + (second ** 2).sum(axis=1) - 2 * first @ second.T


def own_maps(fitted, labels, fresh, dimension):
    """Yields a method's name, its setting, and the places of the fitted and the fresh rows."""
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "plugin"))
    from paraview import simple

    from support import output_of, source_of
    from vtk_data import coordinates_of, make_table

    sources = source_of(make_table(Pixels=fitted)), source_of(make_table(Pixels=fresh))
    labelled = source_of(make_table(Pixels=fitted, Label=labels))
    for name, properties in OWN_METHODS.items():
        for suffix, inputs in (("", dict(Input=sources[0])),
                               (", labels", dict(Input=labelled, Labels="Label"))):
            model = simple.StochasticNeighborProjection(OutputDimension=dimension, **properties,
                                                        **inputs)
            mapped = simple.ManifoldMap(Input=sources[1], Model=simple.OutputPort(model, 1))
            yield (name + suffix, 0, coordinates_of(output_of(model, 1)),
                   coordinates_of(output_of(mapped)))
            simple.Delete(mapped)
            simple.Delete(model)
    for source in (*sources, labelled):
        simple.Delete(source)


def peer_maps(fitted, labels, fresh, dimension):
    from sklearn.decomposition import PCA, KernelPCA
    from umap import UMAP

    warnings.simplefilter("ignore")
    median = np.median(squared_distances(fitted, fitted))
    peers = [("PCA", 0, PCA(dimension, random_state=0), None)]
    peers += [("Kernel PCA", width, KernelPCA(dimension, kernel="rbf", random_state=0,
                                              gamma=0.5 / (width ** 2 * median)), None)
              for width in (0.5, 1, 2)]
    peers += [(name, count, UMAP(count, dimension, random_state=0), given)
              for name, given in (("UMAP", None), ("UMAP, labels", labels)) for count in (5, 15)]
    for name, setting, peer, given in peers:
        yield name, setting, peer.fit_transform(fitted, given), peer.transform(fresh)


def measure(maps, folder, splits):
    """Fits on half of each class, and yields the percentage of the rest that is recognised."""
    for seed in range(splits):
        for title, file in DATA_SETS.items():
            data = np.load(folder / file)
            rows, labels = data["X"].astype(float), data["label"].astype(int)
            random, is_fitted = np.random.default_rng(seed), np.zeros(len(labels), bool)
            for label in np.unique(labels):
                members = random.permutation(np.flatnonzero(labels == label))
                is_fitted[members[:len(members) // 2]] = True
            for dimension in DIMENSIONS:
                for name, setting, fitted, fresh in maps(rows[is_fitted], labels[is_fitted],
                                                         rows[~is_fitted], dimension):
                    # UMAP gives NaN for a sample that it cannot place, which counts as wrong.
                    gaps = squared_distances(fresh.astype(float), fitted.astype(float))
                    nearest = np.nan_to_num(gaps, nan=np.inf).argmin(axis=1)
                    right = labels[is_fitted][nearest] == labels[~is_fitted]
                    yield name, setting, f"{title}, {dimension}", 100 * float(right.mean())


def print_rates(results):
    """Each cell is the mean over the splits, for the setting at which that is highest."""
    from tables import print_markdown  # Not on the path of the peers' isolated Python.

    rates = collections.defaultdict(lambda: collections.defaultdict(list))
    for name, setting, column, rate in results:
        rates[name, column][setting].append(rate)
    names, columns = (list(dict.fromkeys(key[part] for key in rates)) for part in (0, 1))
    print_markdown(["Method", *columns], (
        [name, *(f"{max(map(np.mean, rates[name, column].values())):.1f}" for column in columns)]
        for name in sorted(names, key=lambda name: "labels" in name)), labels=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("peers", type=Path)
    parser.add_argument("--splits", type=int, default=3)
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.as_peer:
        for result in measure(peer_maps, arguments.data, arguments.splits):
            print(json.dumps(result), flush=True)
        return
    own = list(measure(own_maps, arguments.data, arguments.splits))
    lines = subprocess.run(
        [arguments.peers / "bin" / "python", "-I", __file__, *sys.argv[1:], "--as-peer"],
        env={name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"},
        check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    print_rates(own + [json.loads(line) for line in lines])


if __name__ == "__main__":
    main()
