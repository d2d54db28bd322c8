"""ManifoldDeformation among ParaView's own filters, writers, states and traces."""

import numpy as np
from paraview import servermanager, simple, smtrace

import shapes
import support
from support import coordinates_of, output_of, points_of, values_of

ROLL = str(support.TESTING_DATA / "swiss_roll.vtp")
GRID, TRUTH = shapes.bent_grid()


def bent_sheet():
    return support.source_of(support.make_poly_data(GRID, shapes.grid_quads(), X=TRUTH[:, 0]))


def extent_of(proxy):
    return np.ptp(points_of(output_of(proxy)), axis=0)


class Chains(support.TestCase):
    def test_after_threshold_clip_and_calculator(self):
        doubled = simple.Calculator(Input=bent_sheet(), Function="2*coords", CoordinateResults=1)
        kept = simple.Threshold(Input=doubled, Scalars="X", LowerThreshold=0, UpperThreshold=9)
        clipped = simple.Clip(Input=kept, ClipType="Scalar", Scalars="X", Value=1.25, Invert=0)
        np.testing.assert_allclose(extent_of(simple.ManifoldDeformation(Input=clipped)),
                                   [15.5, 8, 0], atol=0.05)

    def test_after_contour(self):
        radius = simple.Calculator(Input=simple.Wavelet(WholeExtent=[-8, 8, 0, 8, 0, 6]),
                                   Function="sqrt(coordsX^2+coordsY^2)")
        half_pipe = simple.Contour(Input=radius, ContourBy="Result", Isosurfaces=[6.5])
        np.testing.assert_allclose(extent_of(simple.ManifoldDeformation(Input=half_pipe)),
                                   [6.5 * np.pi, 6, 0], atol=0.1)

    def test_before_contour_clip_threshold_and_glyph(self):
        flat = simple.ManifoldDeformation(Input=bent_sheet())
        for later, extent in (
            (simple.Contour(Input=flat, ContourBy="X", Isosurfaces=[5.2]), [0, 4, 0]),
            (simple.Clip(Input=flat, ClipType="Scalar", Scalars="X", Value=5.2), [5.2, 4, 0]),
            (simple.Threshold(Input=flat, Scalars="X", LowerThreshold=0, UpperThreshold=3),
             [3, 4, 0]),
        ):
            np.testing.assert_allclose(extent_of(later), extent, atol=0.03)
        arrows = simple.Glyph(Input=flat, OrientationArray="DeformingField", GlyphMode="All Points")
        phases = support.watch_phases(flat)
        start = points_of(output_of(arrows, time=-199))
        self.assertTrue(np.isfinite(start).all())
        self.assertGreater(np.ptp(start[:, 2]), 3)
        self.assertEqual(phases, [])

    def test_a_subset_of_the_result_is_that_of_the_whole(self):
        image = simple.Wavelet(WholeExtent=[0, 12, 0, 6, 0, 0])
        corner = simple.ExtractSubset(Input=simple.ManifoldDeformation(Input=image),
                                      VOI=[0, 2, 0, 1, 0, 0])
        np.testing.assert_allclose(np.abs(points_of(output_of(corner))).max(axis=0), [6, 3, 0],
                                   atol=0.01)

    def test_streamed_pieces_add_up_to_the_whole(self):
        flat = simple.ManifoldDeformation(Input=simple.Sphere(EndPhi=60))
        counts = [output_of(flat).GetNumberOfPoints()]
        algorithm = flat.GetClientSideObject()
        for piece in 0, 1:
            algorithm.UpdatePiece(piece, 2, 0)
            counts.append(algorithm.GetOutputDataObject(0).GetNumberOfPoints())
        self.assertEqual(counts[1:], [counts[0], 0])

    def test_table_to_points_on_either_side(self):
        points, truth = shapes.roll()
        table = support.source_of(support.make_table(**dict(zip("xyz", points.T))))
        flat = simple.ManifoldDeformation(
            Input=simple.TableToPoints(Input=table, XColumn="x", YColumn="y", ZColumn="z"))
        plot = simple.TableToPoints(Input=simple.OutputPort(flat, 1), XColumn="PC1", YColumn="PC2",
                                    ZColumn="PC2", a2DPoints=1)
        self.assertLess(shapes.misfit(points_of(output_of(plot)), truth), 0.01)

    def test_writers(self):
        flat = simple.ManifoldDeformation(Input=bent_sheet())
        for name in "flat.vtp", "flat.vtk", "flat.ply":
            support.save(self.folder / name, flat)
            reopened = output_of(simple.OpenDataFile(str(self.folder / name)))
            np.testing.assert_allclose(points_of(reopened), points_of(output_of(flat)), atol=1e-4)
        simple.SaveData(str(self.folder / "flat.csv"), simple.OutputPort(flat, 1))
        rows = np.genfromtxt(self.folder / "flat.csv", delimiter=",", names=True)
        self.assertLess(shapes.misfit(np.c_[rows["PC1"], rows["PC2"]], TRUTH), 0.003)

    def test_selected_rows_lead_to_their_points(self):
        flat = support.embed(support.make_poly_data(*shapes.tube()), OutputDimension=2)
        seam_row = values_of(output_of(flat).GetPointData(), "SampleId")[-1]
        rows = simple.ExtractSelection(
            Input=simple.OutputPort(flat, 1),
            Selection=simple.IDSelectionSource(FieldType="ROW", IDs=[0, int(seam_row), 0, 205]))
        ids = sorted(values_of(output_of(rows), "SampleId"))
        query = simple.SelectionQuerySource(
            ElementType="Point Data", QueryString="|".join(f"(SampleId == {id_})" for id_ in ids))
        arrays = output_of(simple.ExtractSelection(Input=flat, Selection=query)).GetPointData()
        found = values_of(arrays, "SampleId")
        self.assertEqual(set(found), {seam_row, 205})
        self.assertEqual(list(found).count(seam_row), 2)
        np.testing.assert_array_equal(values_of(arrays, "OriginalPosition"),
                                      shapes.tube()[0][found])


