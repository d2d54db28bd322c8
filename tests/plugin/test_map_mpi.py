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
