"""Which values become features, and what the user is told about them."""

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonCore import vtkSOADataArrayTemplate
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import shapes
import support
from support import (
    coordinates_of, embed, make_array, make_poly_data, make_table, output_of, values_of)

POINTS, TRUTH = shapes.roll()
XYZ = dict(zip("xyz", POINTS.T))
NOISE = np.random.default_rng(1).normal(0, 50, len(POINTS))


class Features(support.TestCase):
    def assert_unrolled(self, flat, features):
        self.assertEqual(self.warnings_of(flat), [])
        table = output_of(flat, 1)
        self.assertEqual(values_of(table.GetFieldData(), "FeatureNames"), features)
        self.assertLess(shapes.misfit(coordinates_of(table), TRUTH), 0.01)

    def test_chosen_columns(self):
        self.assert_unrolled(embed(make_table(noise=NOISE, **XYZ), Columns=list("xyz")),
                             list("xyz"))

    def test_point_arrays_in_place_of_and_beside_the_coordinates(self):
        data = make_poly_data(POINTS * [1, 0, 1], Roll=POINTS, Height=POINTS[:, 1])
        self.assert_unrolled(embed(data, PointArrays=["Roll"], UseCoordinates=0), ["Roll"])
        self.assert_unrolled(embed(data, PointArrays=["Height"], Standardize=0),
                             ["OriginalPosition", "Height"])

    def test_labels_text_and_bookkeeping_are_no_default_features(self):
        words = np.array(["a", "b", "3"] * (len(POINTS) // 3))
        table = make_table(vtkOriginalIndices=NOISE, SampleId=NOISE, Time=NOISE, kind=words, **XYZ)
        table.GetFieldData().AddArray(make_array("LabelColumns", ["Time"]))
        flat = embed(table)
        self.assert_unrolled(flat, list("xyz"))
        self.assertEqual(values_of(output_of(flat, 1), "kind"), list(words))

    def test_a_chained_filter_takes_the_embedding(self):
        first = embed(make_poly_data(POINTS, noise=NOISE))
        self.assert_unrolled(simple.ManifoldDeformation(Input=simple.OutputPort(first, 1)),
                             ["PC1", "PC2"])

    def test_every_numeric_type(self):
        for kind, scale, shift in (np.float32, 1, 0), (np.int16, 1000, 0), (np.uint64, 1000, 20):
            stored = ((POINTS + shift) * scale).astype(kind)
            table = output_of(embed(make_table(Features=stored)), 1)
            self.assertLess(shapes.misfit(coordinates_of(table) / scale, TRUTH), 0.01)
            self.assertEqual(values_of(table, "Features").dtype, kind)

    def test_components_stored_apart(self):
        array = vtkSOADataArrayTemplate["float64"]()
        array.DeepCopy(make_array("Roll", POINTS))
        array.SetName("Roll")
        table = make_table()
        table.AddColumn(array)
        self.assert_unrolled(embed(table), ["Roll"])

    def test_numbers_in_text_have_gaps(self):
        text = np.array([repr(value) for value in POINTS[:, 0]])
        text[[3, 700]] = "NA", ""
        flat = embed(make_table(**{**XYZ, "x": text}))
        warning, = self.warnings_of(flat)
        self.assertRegex(warning, r"\b2 ")
        table = output_of(flat, 1)
        found = coordinates_of(table)
        gaps = np.isnan(found).any(axis=1)
        self.assertEqual(list(np.flatnonzero(gaps)), [3, 700])
        self.assertLess(shapes.misfit(found[~gaps], TRUTH[~gaps]), 0.01)
        np.testing.assert_array_equal(values_of(table, "x")[~gaps], POINTS[~gaps, 0])

    def test_columns_without_values_are_left_out_with_a_warning(self):
        nothing = np.full(len(POINTS), np.nan)
        flat = embed(make_table(void=nothing, unknown=["NA"] * len(POINTS), **XYZ))
        warning, = self.warnings_of(flat)
        self.assertIn('"void", "unknown"', warning)
        self.assert_unrolled(flat, list("xyz"))
        self.assertEqual(set(values_of(output_of(flat, 1), "unknown")), {"NA"})
        flat.Columns = ["x", "void"]
        self.assert_error(flat, "No sample can be used")
        self.assert_error(embed(make_table(void=nothing)), "No sample can be used")

    def test_a_column_with_values_in_one_block_is_a_feature(self):
        blocks = vtkMultiBlockDataSet()
        blocks.SetBlock(0, make_table(x=[1., 2], y=[1., 2], z=[np.nan, np.nan]))
        blocks.SetBlock(1, make_table(**XYZ))
        flat = embed(blocks)
        warning, = self.warnings_of(flat)
        self.assertIn("2 of 1502", warning)
        self.assertEqual(values_of(output_of(flat, 1).GetFieldData(), "FeatureNames"), list("xyz"))

    def test_a_missing_first_point_leaves_the_bounds_finite(self):
        flat = embed(make_poly_data(np.r_[[[np.nan, 0, 0]], POINTS, [[0, np.inf, 0]]]))
        self.assertEqual(len(self.warnings_of(flat)), 1)
        self.assertTrue(np.isfinite(output_of(flat).GetBounds()).all())
        with support.messages() as reported:
            output_of(flat, time=-199)
        self.assertEqual(reported.warnings, [])

    def test_penguins(self):
        reader = simple.CSVReader(FileName=[str(support.public_data("csv/penguins.csv"))])
        flat = simple.ManifoldDeformation(Input=reader, Standardize=1, OutputDimension=2)
        self.warnings_of(flat)
        table = output_of(flat, 1)
        self.assertIn("body_mass_g", values_of(table.GetFieldData(), "FeatureNames"))
        self.assertEqual(np.isnan(coordinates_of(table)[:, 0]).sum(), 2)
        self.assertEqual(values_of(table, "species")[0], "Adelie")

    def test_cosine_ignores_magnitude(self):
        lifted = np.c_[POINTS, np.full(len(POINTS), 200)]
        scaled = lifted * np.random.default_rng(2).uniform(0.1, 10, (len(POINTS), 1))
        plain, mixed = (coordinates_of(output_of(embed(make_table(F=rows), Metric="Cosine"), 1))
                        for rows in (lifted, scaled))
        self.assertLess(shapes.misfit(mixed, plain), 0.01)

    def test_distance_matrix(self):
        distances = np.linalg.norm(POINTS[:, None] - POINTS, axis=2)
        self.assert_unrolled(embed(make_table(D=distances), Metric="Precomputed"), ["D"])
        self.assert_error(embed(make_table(D=distances[:, :40]), Metric="Precomputed"), "40")

    def test_errors_name_the_cause(self):
        words = ["a", "b", "c"]
        mixed = vtkMultiBlockDataSet()
        mixed.SetBlock(0, make_table(**XYZ))
        mixed.SetBlock(1, make_poly_data(POINTS))
        for data, properties, cause in (
            (make_table(**XYZ), dict(Columns=["x", "gone"]), 'no column "gone"'),
            (make_poly_data(POINTS), dict(PointArrays=["gone"]), 'no point array "gone"'),
            (make_poly_data(POINTS), dict(SeamArray="gone"), 'no point array "gone"'),
            (make_poly_data(POINTS, V=POINTS), dict(SeamArray="V"), "one component"),
            (make_poly_data(POINTS), dict(UseCoordinates=0), "no numeric feature"),
            (make_poly_data(POINTS[:3], [[0, 1, 7]]), {}, "point 7"),
            (make_table(name=words), {}, "no numeric column"),
            (make_table(name=words), dict(Columns=["name"]), '"name" holds text'),
            (make_table(x=[1, 2, 3], y=[1, 2]), {}, '"y" has 2 values'),
            (mixed, {}, "mixes tables and data sets"),
            (make_poly_data(POINTS), dict(OutputDimension=-1), "imension"),
            (make_poly_data(POINTS), dict(NumberOfNeighbors=100_000), "eighbo"),
            (make_poly_data(POINTS), dict(MaximumIterations=0), "terations"),
        ):
            with self.subTest(cause):
                flat = embed(data, **properties)
                self.assert_error(flat, cause)
                self.assertEqual(flat.GetClientSideObject().GetOutputDataObject(1)
                                 .GetNumberOfRows(), 0)

    def test_recovers_from_an_error(self):
        flat = embed(make_table(**XYZ), Columns=["gone"])
        self.assert_error(flat, "gone")
        flat.Columns = []
        self.assert_unrolled(flat, list("xyz"))

    def test_signs_of_a_misread_file(self):
        rows = [[f"{value:.3f}" for value in point + 50] for point in POINTS[:300]]
        commas = [[cell.replace(".", ",") for cell in row] for row in rows]
        gaps = [[x, "" if index % 50 == 7 else y, z] for index, (x, y, z) in enumerate(rows)]
        for sign, lines in (
            ("semicolon", ["x;y;z", *map(";".join, commas)]),
            ("decimal commas", ["x,y", *(f'{a[0]},"{b[1]}"' for a, b in zip(rows, commas))]),
            ("first row of data", map(",".join, rows)),
            ("empty cells", ["x,y,z", *map(",".join, gaps)]),
            (None, ["x,y,z", *map(",".join, rows)]),
            (None, ["0,1,2", *(",".join(map(str, point)) for point in POINTS[:300])]),
        ):
            with self.subTest(sign):
                path = self.folder / f"{len(simple.GetSources())}.csv"
                path.write_text("\n".join(lines) + "\n")
                flat = simple.ManifoldDeformation(Input=simple.CSVReader(FileName=[str(path)]))
                advice = [text for text in self.warnings_of(flat) if "FeatureTableReader" in text]
                self.assertEqual([sign in text for text in advice], [True] if sign else [])


if __name__ == "__main__":
    support.main()