class Sessions(support.TestCase):
    SETTINGS = dict(PointArrays=["Width"], NumberOfNeighbors=12, MaximumIterations=150)

    def assert_same_filter(self, expected):
        flat = simple.FindSource("ManifoldDeformation1")
        np.testing.assert_array_equal(coordinates_of(output_of(flat, 1)), expected)
        flat.UpdatePipelineInformation()
        self.assertEqual(list(flat.TimestepValues), list(range(-150, 1)))

    def make_filter(self):
        flat = simple.ManifoldDeformation(Input=simple.OpenDataFile(ROLL),
                                          registrationName="ManifoldDeformation1", **self.SETTINGS)
        return coordinates_of(servermanager.Fetch(flat, idx=1))

    def test_state(self):
        expected = self.make_filter()
        simple.SaveState(str(self.folder / "state.pvsm"))
        self.tearDown()
        servermanager.LoadState(str(self.folder / "state.pvsm"))
        self.assert_same_filter(expected)

    def test_trace(self):
        smtrace.start_trace()
        expected = self.make_filter()
        script = smtrace.stop_trace()
        self.tearDown()
        exec(script, {})
        self.assert_same_filter(expected)

    def test_panel_has_the_defaults_of_the_class(self):
        proxy = simple.ManifoldDeformation(Input=bent_sheet())
        configured = proxy.GetClientSideObject()
        # Printing needs no Python wrapper of the class.
        own = [str(algorithm).partition("MarkArray")[2]
               for algorithm in (configured, configured.NewInstance())]
        self.assertIn("StepsPerIteration", own[0])
        self.assertEqual(*own)

    def test_panel_is_short_and_documented(self):
        proxy = simple.ManifoldDeformation(Input=bent_sheet())
        properties = {name: proxy.GetProperty(name).SMProperty for name in proxy.ListProperties()}
        for name, definition in properties.items():
            self.assertGreater(len(definition.GetDocumentation().GetDescription()), 30, name)
        shown = {name for name, definition in properties.items()
                 if definition.GetPanelVisibility() == "default"} - {"Input", "TimestepValues"}
        self.assertEqual(shown, {"Columns", "PointArrays", "CellArrays", "UseCoordinates",
                                 "Standardize", "OutputDimension"})
        offered = properties["PointArrays"].FindDomain("vtkSMArrayListDomain")
        self.assertEqual([offered.GetString(i) for i in range(offered.GetNumberOfStrings())], ["X"])
        self.assertEqual(list(proxy.PointArrays), [])


if __name__ == "__main__":
    support.main()
