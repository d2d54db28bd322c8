"""Split data under mpirun pvbatch gives the serial result."""

import parallel_results
import support
from launchers import mpirun


class TwoRanks(parallel_results.MatchesSerial, support.TestCase):
    RANKS = 2

    @classmethod
    def setUpClass(cls):
        support.require_programs("mpirun")
        cls.results = parallel_results.batch(mpirun(cls.RANKS))

    def test_the_first_rank_reports_an_error_of_the_last(self):
        error, = set(self.results["error on the last rank"]["errors"])
        self.assertIn('no column "F"', error)


class ThreeRanks(TwoRanks):
    RANKS = 3


if __name__ == "__main__":
    support.main()
