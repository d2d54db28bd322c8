"""What scikit-learn and Python expect of an estimator."""

import os
import signal
import subprocess
import sys
import threading
import tracemalloc
import unittest
import warnings

import numpy as np
from numpy.testing import assert_array_equal
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import samples
from manifold_learning.sklearn import ManifoldDeformation, StochasticNeighborProjection


class EstimatorChecks(unittest.TestCase):
    def check(self, estimator):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            estimator_checks.check_estimator(estimator)
            # Those that scikit-learn runs only on its own estimators.
            for name in ("check_dataframe_column_names_consistency", "check_set_output_transform",
                         "check_set_output_transform_pandas", "check_param_validation",
                         "check_global_output_transform_pandas",
                         "check_transformer_get_feature_names_out",
                         "check_transformer_get_feature_names_out_pandas"):
                # Before 1.3, one name has a typing error.
                check = (getattr(estimator_checks, name, None)
                         or getattr(estimator_checks, name.replace("output", "ouptut")))
                with self.subTest(name):
                    check(type(estimator).__name__, estimator)

    def test_deformation(self):
        self.check(ManifoldDeformation())

    def test_projection(self):
        self.check(StochasticNeighborProjection())

    def test_linear_projection(self):
        self.check(StochasticNeighborProjection(method="msnp"))

    def test_cross_validation_cuts_a_distance_matrix_both_ways(self):
        points, classes = samples.blobs()
        distances = np.linalg.norm(points[:, None] - points, axis=2)
        steps = make_pipeline(StochasticNeighborProjection(metric="precomputed"),
                              KNeighborsClassifier())
        scores = cross_val_score(steps, distances, classes, cv=2, error_score="raise")
        self.assertGreater(scores.min(), 0.95)


class Running(unittest.TestCase):
    def test_no_vtk_is_loaded(self):
        code = ("import sys, manifold_learning.sklearn;"
                "assert not [name for name in sys.modules if 'vtk' in name.lower()]")
        subprocess.run([sys.executable, "-c", code], check=True)

    def test_another_thread_can_interrupt_a_fit(self):
        estimator = StochasticNeighborProjection()
        points, _ = samples.blobs(200_000)
        main = threading.main_thread().ident
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)

        def interrupt_inside_the_core():
            # This thread sees that frame only while the core has released the interpreter.
            while not done.wait(0.01):
                frame = sys._current_frames()[main]
                if frame.f_code.co_name == "_solve":
                    return os.kill(os.getpid(), signal.SIGINT)

        done = threading.Event()
        watcher = threading.Thread(target=interrupt_inside_the_core)
        watcher.start()
        self.addCleanup(done.set)
        returned = []
        sys.setprofile(lambda _, event, call: event == "c_return"
                       and call.__name__ == "project" and returned.append(call))
        self.addCleanup(sys.setprofile, None)
        with self.assertRaises(KeyboardInterrupt):
            estimator.fit(points)
        self.assertEqual(returned, [])
        self.assertRaises(NotFittedError, estimator.transform, points)
        self.assertEqual(estimator.fit_transform(points[:90]).shape, (90, 2))

    def test_floats_are_copied_once_and_not_widened(self):
        wide = np.tile(samples.half_pipe(400)[0], 700).astype(np.float32)
        for table in (wide, np.asfortranarray(wide)):
            tracemalloc.start()
            ManifoldDeformation().fit(table)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            self.assertLess(peak, 1.25 * table.nbytes)

    def test_layout_and_threads_do_not_matter(self):
        points = np.tile(samples.half_pipe()[0], 2)
        points.flags.writeable = False
        expected = ManifoldDeformation().fit_transform(points)
        padded = np.zeros(len(points), [("flag", "u1"), ("values", "f8", 6)])
        padded["values"] = points
        for table in (np.asfortranarray(points), points[::-1, ::-1].copy()[::-1, ::-1],
                      padded["values"], points.astype(">f8"), points.tolist()):
            assert_array_equal(ManifoldDeformation(n_jobs=1).fit_transform(table), expected)


if __name__ == "__main__":
    unittest.main()
