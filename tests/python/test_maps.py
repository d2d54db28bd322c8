"""The estimators' results, against shapes whose flat form is known."""

import unittest
import warnings

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist, squareform
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score

import samples
from manifold_learning.sklearn import (
    ManifoldDeformation, ManifoldWarning, StochasticNeighborProjection)


class Quiet(unittest.TestCase):
    """A warning that a test does not expect fails it."""

    def setUp(self):
        caught = warnings.catch_warnings()
        caught.__enter__()
        self.addCleanup(caught.__exit__, None, None, None)
        warnings.simplefilter("error", ManifoldWarning)


class Deformation(Quiet):
    def test_a_sheet_is_unrolled_at_its_scale(self):
        points, flat = samples.half_pipe()
        fitted = ManifoldDeformation().fit(points)
        self.assertEqual((fitted.dimension_, fitted.local_dimension_), (2, 2))
        self.assertTrue(fitted.verdict_.is_sound)
        self.assertIn("The dimension is 2", fitted.summary_)
        assert_allclose(pdist(fitted.embedding_), pdist(flat), atol=0.05)

    def test_new_rows_go_there_and_back(self):
        points, flat = samples.half_pipe(700)
        fitted = ManifoldDeformation().fit(points[:600])
        places = fitted.transform(points)
        assert_array_equal(places[:600], fitted.embedding_)
        assert_allclose(pdist(places[600:]), pdist(flat[600:]), atol=0.05)
        assert_allclose(fitted.inverse_transform(places), points, atol=0.03)

    def test_a_closed_surface_is_cut_and_mapped_back(self):
        points = samples.dome()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ManifoldWarning)
            fitted = ManifoldDeformation(2).fit(points)
        self.assertIn("SurfaceTriangles", fitted._model)
        assert_array_equal(fitted.transform(points), fitted.embedding_)
        errors = np.linalg.norm(fitted.inverse_transform(fitted.embedding_) - points, axis=1)
        self.assertLess(np.quantile(errors, 0.99), 0.01)

    def test_a_changed_result_leaves_the_model_alone(self):
        points, _ = samples.half_pipe()
        estimator = ManifoldDeformation()
        places = estimator.fit_transform(points)
        expected = places.copy()
        places[:] = 0
        assert_array_equal(estimator.transform(points), expected)

    def test_the_fitted_array_may_change(self):
        points, _ = samples.half_pipe()
        fitted = ManifoldDeformation().fit(points)
        given = points.copy()
        points -= 1
        assert_array_equal(fitted.transform(given), fitted.embedding_)

    def test_masked_labels_are_unknown(self):
        points, _ = samples.half_pipe()
        labels = np.ma.masked_where(np.arange(len(points)) % 3 == 0, 1.0 * (points[:, 0] > 0))
        assert_array_equal(StochasticNeighborProjection().fit_transform(points, labels),
                           StochasticNeighborProjection().fit_transform(points,
                                                                        labels.filled(np.nan)))

    def test_masked_values_are_gaps(self):
        points = np.tile(samples.half_pipe()[0], 3)
        points[::9, 4] = -9999
        masked = np.ma.masked_equal(points, -9999)
        assert_array_equal(ManifoldDeformation().fit_transform(masked),
                           ManifoldDeformation().fit_transform(masked.filled(np.nan)))

    def test_a_bad_map_has_a_warning_and_a_verdict(self):
        with self.assertWarnsRegex(ManifoldWarning, "Raise n_components") as caught:
            fitted = ManifoldDeformation(1).fit(samples.half_pipe()[0])
        self.assertEqual(caught.filename, __file__)
        self.assertFalse(fitted.verdict_.is_sound)

    def test_rows_with_too_many_gaps_get_nan(self):
        points, _ = samples.half_pipe()
        points[5, 0], points[9, 2] = np.nan, np.inf
        with self.assertWarnsRegex(ManifoldWarning, "2 of 600"):
            fitted = ManifoldDeformation().fit(points)
        assert_array_equal(np.flatnonzero(np.isnan(fitted.embedding_[:, 0])), [5, 9])
        with self.assertWarnsRegex(ManifoldWarning, "1 of 6 "):
            assert_array_equal(fitted.transform(points[:6]), fitted.embedding_[:6])

    def test_bad_input_names_its_cause(self):
        points, _ = samples.half_pipe(200)
        fitted = ManifoldDeformation().fit(points)
        with self.assertRaisesRegex(ValueError, "3 columns, but the model takes 2"):
            fitted.inverse_transform(points)
        with self.assertRaisesRegex(ValueError, "n_components is 25, but must be"):
            fitted.set_params(n_components=25).fit(points)
        self.assertRaises(NotFittedError, fitted.transform, points)
        with self.assertRaisesRegex(ValueError, "must be square"):
            ManifoldDeformation(metric="precomputed").fit(points)
        fitted = ManifoldDeformation(metric="precomputed").fit(squareform(pdist(points)))
        with self.assertRaisesRegex(ValueError, "no features to map back to"):
            fitted.inverse_transform(fitted.embedding_)


