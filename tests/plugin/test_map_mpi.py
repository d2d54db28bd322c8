"""ManifoldMap and StochasticNeighborProjection on three ranks."""

import numpy as np

import parallel_results
import shapes
import support
from launchers import mpirun


class ThreeRanks(support.TestCase):
    @classmethod
    def setUpClass(cls):
        support.require_programs("mpirun")
        script = str(parallel_results.FOLDER / "maps.py")
        cls.results = parallel_results.results_of(
            lambda path: [*mpirun(3), "pvbatch", "--dr", script, path])

    def column(self, case, name):
        self.assertEqual(self.results[case]["errors"], [])
        return np.concatenate([part[name] for part in self.results[case]["parts"] if name in part])

    def test_split_rows_go_there_and_back(self):
        for size in "small", "large":
            np.testing.assert_allclose(self.column(f"{size} round trip", "F"),
                                       shapes.roll(300, seed=1)[0], atol=0.3)

    def test_the_stored_projection_gives_the_fitted_places(self):
        for size in "small", "large":
            np.testing.assert_allclose(self.column(f"{size} projection", "PC1"),
                                       self.column(f"{size} fitted", "PC1"), atol=1e-6)

    def test_a_saved_model_reaches_every_rank(self):
        np.testing.assert_array_equal(self.column("saved", "OffManifoldDistance"), np.zeros(600))

    def test_a_model_saved_by_all_ranks_reopens(self):
        for size in "small", "large":
            for suffix in "vtt", "pvtt":
                np.testing.assert_array_equal(self.column(f"{size} {suffix}", "PC1"),
                                              self.column(f"{size} live", "PC1"))

    def test_a_missing_file_is_an_error_and_no_hang(self):
        cases = [name for name in self.results if name.startswith("missing")]
        self.assertEqual(len(cases), 8)
        for name in cases:
            self.assertIn("missing.csv", " ".join(self.results[name]["errors"]), name)

    def test_the_last_ranks_sample_lands_on_the_whole_reference(self):
        np.testing.assert_array_equal(self.column("image", "F"), 14.5 * (np.arange(21 ** 3) % 50))

    def test_scales_and_identifiers_rest_on_all_ranks(self):
        truth = np.c_[self.column("units", "mass"), self.column("units", "depth")]
        found = np.c_[self.column("units", "PC1"), self.column("units", "PC2")]
        self.assertLess(shapes.misfit(found, truth / truth.std(axis=0)), 1e-3)
        np.testing.assert_allclose(self.column("parameters", "mass"), truth[:, 0], atol=1)

    def test_the_fields_and_labels_of_runs_come_from_all_ranks(self):
        np.testing.assert_array_equal(self.column("runs", "speed"), 10 * np.arange(9))
        np.testing.assert_array_equal(self.column("runs", "q")[:, 0], -2 * np.arange(9))

    def test_shared_points_and_ghost_cells_count_once(self):
        for name, count in ("points", 130), ("cells", 108):
            places = self.column(name, "OriginalPosition")
            self.assertEqual(len(places), count)
            # The array has as much variance as the coordinates.
            axes = np.c_[self.column(name, "PC1"), self.column(name, "PC2")]
            self.assertAlmostEqual(axes.var(axis=0).sum() / places.var(axis=0).sum(), 2, delta=0.1)
            self.assertTrue(np.isfinite(self.column(f"{name} on input", "PC1")).all())

    def test_an_error_of_the_last_rank_is_reported(self):
        error, = set(self.results["error"]["errors"])
        self.assertIn('"F"', error)


class LittleMemory(support.TestCase):
    def test_ranks_that_cannot_each_hold_all_rows_fit_a_subset(self):
        support.require_programs("mpirun")
        script = str(parallel_results.FOLDER / "subset.py")
        # Enough for one fit of the rows, but not for two.
        limit = "PV_HOST_MEMORY_LIMIT=100000"
        found, warnings = parallel_results.results_of(
            lambda path: ["env", limit, *mpirun(2), "pvbatch", "--dr", script, path])
        self.assertLess(shapes.misfit(found, shapes.roll(100_000)[1]), 0.01)
        warning, = warnings
        self.assertIn("of 100000 only", warning)


if __name__ == "__main__":
    support.main()
