"""A model and a state that were saved in each format still work."""

import contextlib

import numpy as np
from paraview import simple

import support
from support import output_of
from test_map import map_with, places_of
from vtk_data import coordinates_of, figure_of, make_poly_data, make_table, points_of, values_of


class Fixtures(support.TestCase):
    def test_the_model_projects_its_samples_twins_to_their_stored_places(self):
        model = simple.OpenDataFile(str(support.TESTING_DATA / "sensors_model.vtt"))
        table = output_of(model)
        self.assertEqual(figure_of(table, "FormatVersion"), 1)
        twins = make_table(**{name: values_of(table, name) + 1e-9
                              for name in values_of(table.GetFieldData(), "FeatureNames")})
        np.testing.assert_allclose(places_of(output_of(map_with(model, twins))),
                                   coordinates_of(table), atol=1e-6)

    def test_the_state_loads_and_runs(self):
        with contextlib.chdir(support.TESTING_DATA):
            simple.LoadState("maps.pvsm")
            self.assertEqual(simple.FindSource("Classes").Labels, "quadrant")
            self.assertEqual({source.Standardize.GetData()
                              for source in simple.GetSources().values()
                              if "Standardize" in source.ListProperties()}, {"Off", "On"})
            classes = output_of(simple.FindSource("Classes"), 1)
            placed, spiral = (output_of(simple.FindSource(name)) for name in ("Placed", "Spiral"))
        self.assertEqual(len(values_of(classes.GetFieldData(), "LandmarkIds")), 100)
        self.assertEqual(list(values_of(placed, "OffManifoldDistance")), [0] * 600)
        x, _, z = points_of(spiral).T
        radius = np.hypot(x, z)
        np.testing.assert_allclose(np.c_[x, z], radius[:, None] * np.c_[np.cos(radius),
                                                                        np.sin(radius)], atol=1)
        self.assertAlmostEqual(np.hypot(np.diff(x), np.diff(z)).sum(), 80, delta=2)

    def test_the_model_of_a_surface_carries_the_height_both_ways(self):
        model = simple.OpenDataFile(str(support.TESTING_DATA / "arch_model.vtt"))
        self.assertEqual(figure_of(output_of(model), "FormatVersion"), 2)
        point = np.array([[0, 1.1, 0.4]])
        placed = map_with(model, make_poly_data(point), MovePoints=1)
        np.testing.assert_allclose(points_of(output_of(placed))[0, 2], 0.1, atol=0.01)
        back = map_with(model, placed, Direction="Inverse")
        np.testing.assert_allclose(points_of(output_of(back)), point, atol=1e-3)

    def test_the_state_with_a_flat_surface_loads_and_runs(self):
        with contextlib.chdir(support.TESTING_DATA):
            simple.LoadState("arch.pvsm")
            self.assertEqual(simple.FindSource("Flat").MaximumStrain, 0.05)
            size = np.ptp(points_of(output_of(simple.FindSource("Flat"))), axis=0)
            line = points_of(output_of(simple.FindSource("Line over the arch")))
        np.testing.assert_allclose(size, [2, np.pi, 0], atol=0.01)
        np.testing.assert_allclose(np.hypot(line[:, 0], line[:, 1]), 1.2, atol=0.01)

    def test_the_model_with_scales_and_gaps_places_new_rows_in_their_cluster(self):
        model = simple.OpenDataFile(str(support.TESTING_DATA / "animals_model.vtt"))
        table = output_of(model)
        self.assertEqual(figure_of(table, "FormatVersion"), 3)
        twins = make_table(**{name: values_of(table, name) * (1 + 1e-9)
                              for name in values_of(table.GetFieldData(), "FeatureNames")})
        stored = coordinates_of(table)
        np.testing.assert_allclose(places_of(output_of(map_with(model, twins))), stored, atol=1e-3)
        places = places_of(output_of(map_with(model, make_table(
            mass_g=[900.0, 7200], length_mm=[np.nan, 80], stride_m=[0.12, 0.17],
            pulse_bpm=[210.0, 105]))))
        nearest = np.linalg.norm(places[:, None] - stored, axis=2).argmin(axis=1)
        self.assertEqual(list(nearest // 40), [0, 2])

    def test_the_state_with_clusters_and_cells_loads_and_runs(self):
        with contextlib.chdir(support.TESTING_DATA):
            simple.LoadState("animals.pvsm")
            kinds = values_of(output_of(simple.FindSource("Kinds"), 1), "Cluster")
            placed, grid = (output_of(simple.FindSource(name))
                            for name in ("Placed animals", "Cells"))
        self.assertEqual(sorted(map(set, kinds.reshape(3, 40)), key=min), [{0}, {1}, {2}])
        self.assertEqual(list(values_of(placed, "OffManifoldDistance")), [0] * 120)
        self.assertEqual(grid.GetClassName(), "vtkImageData")
        self.assertEqual(coordinates_of(grid.GetCellData()).shape, (72, 2))


if __name__ == "__main__":
    support.main()
