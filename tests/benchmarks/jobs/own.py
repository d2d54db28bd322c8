"""Measures the plugin's filters, inside pvpython or a symmetric pvbatch."""

from collections.abc import Callable
from typing import Any

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkParallelCore import vtkMultiProcessController

import shapes
import support
from jobs.meter import Figures, job_arguments, measured, repeated, report


def source_from(samples: str, triangles: str | None = None) -> Any:
    """Three columns are points; any other number is one column of a table."""
    values = np.load(samples, mmap_mode="r")
    if values.shape[1] != 3:
        return support.source_of(support.make_table(Features=values))
    polygons = np.load(triangles) if triangles else None
    return support.source_of(support.make_poly_data(values, polygons))


def update_figures(create: Callable[[], Any], read: Callable[[Any], Figures]) -> Figures:
    """Times the update of a new filter, several times if it is short, and reads the last."""
    filters: list[Any] = []

    def run() -> Figures:
        if filters:
            simple.Delete(filters.pop())
        filters.append(create())
        with measured() as figures:
            filters[0].UpdatePipeline()
        return figures

    return repeated(run) | read(filters[0])


def save_result(values: np.ndarray) -> None:
    np.save(job_arguments()["result"], values)


def read_embedding(flat: Any) -> Figures:
    table = support.output_of(flat, 1)
    save_result(support.coordinates_of(table))
    return {"count": int(support.figure_of(table, "NumberOfNeighbors"))}


def save_edges(flat: Any, path: str) -> None:
    flat.ShowNeighborGraph = 1
    graph = support.output_of(flat)
    ends = vtk_to_numpy(graph.GetLines().GetConnectivityArray()).reshape(-1, 2)
    np.save(path, support.values_of(graph.GetPointData(), "SampleId")[ends])


def embed(samples: str, triangles: str | None = None, method: str = "ManifoldDeformation",
          edges: str | None = None, **properties: Any) -> Figures:
    source = source_from(samples, triangles)

    def read(flat: Any) -> Figures:
        if edges:
            save_edges(flat, edges)
        return read_embedding(flat)

    return update_figures(lambda: getattr(simple, method)(Input=source, **properties), read)


def chart(samples: str, triangles: str, **properties: Any) -> Figures:
    source = source_from(samples, triangles)

    def read(flat: Any) -> Figures:
        geometry = support.output_of(flat)
        corners = vtk_to_numpy(geometry.GetPolys().GetConnectivityArray()).reshape(-1, 3)
        was = support.values_of(geometry.GetPointData(), "OriginalPosition")
        save_result(np.c_[support.points_of(geometry)[:, :2], was, np.arange(len(was))][corners])
        return {"pieces": int(support.values_of(geometry.GetPointData(), "Component").max()) + 1}

    return update_figures(lambda: simple.FlattenSurface(Input=source, **properties), read)


def play(samples: str) -> Figures:
    flat = simple.ManifoldDeformation(Input=source_from(samples))
    with measured() as figures:
        flat.UpdatePipeline()
        for time in flat.TimestepValues:
            flat.UpdatePipeline(time)
    return figures | {"frames": len(flat.TimestepValues)}


def place(fitted: str, fresh: str) -> Figures:
    flat, source = simple.ManifoldDeformation(Input=source_from(fitted)), source_from(fresh)
    flat.UpdatePipeline()

    def read(mapped: Any) -> Figures:
        save_result(support.coordinates_of(support.output_of(mapped).GetPointData()))
        return {}

    return update_figures(
        lambda: simple.ManifoldMap(Input=source, Model=simple.OutputPort(flat, 1)), read)


def dimensions(samples: list[str]) -> Figures:
    found = []
    for path in samples:
        table = support.output_of(simple.ManifoldDeformation(Input=source_from(path)), 1)
        found.append([float(support.figure_of(table, name))
                      for name in ("LocalDimension", "LocalDimensionUncertainty")])
    return dict(zip(("values", "uncertainties"), zip(*found)))


def round_trip(fitted: str, fresh: str) -> Figures:
    """Places the fresh rows, and rebuilds them from their places alone."""
    flat = simple.ManifoldDeformation(Input=source_from(fitted))
    model = simple.OutputPort(flat, 1)
    places = support.coordinates_of(
        support.output_of(simple.ManifoldMap(Input=source_from(fresh), Model=model)))
    table = support.make_table(**{f"PC{axis + 1}": values for axis, values in enumerate(places.T)})
    back = simple.ManifoldMap(Input=support.source_of(table), Model=model, Direction="Inverse")
    save_result(support.values_of(support.output_of(back), "Features"))
    return {"dimension": places.shape[1]}


def piece(count: int, turns: float) -> Figures:
    """Each rank makes its own share of a roll."""
    ranks = vtkMultiProcessController.GetGlobalController()
    points, truth = shapes.roll(count // ranks.GetNumberOfProcesses(), ranks.GetLocalProcessId(),
                                turns)
    flat = support.embed(support.make_poly_data(points))
    ranks.Barrier()
    with measured() as figures:
        flat.UpdatePipeline()
    found = support.points_of(flat.GetClientSideObject().GetOutputDataObject(0))
    return figures | {"error": float(shapes.misfit(found.astype(float), truth))}


if __name__ == "__main__":
    arguments = job_arguments()
    job = globals()[arguments.pop("job")]
    del arguments["report"], arguments["result"]
    report(job(**arguments))
