"""Flatten Surface on meshes, scans and solids, and what is carried on a flat surface."""

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import VTK_HEXAHEDRON, vtkImageData, vtkUnstructuredGrid
from vtkmodules.vtkFiltersGeometry import vtkLinearToQuadraticCellsFilter
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

import shapes
import support
from support import embed, figure_of, make_array, make_poly_data, output_of, points_of, values_of
from test_map import map_with


def flatten(data, **properties):
    source = data if hasattr(data, "SMProxy") else support.source_of(data)
    return simple.FlattenSurface(Input=source, **properties)


def size_of(flat):
    return np.ptp(points_of(output_of(flat)), axis=0)


def tube_wall(along=11, length=3):
    """Hexahedra between the radii 0.9 and 1.1."""
    points, quads = shapes.tube(around=60, along=along)
    points[:, 2] *= length / 3
    grid = vtkUnstructuredGrid()
    grid.SetPoints(support.make_points(np.r_[points * [0.9, 0.9, 1], points * [1.1, 1.1, 1]]))
    grid.SetCells(VTK_HEXAHEDRON, support.make_cells(np.c_[quads, quads + len(points)]))
    return grid


class Surfaces(support.TestCase):
    def test_a_tube_lies_along_x_and_its_seam_is_marked(self):
        flat = flatten(make_poly_data(*shapes.tube()))
        self.assertEqual(self.warnings_of(flat), [])
        np.testing.assert_allclose(size_of(flat), [3, 2 * np.pi, 0], atol=0.01)
        geometry = output_of(flat)
        on_seam = values_of(geometry.GetPointData(), "OnSeam") == 1
        np.testing.assert_array_equal(on_seam, abs(points_of(geometry)[:, 1]) > 3.1)
        np.testing.assert_allclose(support.coordinates_of(geometry.GetPointData()),
                                   points_of(geometry)[:, :2])
        self.assertEqual(figure_of(output_of(flat, 1), "Overlap"), 0)

    def test_a_lower_strain_takes_more_cuts(self):
        bowl = simple.Sphere(ThetaResolution=40, PhiResolution=30, StartPhi=60)
        counts = []
        for limit in 0.5, 0.1, 0.03:
            flat = flatten(bowl, MaximumStrain=limit)
            self.assertLess(figure_of(output_of(flat, 1), "EdgeStrain"), limit)
            counts.append(output_of(flat).GetNumberOfPoints())
        self.assertEqual(counts[0], output_of(bowl).GetNumberOfPoints())
        self.assertTrue(counts[0] < counts[1] < counts[2], counts)

    def test_the_user_names_the_direction_the_origin_and_the_side(self):
        points, truth = shapes.bent_grid()
        for side, sign in ("Outside", -1), ("Inside", 1):
            flat = flatten(make_poly_data(points, shapes.grid_quads()), XDirection=[0, 1, 0],
                           UseOrigin=1, Origin=list(points[0]), Side=side)
            np.testing.assert_allclose(points_of(output_of(flat))[:, :2],
                                       truth[:, ::-1] * [1, sign], atol=0.02)

    def test_bad_settings_are_named(self):
        for name, value, words in (("MaximumStrain", 0, "Maximum Strain"),
                                   ("SmoothingLength", -1, "Smoothing Length"),
                                   ("XDirection", [np.inf, 0, 0], "X Direction")):
            self.assert_error(flatten(make_poly_data(*shapes.tube()), **{name: value}), words)

    def test_a_texture_seam_does_not_tear_a_sheet(self):
        points, truth = shapes.bent_grid()
        quads = shapes.grid_quads()
        beyond = (truth[quads, 0].min(axis=1) >= 6)[:, None] * len(points)
        used, corners = np.unique(quads + beyond, return_inverse=True)
        flat = embed(make_poly_data(points[used % len(points)], corners.reshape(-1, 4)))
        self.assertLess(shapes.misfit(points_of(output_of(flat)), truth[used % len(points)]), 0.003)

    def test_the_cuts_stay_while_the_cells_do(self):
        points, quads = shapes.tube()
        files = [str(self.folder / f"pulse_{step}.vtp") for step in range(4)]
        for step, name in enumerate(files):
            # The shortest way from end to end moves round.
            lean = 1 + 0.1 * points[:, :2] @ [np.cos(1.5 * step), np.sin(1.5 * step)]
            writer = vtkXMLPolyDataWriter()
            writer.SetInputData(make_poly_data(np.c_[points[:, :2], points[:, 2] * lean], quads))
            writer.SetFileName(name)
            writer.SetDataModeToBinary()
            writer.Write()
        flat = flatten(simple.XMLPolyDataReader(FileName=files))
        cells = [shapes.corners_of(output_of(flat, time=step)) for step in (2, 0, 3, 1)]
        self.assertTrue(all(own == cells[0] for own in cells))
        means = output_of(simple.TemporalStatistics(Input=flat)).GetPointData()
        self.assertEqual(len(values_of(means, "Strain_average")), len(points) + 11)