class DataFrames(Quiet):
    def test_an_identifier_is_left_out_and_units_are_scaled(self):
        table = samples.animals().set_index(np.arange(120) + 7)
        estimator = StochasticNeighborProjection().set_output(transform="pandas")
        places = estimator.fit_transform(table)
        self.assertEqual(list(places), ["PC1", "PC2"])
        assert_array_equal(places.index, table.index)
        assert_array_equal(estimator.used_features_, [1, 2, 3, 4])
        for words in ('"animal_id" was left out', "were scaled", "estimated in 6 of 120"):
            self.assertIn(words, estimator.summary_)
        self.assertEqual(adjusted_rand_score(np.arange(120) // 40, estimator.cluster_labels_), 1)
        back = estimator.inverse_transform(places)
        self.assertTrue(np.isnan(back[:, 0]).all())
        assert_allclose(back[:, 1], table["mass_g"], rtol=0.3)

    def test_names_decide_what_shares_a_unit(self):
        points = samples.half_pipe()[0] * [1, 0.05, 1]
        for names, is_scaled in (("x y z", False), ("mass speed age", True)):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", ManifoldWarning)
                fitted = ManifoldDeformation().fit(pd.DataFrame(points, columns=names.split()))
            self.assertEqual("were scaled" in fitted.summary_, is_scaled)

    def test_an_empty_column_is_named_and_left_out(self):
        points, _ = samples.half_pipe()
        table = pd.DataFrame(points, columns=["x", "y", "z"])
        table.insert(1, "notes", pd.array([None] * len(table), dtype="Float64"))
        with self.assertWarnsRegex(ManifoldWarning, '"notes"'):
            places = ManifoldDeformation().fit_transform(table)
        assert_array_equal(places, ManifoldDeformation().fit_transform(points))


class Labels(Quiet):
    def test_any_kind_of_label_gives_one_map(self):
        points, classes = samples.blobs()
        numbers = np.where(np.arange(len(points)) % 7 == 0, np.nan, classes)
        texts = [None if np.isnan(number) else "abc"[int(number)] for number in numbers]
        fitted = StochasticNeighborProjection().fit(points, numbers)
        self.assertGreater(fitted.recognition_rate_, 0.95)
        for labels in (texts, pd.Series(texts, dtype="category"), pd.array(numbers, dtype="Int64")):
            assert_array_equal(StochasticNeighborProjection().fit_transform(points, labels),
                               fitted.embedding_)
        self.assertIsNone(fitted.fit(points).recognition_rate_)

    def test_labels_must_match_the_rows(self):
        points, classes = samples.blobs()
        with self.assertRaisesRegex(ValueError, "239 labels, but X has 240"):
            StochasticNeighborProjection().fit(points, classes[1:])


if __name__ == "__main__":
    unittest.main()
