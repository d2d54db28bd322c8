"""A pickle is stored data."""

import copy
import pickle
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import samples
from manifold_learning.sklearn import ManifoldDeformation, StochasticNeighborProjection


def reloaded(estimator):
    return pickle.loads(pickle.dumps(estimator))


class Pickles(unittest.TestCase):
    def test_a_copy_maps_as_the_original(self):
        points, _ = samples.half_pipe(350)
        for estimator in (ManifoldDeformation(standardize=True), StochasticNeighborProjection(),
                          StochasticNeighborProjection(kernel="gaussian"),
                          StochasticNeighborProjection(method="msnp")):
            places = estimator.fit(points[:300]).transform(points[300:])
            back = estimator.inverse_transform(places)
            for other in (reloaded(estimator), copy.deepcopy(estimator)):
                assert_array_equal(other.transform(points[300:]), places)
                assert_array_equal(other.inverse_transform(places), back)
                self.assertEqual(other.verdict_, estimator.verdict_)

    def test_format_3_opens(self):
        table = samples.animals()
        with open(samples.TESTING_DATA / "animals_estimators.pickle", "rb") as file:
            estimators = pickle.load(file)
        self.assertEqual([type(estimator) for estimator in estimators],
                         [ManifoldDeformation, StochasticNeighborProjection])
        for estimator in estimators:
            self.assertEqual(estimator._model["FormatVersion"], 3)
            places = estimator.embedding_
            assert_allclose(estimator.transform(table * 1.0001), places, atol=0.02 * np.ptp(places))
            assert_allclose(estimator.inverse_transform(places)[:, 1], table["mass_g"], rtol=0.3)
            self.assertIn("n_jobs", estimator.get_params())

    def test_a_newer_format_is_refused(self):
        estimator = ManifoldDeformation().fit(samples.half_pipe(100)[0])
        estimator._model["FormatVersion"] = np.array([[99]])
        with self.assertRaisesRegex(ValueError, "format 99, but this release reads formats up to"):
            reloaded(estimator)

    def test_a_damaged_model_is_refused(self):
        points, _ = samples.blobs(90)
        fitted = StochasticNeighborProjection(kernel="gaussian").fit(points)
        for name in set(fitted._model) - {"MapOrigin"}:
            for damage in (None, np.zeros((0, 2)), np.full((7, 5), np.inf), [10 ** 6]):
                with self.subTest(name=name, damage=damage):
                    estimator = reloaded(fitted)
                    estimator._model[name] = damage
                    try:
                        places = estimator.transform(points)
                    except ValueError:
                        continue
                    # One number can stand for another.
                    self.assertEqual((np.size(fitted._model[name]), places.shape), (1, (90, 2)))


if __name__ == "__main__":
    unittest.main()
