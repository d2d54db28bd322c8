"""Surface meshes beside libigl's SLIM, and large or cut ones alone."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOPLY import vtkPLYReader

import shapes
from bench import Bench, Score, Skipped
from jobs.meter import Figures
from tables import COST, print_table, time_ratio
from vtk_data import points_of


def read_mesh(path: Path) -> tuple[np.ndarray, np.ndarray]:
    reader = vtkPLYReader()
    reader.SetFileName(str(path))
    reader.Update()
    corners = vtk_to_numpy(reader.GetOutput().GetPolys().GetConnectivityArray())
    return points_of(reader.GetOutput()).astype(float), corners.reshape(-1, 3).astype(np.int64)


def edges_of(triangles: np.ndarray) -> np.ndarray:
    ends = np.sort(np.c_[triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()])
    base = ends.max() + 1
    return np.column_stack(np.divmod(np.unique(ends @ [base, 1]), base))


def is_disk(triangles: np.ndarray) -> bool:
    """SLIM starts from a harmonic map, which needs one: the Euler number is 1."""
    return len(np.unique(triangles)) - len(edges_of(triangles)) + len(triangles) == 1


def distortion(points: np.ndarray, triangles: np.ndarray) -> Score:
    """The RMS relative change of the edges' lengths at the best scale, and the flips."""
    edges = edges_of(triangles)

    def lengths(places: np.ndarray) -> np.ndarray:
        return np.linalg.norm(np.diff(places[edges], axis=1)[:, 0], axis=1)

    def score(flat: np.ndarray) -> Figures:
        stretch = lengths(flat) / lengths(points)
        signs = np.sign(np.linalg.det(np.diff(flat[triangles], axis=1)))
        return {"strain": float(stretch.std() / np.sqrt(np.mean(stretch ** 2))),
                "flips": int(min((signs <= 0).sum(), (signs >= 0).sum()))}

    return score


def compare(bench: Bench, name: str, points: np.ndarray, triangles: np.ndarray,
            with_slim: bool) -> Figures:
    files = dict(samples=bench.save(name, points), triangles=bench.save("triangles", triangles))
    score = distortion(points, triangles)
    ours = bench.own("embed", score, OutputDimension=2, **files)
    slim = bench.peer("slim", score, **files) if with_slim else {}
    return {"mesh": name, "triangles": len(triangles), "ratio": time_ratio(slim, ours), **ours,
            **{key if key == "note" else f"slim_{key}": value for key, value in slim.items()}}


def public_meshes(bench: Bench) -> Iterator[Figures]:
    paths = sorted(bench.data("meshes").glob("*.ply"), key=lambda path: path.stat().st_size)
    for path in bench.size(paths, paths[:2]):
        points, triangles = read_mesh(path)
        if len(triangles) and is_disk(triangles):
            yield compare(bench, path.stem, points, triangles, with_slim=True)


def border_length(points: np.ndarray, triangles: np.ndarray) -> float:
    sides = np.sort(np.c_[triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()])
    edges, uses = np.unique(sides, axis=0, return_counts=True)
    return float(np.linalg.norm(np.diff(points[edges[uses == 1]], axis=1), axis=2).sum())


def charted(bench: Bench, name: str, limit: float) -> Figures:
    """Flatten Surface at a strain. Its seams are measured in roots of the area."""
    points, triangles = read_mesh(bench.data("meshes") / f"{name}.ply")
    sides = np.diff(points[triangles], axis=1)
    area = np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1).sum() / 2

    def score(corners: np.ndarray) -> Figures:
        cut = corners[..., 5].astype(int)
        places = np.zeros((cut.max() + 1, 5))
        places[cut] = corners[..., :5]
        seams = (border_length(places[:, 2:], cut) - border_length(points, triangles)) / 2
        return distortion(places[:, 2:], cut)(places[:, :2]) | {"seams": seams / np.sqrt(area)}

    return {"mesh": name, "triangles": len(triangles), "limit": limit,
            **bench.own("chart", score, samples=bench.save(name, points),
                        triangles=bench.save("triangles", triangles), MaximumStrain=limit)}


def charts(bench: Bench) -> Figures:
    limits = {"bunny": 0.066, "ventricle": 0.052, "lion": 0.155, "cortex_closed": 0.092,
              "camelhead": 0.094, "vase_scan": 0.035}
    rows = [charted(bench, name, limit) for name, limit in limits.items()]
    print_table({"Mesh": "mesh", "Triangles": "triangles", "MaximumStrain": "limit", **COST,
                 "Strain": "strain", "Seams": "seams", "Pieces": "pieces"}, rows)
    return {"rows": rows}


def hills(side: int) -> tuple[np.ndarray, np.ndarray]:
    """A square that is curved both ways, so that no map of it is free of strain."""
    x, y = (axis.ravel() for axis in np.meshgrid(*[np.linspace(-3, 3, side + 1)] * 2))
    quads = shapes.grid_quads(side + 1, side + 1)
    return np.c_[x, y, np.sin(1.5 * x) * np.cos(y)], np.r_[quads[:, :3], quads[:, [0, 2, 3]]]


def run(bench: Bench) -> Figures:
    columns = {"Mesh": "mesh", "Triangles": "triangles", **COST, "Strain": "strain",
               "Flips": "flips"}
    rows = []
    try:
        rows = list(public_meshes(bench))
        print_table({**columns, "SLIM, seconds": "slim_seconds", "Times ours": "ratio",
                     "SLIM's MB": "slim_megabytes", "SLIM's strain": "slim_strain",
                     "SLIM's flips": "slim_flips"}, rows)
    except Skipped as reason:
        print(f"The comparison with SLIM is skipped: {reason}\n")
    large = [compare(bench, "hills", *hills(side), with_slim=False)
             for side in bench.size((354, 708), (20,))]
    print_table(columns, large)
    return {"rows": rows + large}
