"""The three ports of ManifoldDeformation."""

import unittest

import numpy as np
from paraview import servermanager, simple
from vtkmodules.vtkCommonDataModel import vtkPolyData, vtkTable, vtkUnstructuredGrid

import shapes
import support
from support import (
    coordinates_of, embed, figure_of, make_poly_data, make_table, names_of, output_of, points_of,
    values_of)

POINTS, TRUTH = shapes.roll()


class Outputs(support.TestCase):
    def test_sample_file_needs_no_setting(self):
        roll = simple.OpenDataFile(str(support.TESTING_DATA / "swiss_roll.vtp"))
        flat = simple.ManifoldDeformation(Input=roll)
        self.assertEqual(self.warnings_of(flat), [])
        table = servermanager.Fetch(flat, idx=1)
        self.assertEqual(figure_of(table, "EstimatedDimension"), 2)
        self.assertEqual(figure_of(table, "LocalDimension"), 2)
        self.assertEqual(figure_of(table, "Converged"), 1)
        truth = np.c_[values_of(table, "Length"), values_of(table, "Width")]
        self.assertLess(shapes.misfit(coordinates_of(table), truth), 0.01)

    def test_table_has_a_row_per_point(self):
        table = output_of(embed(make_poly_data(POINTS, Height=TRUTH[:, 1])), 1)
        self.assertEqual(names_of(table), [
            "PC1", "PC2", "SampleId", "Strain", "Component", "Outlier", "LocalDimension",
            "OriginalPosition", "Height"])
        np.testing.assert_array_equal(values_of(table, "SampleId"), np.arange(len(POINTS)))
        np.testing.assert_array_equal(values_of(table, "OriginalPosition"), POINTS)
        np.testing.assert_array_equal(values_of(table, "Height"), TRUTH[:, 1])
        variances = coordinates_of(table).var(axis=0)
        np.testing.assert_allclose(values_of(table.GetFieldData(), "VarianceRatios"),
                                   variances / variances.sum(), atol=0.01)

    def test_clutter_is_placed_and_marked_and_the_summary_trusts_the_map(self):
        strays = POINTS.max(axis=0) + np.ptp(POINTS, axis=0) * np.eye(3)
        flat = embed(make_poly_data(np.r_[POINTS, strays]))
        self.assertEqual(self.warnings_of(flat), [])
        geometry, table = output_of(flat), output_of(flat, 1)
        for arrays in geometry.GetPointData(), table:
            np.testing.assert_array_equal(np.flatnonzero(values_of(arrays, "Outlier")),
                                          len(POINTS) + np.arange(3))
        self.assertTrue(np.isfinite(coordinates_of(table)).all())
        self.assertLess(shapes.misfit(coordinates_of(table)[:-3], TRUTH), 0.01)
        for data in geometry, table:
            summary = data.GetFieldData().GetAbstractArray("Summary").GetValue(0)
            self.assertRegex(summary, r"^The dimension is 2; the map changes lengths by 0\.\d%")

    def test_a_map_that_covers_itself_says_so(self):
        sphere = np.random.default_rng(0).normal(size=(4000, 4))
        sphere /= np.linalg.norm(sphere, axis=1, keepdims=True)
        flat = embed(make_table(Features=sphere), OutputDimension=2)
        self.assertIn("covered twice", " ".join(self.warnings_of(flat)))
        summary = output_of(flat, 1).GetFieldData().GetAbstractArray("Summary").GetValue(0)
        self.assertIn("do not trust", summary)
        self.assertGreater(values_of(output_of(flat, 1).GetFieldData(), "Overlap")[0], 0.1)

    def test_geometry_is_the_table_drawn_as_vertices(self):
        for data in make_poly_data(POINTS), make_table(Features=POINTS):
            flat = embed(data)
            geometry, table = output_of(flat), output_of(flat, 1)
            self.assertEqual(geometry.GetNumberOfVerts(), len(POINTS))
            np.testing.assert_allclose(
                points_of(geometry) - values_of(table.GetFieldData(), "MapOrigin"),
                np.c_[coordinates_of(table), np.zeros(len(POINTS))], atol=1e-4)
            arrays = geometry.GetPointData()
            for name in "SampleId", "Component", "Strain", "PC1", "PC2":
                np.testing.assert_allclose(values_of(arrays, name), values_of(table, name),
                                           atol=1e-5)
            np.testing.assert_allclose(values_of(arrays, "OriginalPosition"), POINTS, atol=1e-5)
            self.assertEqual(values_of(arrays, "DeformingField").shape, POINTS.shape)

    def test_unstructured_points_without_cells_get_vertices(self):
        grid = vtkUnstructuredGrid()
        grid.SetPoints(support.make_points(POINTS))
        geometry = output_of(embed(grid))
        self.assertTrue(geometry.IsA("vtkUnstructuredGrid"))
        self.assertEqual(shapes.corners_of(geometry), [[point] for point in range(len(POINTS))])

    def test_history_runs_from_the_input_to_the_result(self):
        flat = embed(make_poly_data(POINTS))
        history = output_of(flat, 2)
        self.assertEqual(history.GetNumberOfRows(),
                         figure_of(output_of(flat, 1), "NumberOfIterations") + 1)
        ratios = np.column_stack([values_of(history, f"VarianceRatio{i}") for i in range(1, 7)])
        spectrum = np.linalg.eigvalsh(np.cov(POINTS.T))[::-1]
        np.testing.assert_allclose(ratios[0, :3], spectrum / spectrum.sum(), atol=0.02)
        self.assertAlmostEqual(ratios[-1, :2].sum(), 1, places=3)
        for name in "RepulsionWeight", "ElasticWeight", "FieldSum", "MeanStrain":
            self.assertGreater(values_of(history, name).max(), 0)

    def test_quality_agrees_with_scikit_learn(self):
        try:
            from sklearn.manifold import trustworthiness
        except ImportError:
            raise unittest.SkipTest("scikit-learn is not installed") from None
        # The figures are exact up to 1,000 rows, and sampled beyond.
        for count, tolerance in (700, 1e-6), (2500, 0.015):
            blob = np.random.default_rng(count).normal(size=(count, 5))
            flat = embed(make_table(Features=blob), OutputDimension=2)
            self.warnings_of(flat)
            table = output_of(flat, 1)
            found = coordinates_of(table)
            for name, pair in ("Trustworthiness", (blob, found)), ("Continuity", (found, blob)):
                self.assertAlmostEqual(figure_of(table, name),
                                       trustworthiness(*pair, n_neighbors=10), delta=tolerance)

    def test_given_dimension_and_neighbors_are_obeyed(self):
        table = output_of(embed(make_poly_data(POINTS), OutputDimension=3, NumberOfNeighbors=9), 1)
        self.assertEqual(coordinates_of(table).shape[1], 3)
        self.assertEqual(figure_of(table, "NumberOfNeighbors"), 9)
        self.assertEqual(figure_of(table, "EstimatedDimension"), 2)

    def test_stepwise_solver_takes_its_properties(self):
        surface = simple.OpenDataFile(str(support.TESTING_DATA / "s_surface.vtp"))
        flat = simple.ManifoldDeformation(Input=surface, Solver="Stepwise")
        self.assertEqual(figure_of(output_of(flat, 1), "EstimatedDimension"), 2)
        flat.MaximumIterations = 5
        flat.StepsPerIteration = 20
        self.warnings_of(flat)
        self.assertEqual(figure_of(output_of(flat, 1), "Converged"), 0)
        self.assertEqual(output_of(flat, 2).GetNumberOfRows(), 6)
        for name, value in dict(RepulsionWeight=0.05, ElasticWeight=0.5, StepSize=0.5, Period=90,
                                StepsPerIteration=10, Threshold=10).items():
            before = coordinates_of(output_of(flat, 1))
            setattr(flat, name, value)
            self.warnings_of(flat)
            self.assertFalse(np.array_equal(coordinates_of(output_of(flat, 1)), before), name)

    def test_neighbor_graph_shows_dropped_short_circuits(self):
        # So many neighbours reach the next layer.
        points = shapes.roll(800, turns=1.5)[0]
        graph = output_of(embed(make_poly_data(points, Mark=np.arange(len(points))),
                                ShowNeighborGraph=1, NumberOfNeighbors=24))
        self.assertEqual(graph.GetNumberOfCells(), graph.GetNumberOfLines())
        np.testing.assert_array_equal(values_of(graph.GetPointData(), "Mark"),
                                      values_of(graph.GetPointData(), "SampleId"))
        degree = values_of(graph.GetCellData(), "NeighborDegree")
        dropped = values_of(graph.GetCellData(), "Dropped") == 1
        self.assertTrue(((degree[~dropped] > 0) & (degree[~dropped] <= 1)).all())
        ends = points_of(graph)[shapes.corners_of(graph)]
        crosses_layers = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) > 20
        self.assertTrue(crosses_layers.any())
        self.assertTrue(dropped[crosses_layers].all())

    def test_empty_input_gives_empty_output(self):
        for data in vtkPolyData(), vtkUnstructuredGrid(), vtkTable(), make_table(a=np.zeros(0)):
            flat = embed(data)
            self.assertEqual(self.warnings_of(flat), [])
            self.assertEqual(output_of(flat).GetNumberOfPoints(), 0)
            self.assertEqual([output_of(flat, port).GetNumberOfRows() for port in (1, 2)], [0, 0])

    def test_input_is_unchanged_and_its_arrays_are_shared(self):
        data = make_poly_data(POINTS, Strain=TRUTH[:, 0], Normals=POINTS, Height=TRUTH[:, 1])
        flat = embed(data)
        before = data.GetMTime()
        output_of(flat, time=-190)
        self.assertEqual(data.GetMTime(), before)
        self.assertEqual(names_of(data.GetPointData()), ["Strain", "Normals", "Height"])
        self.assertEqual(data.GetNumberOfCells(), 0)
        np.testing.assert_array_equal(points_of(data), POINTS)
        height = data.GetPointData().GetArray("Height")
        self.assertIs(output_of(flat).GetPointData().GetArray("Height"), height)
        self.assertIs(output_of(flat, 1).GetColumnByName("Height"), height)

    def test_arrays_with_the_names_of_results_are_kept(self):
        x, y, z = POINTS.T
        flat = embed(make_table(Strain=x, InputStrain=y, PC3=z))
        table = output_of(flat, 1)
        self.assertLess(shapes.misfit(coordinates_of(table), TRUTH), 0.01)
        columns = values_of(table.GetFieldData(), "FeatureColumns")
        self.assertEqual(columns, ["InputInputStrain", "InputStrain", "InputPC3"])
        self.assertEqual(values_of(table.GetFieldData(), "FeatureNames"),
                         ["Strain", "InputStrain", "PC3"])
        np.testing.assert_array_equal(np.column_stack([values_of(table, c) for c in columns]),
                                      POINTS)
        np.testing.assert_array_equal(
            values_of(output_of(flat).GetPointData(), "InputInputStrain"), x)

    def test_saved_table_is_a_complete_model(self):
        flat = embed(make_poly_data(POINTS, Height=TRUTH[:, 1]), PointArrays=["Height"],
                     Standardize=1)
        table = self.saved_and_reopened(flat)
        fields = table.GetFieldData()
        self.assertEqual(names_of(fields), names_of(output_of(flat, 1).GetFieldData()))
        self.assertEqual(values_of(fields, "FeatureColumns"), ["OriginalPosition", "Height"])
        self.assertEqual([figure_of(table, name) for name in (
            "FormatVersion", "UsesCoordinates", "Metric", "Standardize")], [3, 1, "Euclidean", 1])
        np.testing.assert_array_equal(values_of(table, "OriginalPosition"), POINTS)
        np.testing.assert_array_equal(coordinates_of(table), coordinates_of(output_of(flat, 1)))

    def test_wide_columns_are_shared_and_kept_out_of_the_views(self):
        angle = np.linspace(0, 3, 40)[:, None]
        # The larger one is beyond the size up to which the array keeps its name.
        for width in 2000, 450_000:
            wide = np.sin(np.linspace(0, 9, width) + angle).astype(np.float32)
            data = make_table(Wide=wide)
            flat = embed(data, OutputDimension=2)
            table = output_of(flat, 1)
            self.assertNotIn("Wide", names_of(table) + names_of(output_of(flat).GetPointData()))
            self.assertEqual(values_of(table.GetFieldData(), "WideColumns"), ["Wide"])
            stowed, = (array for array in map(table.GetFieldData().GetAbstractArray, range(
                table.GetFieldData().GetNumberOfArrays())) if array.GetNumberOfComponents() > 2)
            self.assertEqual(stowed.GetName(), "Wide" if width == 2000 else None)
            self.assertEqual(stowed.GetVoidPointer(0), data.GetColumn(0).GetVoidPointer(0))
            again = embed(self.saved_and_reopened(flat), Columns=["Wide"], OutputDimension=2)
            np.testing.assert_array_equal(coordinates_of(output_of(again, 1)),
                                          coordinates_of(table))

    def saved_and_reopened(self, flat):
        path = str(self.folder / "model.vtt")
        support.save(path, simple.OutputPort(flat, 1), CompressorType="None")
        return output_of(simple.OpenDataFile(path))


if __name__ == "__main__":
    support.main()
