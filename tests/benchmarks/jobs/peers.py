"""Measures the peers, in their own environment: a JSON request per line in, a reply per line out.

Each run is a forked process. So UMAP is compiled once, here, and that time is never counted.
"""

import functools
import json
import multiprocessing
import os
import sys
import warnings
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
import openTSNE
from sklearn import decomposition, manifold
from threadpoolctl import threadpool_limits

from jobs.meter import Figures, measured, repeated

CORES = len(os.sched_getaffinity(0))
SLIM_ITERATIONS = 20
SHORT_SECONDS = 0.5  # A run below this is repeated.

# A job loads its input, and returns the work to time.
Work = Callable[[], np.ndarray]


@functools.cache
def compiled_umap() -> Any:
    os.environ["NUMBA_THREADING_LAYER"] = "forksafe"
    from umap import UMAP

    # UMAP runs other code from 4,096 samples on. OpenMP's threads would not survive a fork.
    with threadpool_limits(1, "openmp"):
        for count in (200, 4200):
            UMAP(n_epochs=11).fit(np.random.default_rng(0).random((count, 3)))
    return UMAP


def embed(method: str, samples: str, count: int = 0) -> Work:
    """`count` is the number of neighbours, or openTSNE's perplexity."""
    values = np.load(samples)
    if method == "openTSNE":
        return lambda: np.asarray(openTSNE.TSNE(perplexity=count, n_jobs=CORES).fit(values))
    makers = {
        # A seed would hold UMAP to one thread.
        "UMAP": lambda: compiled_umap()(n_neighbors=count),
        "Isomap": lambda: manifold.Isomap(n_neighbors=count, n_jobs=CORES),
        "LTSA": lambda: manifold.LocallyLinearEmbedding(n_neighbors=count, method="ltsa",
                                                        n_jobs=CORES, random_state=0),
        "PCA": lambda: decomposition.PCA(2, random_state=0)}
    return lambda: makers[method]().fit_transform(values)


def gram(samples: str) -> Work:
    values = np.load(samples)
    return lambda: values @ values.T


def slim(samples: str, triangles: str) -> Work:
    import igl  # The other peers run without it.

    points, faces = np.load(samples), np.load(triangles)

    def work() -> np.ndarray:
        border = igl.boundary_loop(faces)
        start = igl.harmonic(points, faces, border, igl.map_vertices_to_circle(points, border), 1)
        data = igl.slim_precompute(
            np.asfortranarray(points), np.asfortranarray(faces, np.int32), np.asfortranarray(start),
            igl.MappingEnergyType.SYMMETRIC_DIRICHLET, np.zeros(0, np.int32),
            np.zeros((0, 2), order="F"), 0)
        return igl.slim_solve(data, SLIM_ITERATIONS)

    return work


def measure(job: str, arguments: dict[str, Any], result: str, replies: Connection) -> None:
    def run() -> Figures:
        with measured() as figures:
            found = work()
        np.save(result, found)
        return figures

    try:
        work = globals()[job](**arguments)
        first = run()
        if first["seconds"] < SHORT_SECONDS:
            first.update(first_seconds=first["seconds"], seconds=repeated(run)["seconds"])
        replies.send(first)
    except Exception as error:
        replies.send({"note": "failed: " + str(error).partition(". ")[0]})


def answer(job: str, arguments: dict[str, Any], result: str, limit: int) -> Figures:
    if arguments.get("method") == "UMAP":
        compiled_umap()
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=measure, args=(job, arguments, result, sender))
    child.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(limit) else {"note": f"over {limit} s"}
    except EOFError:
        return {"note": "crashed"}
    finally:
        child.kill()
        child.join()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    # What the peers print must not mix with the replies.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for line in sys.stdin:
        print(json.dumps(answer(*json.loads(line))), file=output, flush=True)
