"""Runs parallel/job.py in other processes, and compares its results with those of a serial run."""

import functools
import pickle
import tempfile
from pathlib import Path

import numpy as np

import shapes
import support

FOLDER = Path(__file__).parent / "parallel"


def results_of(command_for):
    """`command_for` makes the command from the path of the result file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.pickle"
        support.run(command_for(str(path)))
        return pickle.loads(path.read_bytes())


def batch(launcher):
    return results_of(lambda path: [*launcher, "pvbatch", "--dr", str(FOLDER / "job.py"), path])


@functools.cache
def serial():
    return batch([])


def sorted_result(table):
    """The input's features and the result, in an order that does not depend on the split."""
    features = table.get("OriginalPosition", table.get("F"))
    order = np.lexsort(features.round(4).T)
    axes = [table[name] for name in ("PC1", "PC2", "PC3") if name in table]
    return features[order], np.column_stack(axes)[order]


class MatchesSerial:
    """Tests for a TestCase whose `results` come from several ranks."""

    def test_tables_match_the_serial_ones(self):
        for name in ("on one rank", "redistributed", "mesh", "ghosts", "blocks", "image", "series",
                     "table", "large table", "few values", "after the error"):
            with self.subTest(name):
                if name == "redistributed" and name not in self.results:
                    self.skipTest("RedistributeDataSet loses points on this system")
                (features, found), (expected_features, expected) = (
                    sorted_result(results[name]["table"]) for results in (self.results, serial()))
                np.testing.assert_allclose(features, expected_features, atol=1e-5)
                self.assertLess(shapes.misfit(found, expected), 0.01)
                self.assertEqual(self.results[name]["errors"], [])

    def test_split_rows_give_exactly_the_serial_map(self):
        for name in "table", "large table", "large clusters":
            np.testing.assert_array_equal(*(sorted_result(results[name]["table"])[1]
                                            for results in (self.results, serial())))

    def test_every_sample_has_one_row_and_its_points_have_its_id(self):
        for name, result in self.results.items():
            if not serial()[name]["table"]:
                continue
            with self.subTest(name):
                table, arrays = result["table"], result["point_arrays"]
                np.testing.assert_array_equal(table["SampleId"],
                                              serial()[name]["table"]["SampleId"])
                self.assertEqual(set(arrays["SampleId"]), set(table["SampleId"]))
                np.testing.assert_allclose(
                    table.get("OriginalPosition", table.get("F"))[arrays["SampleId"]],
                    arrays["OriginalPosition"], atol=1e-4)

    def test_figures_and_history_come_once(self):
        result = self.results["table"]
        self.assertEqual(list(result["figures"]["EstimatedDimension"]), [2])
        np.testing.assert_array_equal(result["history"]["Iteration"],
                                      np.arange(result["figures"]["NumberOfIterations"][0] + 1))
        self.assertEqual(self.results["graph"]["cells"], serial()["graph"]["cells"])

    def test_only_a_large_table_stays_split(self):
        self.assertEqual(self.results["table"]["first_rank_rows"], 1500)
        self.assertEqual(self.results["table"]["table"]["Name"], serial()["table"]["table"]["Name"])
        self.assertLessEqual(self.results["large table"]["first_rank_rows"], 60_000)

    def test_split_tube_is_cut_once(self):
        np.testing.assert_allclose(np.ptp(self.results["tube"]["points"], axis=0),
                                   [2 * np.pi, 3, 0], atol=0.02)

    def test_failed_and_empty_runs_give_nothing(self):
        for name in "error on the last rank", "empty":
            self.assertEqual(self.results[name]["table"], {})
            self.assertIsNone(self.results[name]["points"])
