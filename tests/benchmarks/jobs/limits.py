"""Inputs that strain one part of the plugin each. They are made here, inside pvpython."""

import statistics
import tempfile
from collections.abc import Callable
from typing import Any

import numpy as np
from paraview import simple

import shapes
import support
from jobs import spectra
from jobs.meter import Figures, job_arguments, measured, report


def updated(proxy: Any, time: float | None = None) -> Figures:
    with support.messages() as reported, measured() as figures:
        proxy.UpdatePipeline(time)
    return {"note": reported.errors[0]} if reported.errors else figures


def mesh_source(points: np.ndarray, polygons: np.ndarray | None = None) -> Any:
    return support.source_of(support.make_poly_data(points, polygons))


def table_source(**columns: np.ndarray) -> Any:
    return support.source_of(support.make_table(**columns))


def model_of(embedding: Any) -> Any:
    with support.messages():
        embedding.UpdatePipeline()
    return simple.OutputPort(embedding, 1)


def directions(count: int) -> np.ndarray:
    points = np.random.default_rng(0).standard_normal((count, 3))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def roll(count: int) -> Any:
    return simple.ManifoldDeformation(Input=mesh_source(shapes.roll(count)[0]))


def spheres(count: int) -> Any:
    centres = mesh_source(np.random.default_rng(0).uniform(0, 100, (count, 3)))
    glyphs = simple.Glyph(Input=centres, GlyphType="Sphere", GlyphMode="All Points", ScaleFactor=1)
    glyphs.UpdatePipeline()
    return simple.ManifoldDeformation(Input=glyphs, OutputDimension=2)


def wavelet(count: int) -> Any:
    source = simple.Wavelet(WholeExtent=[0, round(count ** (1 / 3)) - 1] * 3)
    source.UpdatePipeline()
    return simple.ManifoldDeformation(Input=source)


def scan(count: int) -> Any:
    """A tube of radius 1 with ribs and noise."""
    random = np.random.default_rng(0)
    angle, along = random.uniform(0, [2 * np.pi, 5], (count, 2)).T
    radius = random.normal(1 + 0.03 * np.sin(4 * along), 0.002)
    return simple.FlattenSurface(
        Input=mesh_source(np.c_[radius * np.cos(angle), radius * np.sin(angle), along]))


def sheet(count: int) -> Any:
    """A bent mesh with bumps."""
    rows = round((count / 3) ** 0.5)
    points, flat = shapes.bent_grid(3 * rows, rows)
    points[:, [0, 2]] *= 1 + 0.03 * np.sin(2 * flat).prod(axis=1, keepdims=True)
    return simple.FlattenSurface(Input=mesh_source(points, shapes.grid_quads(3 * rows, rows)))


def globe(count: int) -> Any:
    side = round(count ** 0.5)
    source = simple.Sphere(ThetaResolution=side, PhiResolution=side)
    source.UpdatePipeline()
    return simple.FlattenSurface(Input=source)


def slab(count: int) -> Any:
    """A bent plate of hexahedra, ten points thick."""
    rows = round((count / 30) ** 0.5)
    middle = shapes.bent_grid(3 * rows, rows)[0]
    points = np.concatenate([middle * [scale, 1, scale] for scale in np.linspace(0.95, 1.05, 10)])
    return simple.ManifoldDeformation(
        Input=support.source_of(support.make_structured(points, 3 * rows, rows, 10)))


def centre(count: int) -> Any:
    """Every fitted point is about as near as any other."""
    model = model_of(simple.ManifoldDeformation(Input=mesh_source(directions(count))))
    return simple.ManifoldMap(Input=mesh_source(0.01 * directions(count)), Model=model)


def wide_projection(columns: int) -> Any:
    source = table_source(Features=spectra.make(1000, columns))
    return simple.StochasticNeighborProjection(Input=source)


def long_projection(rows: int) -> Any:
    return simple.StochasticNeighborProjection(Input=table_source(Features=spectra.make(rows, 6)))


def inverse(columns: int) -> Any:
    model = model_of(
        simple.ManifoldDeformation(Input=table_source(Features=spectra.make(1000, columns))))
    return simple.ManifoldMap(Input=model, Model=model, Direction="Inverse")


def separate(path: str) -> Any:
    return simple.FeatureTableReader(FileName=path)


def joined(path: str) -> Any:
    return simple.FeatureTableReader(FileName=path, JoinColumns=1)


def create(reader: Callable[[str], Any], columns: int) -> Figures:
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        spectra.save(file.name, 100, columns)
        with measured() as figures:
            table = reader(file.name)
            table.UpdatePipeline()
            simple.ManifoldDeformation(Input=table)
    return figures


def solve(make: Callable[[int], Any], size: int) -> Figures:
    return updated(make(size))


def play(make: Callable[[int], Any], size: int) -> Figures:
    """The median of some frames, after the first, which solves."""
    flat = make(size)
    frames = [updated(flat, time) for time in flat.TimestepValues[5:-1:10]][1:]
    return {key: statistics.median(frame[key] for frame in frames) for key in frames[0]}


if __name__ == "__main__":
    arguments = job_arguments()
    report(globals()[arguments["action"]](globals()[arguments["case"]], arguments["size"]))
