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

    def test_the_last_ranks_sample_lands_on_the_whole_reference(self):
        np.testing.assert_array_equal(self.column("image", "F"), 14.5 * (np.arange(21 ** 3) % 50))

    def test_an_error_of_the_last_rank_is_reported(self):
        error, = set(self.results["error"]["errors"])
        self.assertIn('"F"', error)


if __name__ == "__main__":
    support.main()
