"""The real GUI under Xvfb: pick the filter from the menu, press Apply, press Play."""

import pickle
from pathlib import Path

import numpy as np
from paraview import simple

import shapes
import support
from launchers import XVFB_RUN

TESTS = Path(__file__).resolve().parent


class Gui(support.TestCase):
    def test_apply_and_play(self):
        support.require_programs("xvfb-run", "paraview")
        path = self.folder / "record.pickle"
        support.run([*XVFB_RUN, "paraview", "--dr", f"--script={TESTS / 'gui/record.py'}",
                     f"--test-script={TESTS / 'gui/apply_and_play.xml'}", "--exit"],
                    MANIFOLD_TESTS=str(TESTS), MANIFOLD_RECORD=str(path))
        record = pickle.loads(path.read_bytes())

        roll = support.output_of(simple.OpenDataFile(str(support.TESTING_DATA / "swiss_roll.vtp")))
        truth = np.column_stack([support.values_of(roll.GetPointData(), name)
                                 for name in ("Length", "Width")])
        self.assertLess(shapes.misfit(record["applied"], truth), 0.01)
        self.assertEqual(record["views"], {0: "RenderView", 1: "SpreadSheetView", 2: "XYChartView"})
        self.assertEqual(sorted(record["series"]), [f"VarianceRatio{i}" for i in range(1, 7)])

        self.assertTrue(any(np.allclose(frame, support.points_of(roll), atol=1e-4)
                            for frame in record["frames"]))
        self.assertGreaterEqual(len({frame.tobytes() for frame in record["frames"]}), 20)
        np.testing.assert_array_equal(record["played"], record["applied"])
        self.assertEqual(record["phases"], [])


if __name__ == "__main__":
    support.main()
