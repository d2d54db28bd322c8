"""What later filters and sessions get: types, ids, blanking, figures and saved models."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes

import shapes
import support
from support import (
    coordinates_of, embed, figure_of, make_array, make_poly_data, make_structured, make_table,
    output_of, values_of)

POINTS, TRUTH = shapes.roll()


def cone_grid(columns=21, rows=21):
    """A cone over a square grid, whose tip is in the middle."""
    x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(-1, 1, columns),
                                                 np.linspace(-1, 1, rows)))
    return np.c_[x, y, 4 * np.hypot(x, y)]


def graph_of(data, **properties):
    """The ends and the degree of each edge."""
    graph = output_of(embed(data, ShowNeighborGraph=1, **properties))
    return np.array(shapes.corners_of(graph)), values_of(graph.GetCellData(), "NeighborDegree")


class Types(support.TestCase):
    def test_a_cut_structured_grid_keeps_its_cells_downstream(self):
        points = cone_grid()
        grid = make_structured(points, 21, 21, 1)
        grid.GetPointData().AddArray(
            make_array("Seam", 1.0 * ((abs(points[:, 1]) < 1e-9) & (points[:, 0] > -1e-9))))
        for follow in simple.Transform, simple.Calculator:
            later = output_of(follow(Input=embed(grid, SeamArray="Seam")))
            self.assertEqual(later.GetNumberOfCells(), 400)
            self.assertEqual(later.GetNumberOfPoints(), 441 + 10)

    def test_a_structured_grid_without_a_seam_array_stays_one(self):
        points = cone_grid()
        grid = make_structured(points, 21, 21, 1)
        for point in np.flatnonzero(np.hypot(*points.T[:2]) < 0.3):
            grid.BlankPoint(point)
        before = values_of(grid.GetPointData(), "vtkGhostType")
        later = output_of(simple.Transform(Input=embed(grid, OutputDimension=2)))
        self.assertTrue(later.IsA("vtkStructuredGrid"))
        self.assertEqual(later.GetNumberOfCells(), 400)
        shown = [cell for cell in range(400) if later.IsCellVisible(cell)]
        self.assertGreater(len(shown), 330)
        self.assertLess(max(later.GetCell(cell).GetLength2() for cell in shown), 0.7 ** 2)
        np.testing.assert_array_equal(values_of(grid.GetPointData(), "vtkGhostType"), before)

    def test_merging_by_global_ids_leaves_a_seam_open(self):
        sphere = simple.GenerateGlobalIds(Input=simple.Sphere(ThetaResolution=16, PhiResolution=16))
        count = output_of(sphere).GetNumberOfPoints()
        flat = simple.ManifoldDeformation(Input=simple.GroupDatasets(Input=[sphere]),
                                          OutputDimension=2)
        cut = output_of(flat).GetNumberOfPoints()
        merged = output_of(simple.MergeBlocks(Input=flat))
        self.assertGreater(cut, count)
        self.assertEqual(merged.GetNumberOfPoints(), cut)
        self.assertEqual(len(set(values_of(merged.GetPointData(), "GlobalPointIds"))), cut)
        self.assertEqual(values_of(output_of(sphere).GetPointData(), "GlobalPointIds").max(),
                         count - 1)


class Blanking(support.TestCase):
    def test_blanked_points_are_neither_fitted_nor_mapped(self):
        values = np.r_[np.zeros((100, 3)), POINTS]
        is_blank = np.arange(len(values)) < 100
        for name, flags in (("vtkGhostType", is_blank * vtkDataSetAttributes.HIDDENPOINT),
                            ("vtkValidPointMask", ~is_blank)):
            data = make_poly_data(values + 1, F=values, **{name: flags.astype(np.uint8)})
            flat = embed(data, UseCoordinates=0, PointArrays=["F"])
            self.assertEqual(self.warnings_of(flat), [])
            table = output_of(flat, 1)
            found = coordinates_of(table)
            self.assertTrue(np.isnan(found[is_blank]).all())
            np.testing.assert_array_equal(
                found[~is_blank], coordinates_of(output_of(embed(make_table(F=POINTS)), 1)))
            np.testing.assert_array_equal(values_of(table, "F"), values)
            model = simple.OutputPort(flat, 1)
            again = output_of(simple.ManifoldMap(Input=flat.Input, Model=model)).GetPointData()
            np.testing.assert_array_equal(coordinates_of(again), found)
            zero = output_of(simple.ManifoldMap(
                Input=support.source_of(make_table(F=np.zeros((1, 3)))), Model=model))
            self.assertEqual(values_of(zero, "OffManifold")[0], 1)
            self.assertTrue(np.isfinite(coordinates_of(zero)).all())


class Figures(support.TestCase):
    def test_a_mesh_has_converged_only_if_its_map_has_settled(self):
        points = cone_grid()
        points[:, 2] = 4 * np.random.default_rng(0).random(len(points))
        spiky = make_structured(points, 21, 21, 1)
        for limit, settled in (1, 0), (200, 1):
            flat = embed(spiky, MaximumIterations=limit)
            self.assertEqual(len(self.warnings_of(flat)), 1 - settled)
            self.assertEqual(figure_of(output_of(flat, 1), "Converged"), settled)

    def test_only_iterations_that_were_run_count(self):
        kept = simple.ManifoldDeformation(Input=simple.Sphere(), OutputDimension=3)
        self.assertEqual(figure_of(output_of(kept, 1), "NumberOfIterations"), 0)
        flat = embed(make_poly_data(*shapes.tube()), OutputDimension=2)
        self.assertTrue((np.diff(values_of(output_of(flat, 2), "FieldSum")) != 0).all())
        result = support.points_of(output_of(flat))
        flat.Iteration = int(figure_of(output_of(flat, 1), "NumberOfIterations"))
        np.testing.assert_array_equal(support.points_of(output_of(flat)), result)

    def test_the_advice_to_raise_the_limit_comes_only_at_the_limit(self):
        for seed in range(4):
            rows = np.random.default_rng(seed).standard_normal((200, 12))
            flat = embed(make_table(F=rows), OutputDimension=2, MaximumIterations=2000)
            advised = any("Maximum Iterations" in text for text in self.warnings_of(flat))
            self.assertEqual(advised, figure_of(output_of(flat, 1), "NumberOfIterations") == 2000)

    def test_stepwise_shows_the_degrees_of_the_paper(self):
        points = shapes.roll(400)[0]
        ends, degrees = graph_of(make_poly_data(points), Solver="Stepwise", NumberOfNeighbors=6,
                                 MaximumIterations=1)
        apart = np.linalg.norm(points[:, None] - points, axis=2) + np.diag(np.full(400, np.inf))
        ordered = np.sort(apart, axis=1)
        paper = np.where(apart <= ordered[:, 5:6], ordered[:, :1] / apart, 0)
        expected = (paper + paper.T)[tuple(ends.T)] / 2
        self.assertGreater(np.isclose(degrees, expected, atol=1e-6).mean(), 0.95)

    def test_stepwise_on_a_surface_returns_its_own_shape(self):
        grid, truth = shapes.bent_grid()
        flat = embed(make_poly_data(grid, shapes.grid_quads()), Solver="Stepwise",
                     MaximumIterations=1, StepsPerIteration=1)
        self.warnings_of(flat)
        table = output_of(flat, 1)
        centred = grid - grid.mean(axis=0)
        pressed = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
        self.assertLess(shapes.misfit(coordinates_of(table), pressed), 0.01)
        self.assertGreater(shapes.misfit(coordinates_of(table), truth), 0.1)
        self.assertEqual(figure_of(table, "Converged"), 0)


class Saving(support.TestCase):
    def test_a_model_saved_with_the_defaults_reopens(self):
        flat = embed(make_poly_data(POINTS))
        for name in "model.vtt", "model.pvtt":
            path = str(self.folder / name)
            simple.SaveData(path, simple.OutputPort(flat, 1))
            placed = simple.ManifoldMap(Input=flat.Input, Model=simple.OpenDataFile(path))
            np.testing.assert_array_equal(coordinates_of(output_of(placed).GetPointData()),
                                          coordinates_of(output_of(flat, 1)))


THREADS = """
import os, sys
sys.path.insert(0, {folder!r})
import shapes, support
flat = support.embed(support.make_poly_data(shapes.roll(50_000)[0]))
before = len(os.listdir("/proc/self/task"))
flat.UpdatePipeline()
sys.exit(len(os.listdir("/proc/self/task")) - before)
"""


class Resources(support.TestCase):
    def test_one_thread_starts_no_other(self):
        script = self.folder / "threads.py"
        script.write_text(THREADS.format(folder=str(Path(__file__).parent)))
        support.run(["pvpython", "--dr", str(script)], VTK_SMP_MAX_THREADS="1")

    def test_no_library_is_looked_for_in_the_working_directory(self):
        support.require_programs("readelf")
        libraries = list(Path(os.environ["PV_PLUGIN_PATH"]).parent.rglob("*.so"))
        self.assertGreaterEqual(len(libraries), 2)
        for library in libraries:
            listing = subprocess.check_output(["readelf", "-d", str(library)], text=True)
            for path in re.findall(r"(?:RUNPATH|RPATH).*\[(.*)\]", listing):
                for entry in path.split(":"):
                    self.assertTrue(entry.startswith(("/", "$ORIGIN")), f"{library}: {path}")


if __name__ == "__main__":
    support.main()
