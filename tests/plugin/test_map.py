"""ManifoldMap: both directions, saved models, and its place in the pipeline."""

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkMultiBlockDataSet

import shapes
import support
from support import output_of, source_of
from vtk_data import (
    coordinates_of, make_array, make_poly_data, make_table, names_of, points_of, values_of)

FITTED, FITTED_FLAT = shapes.roll(1500, seed=0)
FRESH, FRESH_FLAT = shapes.roll(500, seed=1)


def map_with(model, data, **properties):
    """`model` is an embedding filter or a reader, and `data` a source or a data object."""
    port = 1 if model.GetNumberOfOutputPorts() > 1 else 0
    source = data if hasattr(data, "SMProxy") else source_of(data)
    return simple.ManifoldMap(Input=source, Model=simple.OutputPort(model, port), **properties)


def places_of(data):
    return coordinates_of(data if data.IsA("vtkTable") else data.GetPointData())


def copy_of(table):
    copy = table.NewInstance()
    copy.DeepCopy(table)
    return copy


class Forward(support.TestCase):
    def test_new_points_are_as_accurate_as_fitted_ones(self):
        mapped = map_with(support.embed(make_poly_data(FITTED)), make_poly_data(FRESH))
        self.assertEqual(self.warnings_of(mapped), [])
        result = output_of(mapped)
        self.assertLess(shapes.misfit(places_of(result), FRESH_FLAT), 0.01)
        np.testing.assert_array_equal(points_of(result), FRESH)
        self.assertLess(values_of(result.GetPointData(), "OffManifold").mean(), 0.01)

    def test_a_wide_column_of_an_embedding_comes_out_once(self):
        wide = np.sin(np.linspace(0, 9, 2000) + np.linspace(0, 3, 40)[:, None])
        model = support.embed(make_table(Wide=wide), OutputDimension=2)
        for direction, names in ("Forward", ["Wide"]), ("Inverse", ["Wide", "InputWide"]):
            with self.subTest(direction):
                table = output_of(simple.ManifoldMap(
                    Input=simple.OutputPort(model, 1), Model=simple.OutputPort(model, 1),
                    Direction=direction))
                fields = table.GetFieldData()
                self.assertEqual([name for name in names_of(table) if "Wide" in name], [])
                self.assertEqual(values_of(fields, "WideColumns"), names)
                self.assertEqual([name for name in names_of(fields) if name.endswith("Wide")],
                                 names)
                np.testing.assert_allclose(values_of(fields, "Wide"), wide, atol=1e-3)
                np.testing.assert_array_equal(values_of(fields, names[-1]), wide)
                self.assertEqual([name for name in values_of(fields, "LabelColumns")
                                  if "Wide" in name], names[-1:])
        self.assertEqual(values_of(output_of(model, 1).GetFieldData(), "WideColumns"), ["Wide"])

    def test_fitted_rows_return_and_the_batch_does_not_matter(self):
        for properties in ({}, dict(Standardize=1), dict(Metric="Cosine")):
            model = support.embed(make_table(A=FITTED[:, 0], B=FITTED[:, 1:]), **properties)
            rows = np.r_[FITTED, FRESH]
            whole, part = (
                places_of(output_of(map_with(model, make_table(B=some[:, 1:], A=some[:, 0]))))
                for some in (rows, rows[-2:]))
            np.testing.assert_array_equal(whole[:1500], coordinates_of(output_of(model, 1)))
            np.testing.assert_array_equal(whole[-2:], part)

    def test_far_and_missing_rows_are_flagged(self):
        normal = FRESH[0] * [1, 0, 1] / np.hypot(FRESH[0, 0], FRESH[0, 2])
        rows = np.array([FRESH[0], FRESH[0] + 2 * normal, [np.nan, 0, 0]])
        mapped = map_with(support.embed(make_table(F=FITTED)), make_table(F=rows))
        warning, = self.warnings_of(mapped)
        self.assertIn("1 of 3", warning)
        result = output_of(mapped)
        self.assertEqual(list(values_of(result, "OffManifold")), [0, 1, 1])
        np.testing.assert_allclose(values_of(result, "OffManifoldDistance"), [0, 2, np.nan],
                                   atol=0.3)

    def test_precomputed_distances_map_like_their_points(self):
        fitted = FITTED[:700]
        own, fresh = (np.linalg.norm(rows[:, None] - fitted, axis=2) for rows in (fitted, FRESH))
        model = support.embed(make_table(D=own), Metric="Precomputed")
        found = places_of(output_of(map_with(model, make_table(D=fresh))))
        self.assertLess(shapes.misfit(found, FRESH_FLAT), 0.015)
        self.assert_error(map_with(model, make_table(PC1=[0.], PC2=[0.]), Direction="Inverse"),
                          "Precomputed")

    def test_blocks_keep_their_structure_and_move_onto_the_flat_geometry(self):
        model = support.embed(make_poly_data(FITTED + 1000))
        blocks = vtkMultiBlockDataSet()
        blocks.SetBlock(0, make_poly_data(FITTED[:10] + 1000))
        blocks.SetBlock(2, make_poly_data(FITTED[10:30] + 1000))
        result = output_of(map_with(model, blocks, MovePoints=1))
        self.assertIsNone(result.GetBlock(1))
        np.testing.assert_allclose(points_of(result.GetBlock(2)),
                                   points_of(output_of(model))[10:30], atol=1e-9)
        self.assertEqual(names_of(blocks.GetBlock(0).GetPointData()), [])

    def test_time_is_the_inputs_and_the_model_is_read_once(self):
        moving = simple.TimeSource(XAmplitude=1)
        cube = np.random.default_rng(0).uniform(-2, 3, (600, 3))
        mapped = map_with(support.embed(make_poly_data(cube)), moving)
        phases = support.watch_phases(mapped)
        times = list(moving.TimestepValues)
        for time in times[:3]:
            result = output_of(mapped, time=time)
            np.testing.assert_array_equal(points_of(result),
                                          points_of(output_of(moving, time=time)))
            self.assertLess(shapes.misfit(places_of(result), points_of(result)), 0.05)
        self.assertEqual([name for name, _ in phases].count("Reading samples"), 1)

    def test_a_changed_model_is_followed(self):
        model = support.embed(make_table(F=FITTED))
        mapped = map_with(model, make_table(F=FRESH))
        self.assertEqual(places_of(output_of(mapped)).shape[1], 2)
        model.OutputDimension = 1
        self.assertEqual(places_of(output_of(mapped)).shape[1], 1)

    def test_empty_input_gives_empty_output(self):
        mapped = map_with(support.embed(make_table(F=FITTED)), make_table())
        self.assertEqual(self.warnings_of(mapped), [])
        self.assertEqual(output_of(mapped).GetNumberOfRows(), 0)


