"""The estimators give the numbers of the VTK filters, to the last bit."""

import sys
import unittest
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.testing import assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.datasets import load_wine
from vtkmodules.vtkCommonCore import vtkObject

import samples
from manifold_learning import (
    vtkManifoldDeformation, vtkManifoldMap, vtkStochasticNeighborProjection)
from manifold_learning.sklearn import ManifoldDeformation, StochasticNeighborProjection

sys.path.append(str(Path(__file__).resolve().parents[1] / "plugin"))
from vtk_data import coordinates_of, figure_of, make_table, values_of  # noqa: E402


def table_of(rows, **more):
    """An array's columns get scikit-learn's names."""
    if not isinstance(rows, pd.DataFrame):
        rows = pd.DataFrame(rows).add_prefix("x")
    return make_table(**{name: rows[name].to_numpy() for name in rows}, **more)


def output_of(algorithm, port, *inputs, **properties):
    for index, data in enumerate(inputs):
        algorithm.SetInputDataObject(index, data)
    for name, value in properties.items():
        getattr(algorithm, "Set" + name)(value)
    algorithm.Update()
    return algorithm.GetOutputDataObject(port)


class SameNumbers(unittest.TestCase):
    def setUp(self):
        warnings.simplefilter("ignore")
        vtkObject.GlobalWarningDisplayOff()

    def compare(self, estimator, rows, labels=None, **properties):
        is_projection = isinstance(estimator, StochasticNeighborProjection)
        algorithm = vtkStochasticNeighborProjection() if is_projection else vtkManifoldDeformation()
        more = {} if labels is None else {"kind": labels}
        if more:
            properties["Labels"] = "kind"
        model = output_of(algorithm, 1, table_of(rows, **more), **properties)
        assert_array_equal(estimator.fit_transform(rows, labels), coordinates_of(model))
        self.assertEqual(estimator.dimension_, figure_of(model, "EstimatedDimension"))
        self.assertEqual(estimator.verdict_.overlap, figure_of(model, "Overlap"))
        self.assertEqual(estimator.trustworthiness_, figure_of(model, "Trustworthiness"))
        self.assertIn(estimator.summary_.partition("set standardize")[0],
                      figure_of(model, "Summary"))
        if is_projection:
            assert_array_equal(estimator.cluster_labels_, values_of(model, "Cluster"))

        new = rows[::5] * 1.01
        places = estimator.transform(new)
        assert_array_equal(places, coordinates_of(
            output_of(vtkManifoldMap(), 0, table_of(new), model)))
        if estimator.metric != "precomputed":
            wanted = make_table(**dict(zip(estimator.get_feature_names_out(), places.T.copy())))
            back = output_of(vtkManifoldMap(), 0, wanted, model, Direction=1)
            names = values_of(model.GetFieldData(), "FeatureNames")
            assert_array_equal(estimator.inverse_transform(places)[:, estimator.used_features_],
                               np.column_stack([values_of(back, name) for name in names]))

    def test_a_sheet_in_both_precisions(self):
        points, _ = samples.half_pipe(3000)
        self.compare(ManifoldDeformation(), points)
        self.compare(ManifoldDeformation(), points.astype(np.float32))

    def test_a_surface_that_is_cut(self):
        self.compare(ManifoldDeformation(2), samples.dome(), OutputDimension=2)

    def test_identifiers_units_gaps_and_empty_columns(self):
        table = samples.animals().assign(notes=np.nan, turn=np.arange(120)[::-1])
        self.compare(ManifoldDeformation(), table)
        self.compare(StochasticNeighborProjection(), table)

    def test_unnamed_columns_in_mixed_units(self):
        self.compare(StochasticNeighborProjection(), *load_wine(return_X_y=True))

    def test_settings(self):
        points, classes = samples.blobs()
        self.compare(ManifoldDeformation(3, n_neighbors=9, standardize=True, max_iter=20), points,
                     OutputDimension=3, NumberOfNeighbors=9, Standardize=1, MaximumIterations=20)
        self.compare(ManifoldDeformation(metric="cosine"), points, Metric=1)
        self.compare(ManifoldDeformation(metric="precomputed"), cdist(points, points), Metric=2)
        self.compare(StochasticNeighborProjection(method="msnp", perplexity=12), points,
                     np.array(list("abc"))[classes], Method=0, Perplexity=12)
        self.compare(StochasticNeighborProjection(method="kmsnp1", kernel="polynomial", degree=3,
                                                  kernel_width=9, regularization=2, n_landmarks=99),
                     points, Method=1, Kernel=1, Degree=3, KernelWidth=9, Regularization=2,
                     NumberOfLandmarks=99)


if __name__ == "__main__":
    unittest.main()
