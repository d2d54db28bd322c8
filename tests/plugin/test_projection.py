"""StochasticNeighborProjection, and its table as a model."""

import numpy as np
from paraview import simple

import shapes
import support
from support import output_of, source_of
from test_map import copy_of, map_with, places_of
from vtk_data import coordinates_of, figure_of, make_poly_data, make_table, points_of, values_of

METHODS = ("MSNP", "KMSNP1", "KMSNP2")


def classes(count, seed):
    """Four classes, apart on two axes that carry less variance than the six others."""
    labels = np.arange(count) % 4
    rows = np.random.default_rng(seed).standard_normal((count, 8))
    rows[:, :2] = 0.15 * rows[:, :2] + np.c_[labels % 2, labels // 2]
    return rows, labels


ROWS, LABELS = classes(400, 0)
FRESH, FRESH_LABELS = classes(200, 1)


def project(data, **properties):
    return simple.StochasticNeighborProjection(Input=source_of(data), **properties)


def recognition(model):
    fresh = places_of(output_of(map_with(model, make_table(F=FRESH))))
    gaps = np.linalg.norm(fresh[:, None] - coordinates_of(output_of(model, 1)), axis=2)
    return (LABELS[gaps.argmin(axis=1)] == FRESH_LABELS).mean()


class Projection(support.TestCase):
    def test_the_three_ports_are_those_of_the_deformation(self):
        points, _ = shapes.roll(500)
        model = project(make_poly_data(points))
        self.assertEqual(self.warnings_of(model), [])
        table = output_of(model, 1)
        self.assertEqual(coordinates_of(table).shape, (500, 2))
        self.assertGreater(figure_of(table, "Trustworthiness"), 0.97)
        self.assertEqual(output_of(model, 2).GetNumberOfRows(),
                         figure_of(table, "NumberOfIterations") + 1)
        np.testing.assert_allclose(points_of(output_of(model))[:, :2], coordinates_of(table),
                                   atol=1e-9)
        phases = support.watch_phases(model)
        np.testing.assert_allclose(points_of(output_of(model, time=-200)), points, atol=1e-6)
        self.assertEqual(phases, [])

    def test_labels_of_numbers_or_text_make_it_discriminative(self):
        texts = np.array(["north", "south", "east", "west"])[LABELS]
        numbers = LABELS.astype(float)
        texts[-40:], texts[-20:], numbers[-40:] = "", "NA", np.nan
        for method in METHODS:
            self.assertLess(recognition(project(make_table(F=ROWS), Method=method,
                                                Kernel="Gaussian")), 0.6)
            by_text, by_number = (project(make_table(F=ROWS, L=labels), Method=method, Labels="L")
                                  for labels in (texts, numbers))
            self.assertGreater(recognition(by_text), 0.8)
            np.testing.assert_array_equal(coordinates_of(output_of(by_text, 1)),
                                          coordinates_of(output_of(by_number, 1)))

    def test_a_missing_label_array_is_named(self):
        self.assert_error(project(make_table(F=ROWS), Labels="Kind"), '"Kind"')

    def test_msnp_is_affine_however_far_out(self):
        model = project(make_table(F=ROWS), Method="MSNP", Standardize=1)
        affine = np.linalg.lstsq(np.c_[ROWS, np.ones(400)], coordinates_of(output_of(model, 1)),
                                 rcond=None)[0]
        mapped = output_of(map_with(model, make_table(F=100 * FRESH)))
        np.testing.assert_allclose(places_of(mapped), np.c_[100 * FRESH, np.ones(200)] @ affine,
                                   atol=1e-8)
        self.assertTrue(values_of(mapped, "OffManifold").all())

    def test_a_saved_kernel_model_is_its_documented_formula(self):
        model = project(make_table(F=ROWS), NumberOfLandmarks=150)
        path = str(self.folder / "model.vtt")
        support.save(path, simple.OutputPort(model, 1))
        saved = simple.OpenDataFile(path)
        fields = output_of(saved).GetFieldData()
        rows = np.r_[ROWS, FRESH]
        gaps = np.linalg.norm(rows[:, None] - ROWS[values_of(fields, "LandmarkIds")], axis=2)
        kernel = np.exp(-0.5 * (gaps / values_of(fields, "KernelWidth")) ** 2)
        image = kernel @ values_of(fields, "ProjectionWeights")
        image += values_of(fields, "ProjectionBias")
        self.assertEqual(kernel.shape[1], 150)
        found = places_of(output_of(map_with(saved, make_table(F=rows))))
        np.testing.assert_allclose(found, image, atol=1e-9)
        np.testing.assert_array_equal(found[:400], coordinates_of(output_of(model, 1)))

    def test_a_saved_local_model_is_its_documented_formula(self):
        model = project(make_table(F=1000 * ROWS))
        path = str(self.folder / "model.vtt")
        support.save(path, simple.OutputPort(model, 1))
        saved = simple.OpenDataFile(path)
        table = output_of(saved)
        self.assertEqual(figure_of(table, "Kernel"), "Local")
        image = []
        for gaps in np.linalg.norm(FRESH[:, None] - ROWS, axis=2):
            near = gaps.argsort()[:10]
            places = coordinates_of(table)[near] / figure_of(table, "CauchyScale")
            kernel = (1 / gaps[near] - 1 / (1.001 * gaps[near[-1]])) ** 2

            def weights(place):
                return kernel / (1 + ((places - place) ** 2).sum(axis=1))

            place = max(places, key=lambda place: weights(place).sum())
            for _ in range(5):
                place = np.average(places, 0, weights(place))
            image.append(place * figure_of(table, "CauchyScale"))
        found = places_of(output_of(map_with(saved, make_table(F=1000 * FRESH))))
        np.testing.assert_allclose(found, image, atol=1e-6)

    def test_clusters_are_numbered_by_size_on_points_and_rows(self):
        truth = np.repeat([2, 0, 1], [60, 240, 100])
        points = ROWS[:, 2:5] + 20 * truth[:, None]
        model = project(make_poly_data(points))
        np.testing.assert_array_equal(values_of(output_of(model, 1), "Cluster"), truth)
        np.testing.assert_array_equal(values_of(output_of(model).GetPointData(), "Cluster"), truth)

    def test_random_labels_are_warned_of_and_real_ones_are_not(self):
        real = project(make_table(F=ROWS, L=LABELS), Labels="L")
        self.assertEqual(self.warnings_of(real), [])
        self.assertAlmostEqual(figure_of(output_of(real, 1), "RecognitionRate"), recognition(real),
                               delta=0.08)
        random = project(make_table(F=ROWS[:, 2:], L=LABELS), Labels="L")
        [warning] = self.warnings_of(random)
        self.assertIn("held-out", warning)
        for name in ("RecognitionRate", "ChanceRate"):
            self.assertAlmostEqual(figure_of(output_of(random, 1), name), 0.25, delta=0.06)

    def test_every_kernel_and_metric_maps_near_twins_next_to_their_samples(self):
        gaps = np.linalg.norm(ROWS[:, None] - ROWS, axis=2)
        for rows, properties in ((ROWS, dict(Kernel="Polynomial", Degree=3, Standardize=1)),
                                 (ROWS, dict(Kernel="Linear", Metric="Cosine", Method="KMSNP1")),
                                 (ROWS, dict(Metric="Cosine")),
                                 (gaps, dict(Metric="Precomputed", Kernel="Gaussian")),
                                 (gaps, dict(Metric="Precomputed"))):
            model = project(make_table(F=rows), **properties)
            found = places_of(output_of(map_with(model, make_table(F=rows + 1e-8))))
            np.testing.assert_allclose(found, coordinates_of(output_of(model, 1)), atol=1e-5)

    def test_a_model_without_all_its_landmarks_is_refused(self):
        table = copy_of(output_of(project(make_table(F=ROWS)), 1))
        table.RemoveRow(5)
        self.assert_error(map_with(source_of(table), make_table(F=FRESH)), "lacks rows")

    def test_an_embedding_of_its_table_does_not_inherit_the_projection(self):
        first = project(make_table(F=ROWS))
        second = simple.ManifoldDeformation(Input=simple.OutputPort(first, 1))
        self.assertEqual(figure_of(output_of(second, 1), "Mapping"), "Interpolation")


if __name__ == "__main__":
    support.main()