class Inverse(support.TestCase):
    def test_a_grid_on_the_flat_geometry_lands_on_the_surface(self):
        points, _ = shapes.bent_grid(49, 17)
        model = support.embed(make_poly_data(points + 500, shapes.grid_quads(49, 17)))
        x, y, z = points_of(output_of(model)).mean(axis=0)
        plane = simple.Plane(Origin=[x - 5, y - 1.5, z], Point1=[x + 5, y - 1.5, z],
                             Point2=[x - 5, y + 1.5, z], XResolution=40, YResolution=7)
        result = output_of(map_with(model, plane, Direction="Inverse"))
        landed = points_of(result) - 500
        np.testing.assert_allclose(np.hypot(landed[:, 0], landed[:, 2]), 3, atol=0.01)
        np.testing.assert_allclose(np.linalg.norm(np.diff(landed[:41], axis=0), axis=1), 0.25,
                                   atol=0.01)
        self.assertEqual(result.GetNumberOfCells(), 280)
        self.assertFalse(values_of(result.GetPointData(), "OffManifold").any())

    def test_it_undoes_forward_in_the_features_own_units(self):
        def table(rows):
            return make_table(A=1000 * rows[:, 0], B=rows[:, 1:])

        model = support.embed(table(FITTED), Standardize=1, OutputDimension=2)
        back = output_of(map_with(model, map_with(model, table(FRESH)), Direction="Inverse"))
        found = np.c_[values_of(back, "A") / 1000, values_of(back, "B")]
        self.assertLess(shapes.radius_of(found - FRESH), 0.01 * shapes.radius_of(FRESH))

    def test_components_are_not_mixed_and_places_off_the_map_are_flagged(self):
        model = support.embed(make_table(F=np.r_[FITTED[:600], FITTED[600:1200] + 1000]))
        places = np.r_[coordinates_of(output_of(model, 1)) + 0.3, [[1e4, 0]]]
        result = output_of(map_with(model, make_table(PC1=places[:, 0], PC2=places[:, 1]),
                                    Direction="Inverse"))
        gaps = values_of(result, "F")[:-1] - values_of(output_of(model, 1), "F")
        self.assertLess(abs(gaps).max(), 1)
        self.assertEqual(values_of(result, "OffManifold")[-1], 1)


def blob_image(angle, on_cells):
    """A coloured blob that circles the centre of 40 x 30 pixels."""
    x, y = np.meshgrid(np.arange(40) - 20, np.arange(30) - 15)
    blob = np.exp(-((x - 8 * np.cos(angle)) ** 2 + (y - 8 * np.sin(angle)) ** 2) / 50).ravel()
    image = vtkImageData()
    image.SetDimensions(40 + on_cells, 30 + on_cells, 1)
    arrays = image.GetCellData() if on_cells else image.GetPointData()
    arrays.AddArray(make_array("Color", np.c_[blob, 1 - blob]))
    return image