class Directions(support.TestCase):
    def setUp(self):
        super().setUp()
        self.points, truth = shapes.bent_grid(columns=100, rows=30)
        self.quads = shapes.grid_quads(100, 30)
        self.along = np.c_[np.cos(truth[:, 0] / 3), 0 * truth[:, 0], -np.sin(truth[:, 0] / 3)]

    def test_vectors_and_tensors_turn_on_points_and_cells_of_every_frame(self):
        tensor = self.along[:, :, None] * self.along[:, None]
        for quads in self.quads, None:
            data = make_poly_data(self.points, quads, Flow=2 * self.along,
                                  Stress=tensor.reshape(-1, 9),
                                  Symmetric=tensor[:, [0, 1, 2, 0, 1, 0], [0, 1, 2, 1, 2, 2]])
            if quads is not None:
                data.GetCellData().SetVectors(make_array("Flux", self.along[quads].mean(axis=1)))
            flat = embed(data)
            for time in -200, -100, 0:
                geometry = output_of(flat, time=time)
                way = np.gradient(points_of(geometry).reshape(30, 100, 3), axis=1).reshape(-1, 3)
                way /= np.linalg.norm(way, axis=1, keepdims=True)
                flow = values_of(geometry.GetPointData(), "Flow")
                self.assertLess(np.median(np.linalg.norm(flow - 2 * way, axis=1)), 0.03)
                turned = flow[:, :, None] * flow[:, None] / 4
                np.testing.assert_allclose(values_of(geometry.GetPointData(), "Stress"),
                                           turned.reshape(-1, 9), atol=1e-6)
                np.testing.assert_allclose(values_of(geometry.GetPointData(), "Symmetric"),
                                           turned[:, [0, 1, 2, 0, 1, 0], [0, 1, 2, 1, 2, 2]],
                                           atol=1e-6)
                if quads is not None:
                    self.assertEqual(geometry.GetCellData().GetVectors().GetName(), "Flux")
                    np.testing.assert_allclose(values_of(geometry.GetCellData(), "Flux"),
                                               way[quads].mean(axis=1), atol=0.03)
            np.testing.assert_array_equal(values_of(data.GetPointData(), "Flow"), 2 * self.along)

    def test_colours_labels_and_places_stay_and_so_does_all_if_asked(self):
        arrays = {"RGB": self.along, "diffuse_color": self.along, "Position": self.points,
                  "Index": (9 * self.along).astype(np.int32), "Flow": self.along}
        for turns in 1, 0:
            flat = embed(make_poly_data(self.points, self.quads, **arrays), TurnVectors=turns)
            for name, values in arrays.items():
                self.assertEqual(
                    np.array_equal(values_of(output_of(flat).GetPointData(), name), values),
                    name != "Flow" or not turns, name)


class FarPoints(support.TestCase):
    def test_points_deep_inside_a_sphere_are_placed_under_their_feet(self):
        flat = simple.FlattenSurface(Input=simple.Sphere(Radius=1, ThetaResolution=160,
                                                         PhiResolution=80))
        directions = np.random.default_rng(0).standard_normal((500, 3))
        directions /= np.linalg.norm(directions, axis=1, keepdims=True)
        on, inside = (support.output_of(simple.ManifoldMap(
            Input=support.source_of(support.make_poly_data(radius * directions)),
            Model=simple.OutputPort(flat, 1))).GetPointData() for radius in (1, 0.3))
        np.testing.assert_allclose(support.values_of(inside, "Height"), -0.7, atol=0.01)
        gaps = np.linalg.norm(support.coordinates_of(inside) - support.coordinates_of(on), axis=1)
        self.assertLess(np.quantile(gaps, 0.95), 0.05)


