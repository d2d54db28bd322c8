"""Features in different units, identifiers, what drives the axes, and samples that are cells."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes, vtkImageData

import shapes
import support
from support import (
    coordinates_of, embed, figure_of, make_array, make_poly_data, make_table, names_of, output_of,
    values_of)
from test_map import copy_of, map_with, places_of

RANDOM = np.random.default_rng(3)
A, B = RANDOM.random((2, 400))
MIXED = dict(mass=3000 + 900 * A, depth=15 + 2 * B, speed=0.01 * (A + B))


def field_of(flat, name):
    return values_of(output_of(flat, 1).GetFieldData(), name)


class Scaling(support.TestCase):
    def test_columns_in_different_units_get_unit_variance(self):
        flat = embed(make_table(**MIXED))
        self.assertEqual(self.warnings_of(flat), [])
        self.assertIn("were scaled", field_of(flat, "Summary")[0])
        assert_allclose(field_of(flat, "FeatureScales"), [1 / v.std() for v in MIXED.values()])
        scaled = np.column_stack([v / v.std() for v in MIXED.values()])
        self.assertLess(shapes.misfit(coordinates_of(output_of(flat, 1)), scaled), 1e-3)

    def test_truth_values_keep_their_meaning(self):
        for value, spread in (False, MIXED["mass"].std()), (True, 3 ** 0.5):
            flat = embed(make_table(**MIXED), Standardize=value)
            self.assertAlmostEqual(coordinates_of(output_of(flat, 1)).var(axis=0).sum() ** 0.5,
                                   spread, delta=0.01 * spread)
            self.assertNotIn("scaled", field_of(flat, "Summary")[0])

    def test_gaps_are_passed_over(self):
        mass = np.where(np.arange(400) % 9 == 0, np.nan, MIXED["mass"])
        flat = embed(make_table(**{**MIXED, "mass": mass}))
        self.warnings_of(flat)
        assert_allclose(field_of(flat, "FeatureScales")[:2],
                        [1 / np.nanstd(mass), 1 / MIXED["depth"].std()])

    def test_a_point_array_weighs_as_much_as_the_coordinates(self):
        points = np.c_[300 * A, 20 * A, 0 * A]
        flat = embed(make_poly_data(points, heat=1e-3 * B), PointArrays=["heat"])
        assert_allclose(field_of(flat, "FeatureScales"),
                        [1, points.var(axis=0).sum() ** 0.5 / (1e-3 * B).std()])
        self.assertEqual(field_of(flat, "EstimatedDimension"), 2)

    def test_a_spectrum_keeps_its_unit_beside_another_column(self):
        waves = np.arange(400, 460)
        lines = 90 * np.outer(1 + A, np.exp(-(waves - 420) ** 2 / 9)) + np.outer(B, waves / 9e3)
        spectrum = {f"{wave} nm": line for wave, line in zip(waves, lines.T)}
        assert_array_equal(field_of(embed(make_table(**spectrum)), "FeatureScales"), np.ones(60))
        assert_allclose(field_of(embed(make_table(**spectrum, pH=B)), "FeatureScales"),
                        [lines.var(axis=0).mean() ** -0.5] * 60 + [1 / B.std()])

    def test_a_column_that_may_dominate_is_named(self):
        flat = embed(make_table(**{f"Field {i}": v for i, v in enumerate(MIXED.values())}))
        warning, = self.warnings_of(flat)
        self.assertIn('"Field 0" has 99%', warning)
        self.assertIn('"Field 0" has 99%', field_of(flat, "Summary")[0])

    def test_a_saved_model_scales_new_rows_alike(self):
        flat = embed(make_table(**{name: values[:300] for name, values in MIXED.items()}))
        path = str(self.folder / "model.vtt")
        support.save(path, simple.OutputPort(flat, 1))
        model = simple.OpenDataFile(path)
        placed = map_with(model, make_table(**MIXED))
        scaled = np.column_stack([v / v[:300].std() for v in MIXED.values()])
        self.assertLess(shapes.misfit(places_of(output_of(placed)), scaled), 0.01)
        back = output_of(map_with(model, placed, Direction="Inverse"))
        assert_allclose(values_of(back, "depth"), MIXED["depth"], atol=0.05)

        damaged = copy_of(output_of(model))
        damaged.GetFieldData().RemoveArray("FeatureScales")
        self.assert_error(map_with(support.source_of(damaged), make_table(**MIXED)),
                          "FeatureScales")

    def test_each_time_step_has_its_own_scales_also_in_the_map(self):
        paths = [str(self.folder / f"{step}.csv") for step in range(3)]
        # The field starts at rest.
        for path, size in zip(paths, (0, 900, 9000)):
            np.savetxt(path, np.c_[A, size * B], delimiter=",", header="depth,heat", comments="")
        steps = simple.FeatureTableReader(FileName=paths)
        flat = simple.ManifoldDeformation(Input=steps)
        placed = map_with(flat, steps)
        for time in 2, 1:
            self.assertLess(shapes.misfit(places_of(output_of(placed, time=time)),
                                          np.c_[A / A.std(), B / B.std()]), 1e-3)

    def test_identifiers_are_left_out_unless_chosen(self):
        ids = dict(specimen_id=RANDOM.integers(1e4, 9e4, 400), n=RANDOM.permutation(400))
        flat = embed(make_table(**ids, **MIXED))
        self.assertEqual(self.warnings_of(flat), [])
        self.assertEqual(field_of(flat, "FeatureNames"), list(MIXED))
        self.assertEqual(field_of(flat, "Identifiers"), list(ids))
        self.assertIn('"specimen_id", "n" were left out', field_of(flat, "Summary")[0])
        chained = simple.ManifoldDeformation(Input=simple.OutputPort(flat, 1))
        self.assertNotIn("Identifiers", names_of(output_of(chained, 1).GetFieldData()))
        flat.Columns = ["n", "mass"]
        self.assertEqual(field_of(flat, "FeatureNames"), ["n", "mass"])


class Drivers(support.TestCase):
    def test_associations_are_those_of_numpy(self):
        kind = np.where(B > 0.5, "high", "low")
        gappy = np.where(A > 0.9, np.nan, -A)
        wide = np.outer(A, np.arange(30)) + np.outer(B, np.ones(30))
        flat = embed(make_table(x=9 * A, y=B, kind=kind, gappy=gappy, wide=wide, one=0 * A + 0.1,
                                name=[f"n{row}" for row in range(400)]), Columns=["x", "y"])
        axes = coordinates_of(output_of(flat, 1))
        found = dict(zip(field_of(flat, "AssociationNames"), field_of(flat, "Associations")))

        def correlation(values):
            known = np.isfinite(values)
            return np.corrcoef(values[known], axes[known].T)[0, 1:]

        assert_allclose(found["x"], correlation(A), atol=1e-9)
        assert_allclose(found["gappy"], correlation(gappy), atol=1e-9)
        shares = np.average([correlation(v) ** 2 for v in wide.T], axis=0, weights=wide.var(axis=0))
        assert_allclose(found["wide"], np.sqrt(shares), atol=1e-9)
        adjusted = 1 - (1 - correlation(1.0 * (B > 0.5)) ** 2) * 399 / 398
        assert_allclose(found["kind"], np.sqrt(adjusted.clip(0)), atol=1e-9)
        self.assertTrue(np.isnan([found["one"], found["name"]]).all())
        self.assertRegex(field_of(flat, "Summary")[0],
                         r'PC1 goes most with "(x|gappy)" \(-?1.00\), PC2 with "y" \(-?1.00\)\.$')


def image_with_fields():
    """Its 399 cells have two fields, and its 440 points one."""
    image = vtkImageData()
    image.SetExtent(2, 23, 0, 19, 0, 0)
    image.SetSpacing(0.5, 2, 1)
    image.GetCellData().AddArray(make_array("p", 1e5 * A[:399]))
    image.GetCellData().AddArray(make_array("rho", B[:399]))
    image.GetPointData().AddArray(make_array("p", np.sin(np.arange(440.))))
    return image


class Grids(support.TestCase):
    def test_cell_arrays_are_features_and_results_go_back_onto_the_cells(self):
        image = image_with_fields()
        flat = embed(image, CellArrays=["p", "rho"], UseCoordinates=0)
        self.assertEqual(self.warnings_of(flat), [])
        table = output_of(flat, 1)
        axes = coordinates_of(table)
        truth = np.c_[A, B][:399]
        self.assertLess(shapes.misfit(axes, truth / truth.std(axis=0)), 1e-3)
        assert_array_equal(values_of(table, "OriginalPosition")[22], [1.75, 3, 0])
        self.assertEqual(output_of(flat).GetNumberOfVerts(), 399)
        self.assertEqual(len(flat.TimestepValues), 201)

        phases = support.watch_phases(flat)
        flat.ShowOnInput = 1
        shown = output_of(flat)
        self.assertEqual((shown.GetClassName(), shown.GetExtent(), shown.GetSpacing(), phases),
                         ("vtkImageData", image.GetExtent(), image.GetSpacing(), []))
        assert_array_equal(coordinates_of(shown.GetCellData()), axes)
        self.assertEqual(names_of(image.GetCellData()), ["p", "rho"])

        placed = output_of(map_with(flat, image))
        assert_array_equal(coordinates_of(placed.GetCellData()), axes)
        back = output_of(map_with(flat, flat, Direction="Inverse"))
        assert_allclose(values_of(back.GetCellData(), "rho"), B[:399], atol=0.02)
        self.assert_error(map_with(flat, image, MovePoints=1), "cells")

    def test_results_go_back_onto_the_points_of_each_block(self):
        blocks = simple.GroupDatasets(Input=[support.source_of(image_with_fields())] * 2)
        flat = simple.ManifoldDeformation(Input=blocks, PointArrays=["p"], ShowOnInput=1,
                                          OutputDimension=3)
        second = output_of(flat).GetBlock(1)
        self.assertEqual(second.GetClassName(), "vtkImageData")
        assert_array_equal(values_of(second.GetPointData(), "SampleId"), np.arange(440, 880))
        assert_array_equal(coordinates_of(second.GetPointData()),
                           coordinates_of(output_of(flat, 1))[440:])

    def test_a_blanked_cell_is_not_fitted(self):
        image = image_with_fields()
        flags = np.where(np.arange(399) == 7, vtkDataSetAttributes.HIDDENCELL, 0).astype(np.uint8)
        image.GetCellData().AddArray(make_array("vtkGhostType", flags))
        flat = embed(image, CellArrays=["p", "rho"], UseCoordinates=0)
        self.assertEqual(self.warnings_of(flat), [])
        assert_array_equal(np.flatnonzero(np.isnan(values_of(output_of(flat, 1), "PC1"))), [7])
        self.assertEqual(figure_of(output_of(flat, 1), "UsesCells"), 1)

    def test_faults_are_named(self):
        self.assert_error(embed(image_with_fields(), CellArrays=["gone"]), 'no cell array "gone"')
        self.assert_error(embed(image_with_fields(), CellArrays=["p"], PointArrays=["p"]),
                          "not both")
        self.assert_error(embed(make_poly_data(np.eye(3)), CellArrays=["p"]), "no cells")
        self.assert_error(embed(make_poly_data(np.eye(3), [[0, 1, 7]]), CellArrays=["p"]),
                          "point 7")


if __name__ == "__main__":
    support.main()