def blob_model(on_cells):
    blocks = vtkMultiBlockDataSet()
    for step in range(36):
        blocks.SetBlock(step, blob_image(step * np.pi / 18, on_cells))
    return simple.ManifoldDeformation(Input=simple.SnapshotsToTable(Input=source_of(blocks)),
                                      OutputDimension=2)


class Images(support.TestCase):
    def test_a_point_between_two_images_gives_the_image_between_them(self):
        for on_cells in (0, 1):
            model = blob_model(on_cells)
            path = str(self.folder / f"model{on_cells}.vtt")
            support.save(path, simple.OutputPort(model, 1))
            places = points_of(output_of(model))
            line = simple.Line(Point1=places[3], Point2=places[4], Resolution=2)
            mapped = map_with(simple.OpenDataFile(path), line, Direction="Inverse", Sample=1,
                              Reference=source_of(blob_image(0, on_cells)))
            result = output_of(mapped)
            self.assertEqual(result.GetDimensions(), (40 + on_cells, 30 + on_cells, 1))
            found, truth = (values_of(image.GetAttributes(on_cells), "Color")
                            for image in (result, blob_image(3.5 * np.pi / 18, on_cells)))
            np.testing.assert_allclose(found, truth, atol=0.04)
            self.assertEqual(values_of(result.GetFieldData(), "OffManifold")[0], 0)

    def test_the_stack_that_was_fitted_serves_as_the_reference(self):
        stack = simple.Wavelet(WholeExtent=[-5, 5, -4, 4, 0, 11])
        model = simple.ManifoldDeformation(Input=simple.SnapshotsToTable(Input=stack))
        mapped = map_with(model, simple.OutputPort(model, 1), Direction="Inverse", Sample=7,
                          Reference=stack)
        found, slices = (values_of(output_of(proxy).GetPointData(), "RTData").reshape(12, -1)
                         for proxy in (mapped, stack))
        np.testing.assert_array_equal(found, slices[[7] * 12])

    def test_a_reference_or_sample_that_does_not_fit_is_named(self):
        model, place = blob_model(0), make_table(PC1=[0.], PC2=[0.])
        self.assert_error(map_with(model, place, Direction="Inverse", Reference=simple.Sphere()),
                          "Reference", "2400")
        self.assert_error(map_with(model, place, Direction="Inverse", Sample=1,
                                   Reference=source_of(blob_image(0, 0))), "Sample")


class Models(support.TestCase):
    def setUp(self):
        super().setUp()
        self.model = support.embed(make_table(A=FITTED[:, 0], B=FITTED[:, 1:]))
        self.fresh = make_table(A=FRESH[:, 0], B=FRESH[:, 1:])

    def reopened(self, name):
        support.save(self.folder / name, simple.OutputPort(self.model, 1))
        return simple.OpenDataFile(str(self.folder / name))

    def test_a_vtt_copy_gives_the_same_result(self):
        live, saved = (places_of(output_of(map_with(model, self.fresh)))
                       for model in (self.model, self.reopened("model.vtt")))
        np.testing.assert_array_equal(live, saved)

    def test_a_csv_copy_is_refused(self):
        self.assert_error(map_with(self.reopened("model.csv"), self.fresh), "CSV", ".vtt")

    def test_the_wrong_port_is_named(self):
        self.assert_error(simple.ManifoldMap(Input=source_of(self.fresh), Model=self.model),
                          "Embedding port")

    def test_whatever_a_model_lacks_is_named(self):
        for name in ("PC2", "B", "Component", "Metric", "FeatureColumns", "MapOrigin", "Mapping"):
            table = copy_of(output_of(self.model, 1))
            table.GetRowData().RemoveArray(name)
            table.GetFieldData().RemoveArray(name)
            self.assert_error(map_with(source_of(table), self.fresh), "Model", f'"{name}"')

    def test_a_later_format_is_refused(self):
        table = copy_of(output_of(self.model, 1))
        table.GetFieldData().GetArray("FormatVersion").SetTuple1(0, 99)
        self.assert_error(map_with(source_of(table), self.fresh), "format 99")

    def test_features_that_do_not_match_are_named(self):
        self.assert_error(map_with(self.model, make_table(C=FRESH)), '"A", "B"')
        self.assert_error(map_with(self.model, make_table(A=FRESH[:, 0], B=FRESH)),
                          '"B" has 3 components')
        self.assert_error(map_with(self.model, self.fresh, Direction="Inverse"), '"PC1", "PC2"')


if __name__ == "__main__":
    support.main()