class Solids(support.TestCase):
    def test_the_wall_of_a_tube_is_cut_between_whole_cells_and_slices_flat(self):
        wall = support.source_of(tube_wall())
        for source in wall, simple.Tetrahedralize(Input=wall):
            flat = flatten(source)
            sizes = output_of(simple.CellSize(Input=flat)).GetCellData()
            volume = abs(values_of(sizes, "Volume")).sum()
            np.testing.assert_allclose(volume, 1.2 * np.pi, rtol=0.02)
            np.testing.assert_allclose(abs(values_of(output_of(flat, 1), "Height")), 0.1, atol=0.02)
            cut = simple.Slice(Input=flat)
            cut.SliceType.Origin, cut.SliceType.Normal = [0, 0, 0.05], [0, 0, 1]
            was = values_of(output_of(cut).GetPointData(), "OriginalPosition")
            np.testing.assert_allclose(np.hypot(was[:, 0], was[:, 1]), 1.05, atol=0.02)

    def test_long_and_curved_cells_stay_whole_at_the_seam(self):
        wall = support.source_of(tube_wall(along=4, length=20))
        quadratic = vtkLinearToQuadraticCellsFilter()
        quadratic.SetInputData(output_of(wall))
        quadratic.Update()
        for source in wall, support.source_of(quadratic.GetOutput()):
            geometry = output_of(flatten(source))
            sizes = np.ptp(points_of(geometry)[shapes.corners_of(geometry)], axis=1)
            np.testing.assert_allclose(sizes - [20 / 3, 2 * np.pi / 60, 0.2], 0, atol=0.1)

    def test_vectors_turn_with_a_wall_up_to_its_rim(self):
        wall = tube_wall()
        outward = points_of(wall) * [1, 1, 0]
        outward /= np.linalg.norm(outward, axis=1, keepdims=True)
        wall.GetPointData().AddArray(make_array("Outward", outward))
        turned = values_of(output_of(flatten(wall)).GetPointData(), "Outward")
        self.assertGreater(turned[:, 2].min(), 0.97)

    def test_a_foil_of_a_few_triangles_keeps_its_size(self):
        foil = simple.Box(XLength=2000, YLength=1000, ZLength=1)
        np.testing.assert_allclose(size_of(flatten(foil)), [2000, 1000, 1], atol=0.01)

    def test_a_tilted_layer_of_voxels_has_its_true_size(self):
        image = vtkImageData()
        image.SetDimensions(61, 61, 61)
        z, y, x = (axis.ravel() - 29.5 for axis in np.mgrid[:60, :60, :60])
        inside = ((abs(x + y + z) < 2.5 * 3 ** 0.5) & (abs(x - y) < 25 * 2 ** 0.5)
                  & (abs(x + y - 2 * z) < 15 * 6 ** 0.5))
        image.GetCellData().AddArray(make_array("Inside", inside.astype(float)))
        layer = simple.Threshold(Input=support.source_of(image), Scalars=["CELLS", "Inside"],
                                 LowerThreshold=1, UpperThreshold=1)
        # The corners of the voxels stand out by about one.
        np.testing.assert_allclose(size_of(flatten(layer)), [51, 31, 6], atol=1)
        self.assertEqual(size_of(flatten(layer, KeepHeight=0))[2], 0)

    def test_a_block_keeps_its_shape_and_says_so(self):
        flat = flatten(simple.Wavelet())
        self.assertIn("keeps its shape", " ".join(self.warnings_of(flat)))
        np.testing.assert_allclose(size_of(flat), 20)


class Heights(support.TestCase):
    def test_a_scan_lands_on_the_cells_of_a_coarse_model_with_its_deviation(self):
        corners = np.array([[0, 0, 0], [0, 4, 0], [5, 0, 0], [5, 4, 0], [5, 0, -3], [5, 4, -3.0]])
        flat = flatten(make_poly_data(corners, [[0, 2, 3, 1], [2, 4, 5, 3]]), UseOrigin=1,
                       XDirection=[1, 0, 0])
        truth = np.random.default_rng(0).uniform([0, 0, -0.1], [8, 4, 0.1], (500, 3))
        truth = truth[abs(truth[:, 0] - 5) > 0.2]
        u, v, height = truth.T
        scan = np.where((u < 5)[:, None], truth, np.c_[5 + height, v, 5 - u])
        support.save(self.folder / "model.vtt", simple.OutputPort(flat, 1))
        for model in flat, simple.OpenDataFile(str(self.folder / "model.vtt")):
            placed = output_of(map_with(model, make_poly_data(scan), MovePoints=1))
            np.testing.assert_allclose(points_of(placed), truth, atol=1e-4)
            found = values_of(placed.GetPointData(), "Height")
            np.testing.assert_allclose(found, height, atol=1e-4)
            back = map_with(model, make_poly_data(truth), Direction="Inverse")
            np.testing.assert_allclose(points_of(output_of(back)), scan, atol=1e-4)
        flat.KeepHeight = 0
        placed = output_of(map_with(flat, make_poly_data(scan), MovePoints=1))
        np.testing.assert_array_equal(points_of(placed)[:, 2], 0)

    def test_a_damaged_surface_in_a_model_is_named(self):
        table = output_of(flatten(make_poly_data(*shapes.tube())), 1)
        for name, values in (("SurfaceTriangles", [[0, 1, 10 ** 6]]), ("SurfaceMap", [[0.0, 0.0]])):
            damaged = table.NewInstance()
            damaged.DeepCopy(table)
            damaged.GetFieldData().AddArray(make_array(name, values))
            self.assert_error(map_with(support.source_of(damaged), make_poly_data(np.eye(3))), name)


if __name__ == "__main__":
    support.main()
