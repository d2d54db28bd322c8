"""One session in the real GUI under Xvfb, with each filter picked from the menu and applied."""

import pickle
import tempfile
import unittest
from pathlib import Path

import numpy as np
from paraview import simple

import shapes
import support
from gui import events
from launchers import XVFB_RUN

TESTS = Path(__file__).resolve().parent
CLICKED_ROW = 2


def summary_of(source):
    return support.output_of(source).GetFieldData().GetAbstractArray("Summary").GetValue(0)


def require_client_part():
    if "libpqComponents" not in Path("/proc/self/maps").read_text():
        raise unittest.SkipTest("The plugin was built without its Qt client part")


class Gui(support.TestCase):
    @classmethod
    def setUpClass(cls):
        support.require_programs("xvfb-run", "paraview")
        require_client_part()
        source = simple.OpenDataFile(str(support.TESTING_DATA / "swiss_roll.vtp"))
        cls.roll = support.output_of(source).NewInstance()
        cls.roll.DeepCopy(support.output_of(source))
        flat = simple.ManifoldDeformation(Input=source)
        tube = simple.FlattenSurface(
            Input=support.source_of(support.make_poly_data(*shapes.tube())))
        with tempfile.TemporaryDirectory() as folder:
            script, record = Path(folder) / "events.xml", Path(folder) / "record.pickle"
            # ParaView fails if a widget is not as expected.
            events.write(
                script, events.next_step(),
                events.choose("ManifoldDeformation"), events.apply(),
                events.expect_summary(summary_of(flat)), events.next_step(), events.play(),
                events.select_row(CLICKED_ROW), events.next_step(),
                *(events.click_heading(x) for x in range(20, 280, 40)), events.next_step(),
                events.choose("FlattenSurface"), events.apply(),
                events.expect_summary(summary_of(tube)), events.next_step(),
                events.type_in("MaximumStrain/DoubleLineEdit0", "0.2"), events.apply(),
                events.next_step(),
                events.choose("StochasticNeighborProjection"),
                events.type_in("Labels/ComboBox", "quadrant"), events.apply(), events.next_step())
            support.run([*XVFB_RUN, "paraview", "--dr", f"--script={TESTS / 'gui/record.py'}",
                         f"--test-script={script}", "--exit"],
                        MANIFOLD_TESTS=str(TESTS), MANIFOLD_RECORD=str(record))
            cls.record = pickle.loads(record.read_bytes())

    def test_apply_shows_the_result_in_three_views(self):
        truth = np.column_stack([support.values_of(self.roll.GetPointData(), name)
                                 for name in ("Length", "Width")])
        self.assertLess(shapes.misfit(self.record["roll"]["points"], truth), 0.01)
        for name in ("roll", "sensors"):
            self.assertEqual(self.record[name]["views"],
                             {0: "RenderView", 1: "SpreadSheetView", 2: "XYChartView"})
            self.assertEqual(self.record[name]["view_count"], 3)

    def test_the_map_faces_the_camera_and_fills_a_large_active_view(self):
        for name in ("roll", "tube", "sensors"):
            with self.subTest(name):
                seen = self.record[name]
                np.testing.assert_allclose(seen["direction"], [0, 0, -1], atol=1e-9)
                self.assertTrue(0.6 < np.abs(seen["screen"]).max() < 1)
                self.assertGreater(seen["area"] / self.record["whole area"], 0.55)
                self.assertTrue(seen["has_focus"])

    def test_the_colours_are_the_inputs_or_else_telling_ones(self):
        self.assertEqual(self.record["roll"]["color"], "Length")
        # Its strain is round-off.
        self.assertEqual(self.record["tube"]["color"], "PC1")
        self.assertEqual(self.record["sensors"]["color"], "quadrant")

    def test_the_legend_is_beside_the_curves_and_lists_no_empty_one(self):
        chart = self.record["chart"]
        self.assertEqual(chart["series"], [f"VarianceRatio{axis}" for axis in (1, 2, 3)])
        self.assertGreaterEqual(chart["legend_start"], chart["plot_end"])

    def test_play_stays_in_view_and_does_not_solve_again(self):
        frames, reaches = zip(*self.record["frames"])
        self.assertTrue(any(np.allclose(frame, support.points_of(self.roll), atol=1e-4)
                            for frame in frames))
        self.assertGreaterEqual(len({frame.tobytes() for frame in frames}), 20)
        self.assertLess(max(reaches), 1)
        np.testing.assert_array_equal(self.record["played"], self.record["roll"]["points"])
        self.assertEqual(self.record["phases"], [])

    def test_the_axes_are_the_first_columns_after_the_row_id(self):
        clicked = [name for name in dict.fromkeys(self.record["sorted by"])
                   if name != "vtkOriginalIndices"]
        self.assertEqual(clicked[:2], ["PC1", "PC2"])

    def test_a_selected_row_is_highlighted_on_the_geometry(self):
        self.assertEqual(self.record["highlighted"], [CLICKED_ROW])
        self.assertEqual(self.record["cleared"], [])

    def test_flatten_surface_shows_its_seams_and_no_table(self):
        self.assertEqual(self.record["tube"]["views"], {0: "RenderView"})
        # The tube's axis lies along x, so the two sides of the cut are the map's top and bottom.
        across = self.record["seams"][:, 1] - self.record["tube"]["points"][:, 1].mean()
        np.testing.assert_allclose(np.abs(across), np.pi, atol=0.05)
        self.assertEqual(set(np.sign(across)), {-1, 1})

    def test_another_apply_keeps_the_users_colours_and_camera(self):
        again = self.record["applied again"]
        self.assertEqual(again["color"], "SampleId")
        self.assertEqual(again["direction"], self.record["chosen"]["direction"])
        self.assertEqual(self.record["sources"].count("Seams"), 1)


if __name__ == "__main__":
    support.main()
