"""The shapes that meshes are given, and the frames that lead there."""

import numpy as np
from numpy.testing import assert_allclose
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import shapes
import support
from shapes import grid_quads
from support import (
    coordinates_of, make_poly_data, make_structured, output_of, points_of, source_of, values_of)


def lattice(*axes):
    """The coordinates of a grid's points, the first axis running fastest."""
    return [values.ravel() for values in np.meshgrid(*axes[::-1], indexing="ij")[::-1]]


def rolled_sheet():
    """The points and quads of a 300 x 100 sheet, wound more than once and tilted."""
    heading = np.linspace(0, 1, 60) ** 1.2 * 8
    profile = np.r_[[[0, 0]], np.cumsum(5 * np.c_[np.cos(heading), np.sin(heading)], axis=0)]
    points = np.c_[np.tile(profile, (11, 1)), np.repeat(np.linspace(0, 100, 11), 61)]
    tilt = np.linalg.qr(np.random.default_rng(0).standard_normal((3, 3)))[0]
    return points @ tilt + 500, grid_quads(61, 11)


def tube():
    """Of height 9, which is more than its circumference."""
    points, cells = shapes.tube(40, 10)
    return make_poly_data(points * [1, 1, 3], cells)


def flatten(source):
    return simple.ManifoldDeformation(Input=source, OutputDimension=2)


def triangles_of(proxy):
    """The corners of the triangles of a proxy's surface: triangle, corner, axis."""
    surface = output_of(simple.Triangulate(Input=simple.ExtractSurface(Input=proxy)))
    return points_of(surface)[vtk_to_numpy(surface.GetPolys().GetConnectivityArray())].reshape(
        -1, 3, 3)


def area_vectors(corners):
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2


class Flattening(support.TestCase):
    def assert_extent(self, proxy, extent):
        assert_allclose(np.ptp(coordinates_of(output_of(proxy, 1)), axis=0), extent, rtol=1e-4)

    def assert_flat_without_flips(self, source, area_tolerance):
        areas = area_vectors(triangles_of(flatten(source)))
        assert_allclose(areas[:, :2], 0, atol=1e-9 * np.abs(areas).max())
        self.assertEqual(len(set(np.sign(areas[:, 2]))), 1)
        before = np.linalg.norm(area_vectors(triangles_of(source)), axis=1).sum()
        assert_allclose(abs(areas[:, 2].sum()), before, rtol=area_tolerance)

    def test_a_rolled_sheet_comes_out_at_true_scale_in_every_form(self):
        points, cells = rolled_sheet()
        sheet = source_of(make_poly_data(points, cells))
        mixed = np.where(np.arange(len(cells))[:, None] % 3 == 0, cells[:, ::-1], cells)
        soup = make_poly_data(points[cells.ravel()], np.arange(cells.size).reshape(-1, 4))
        blocks = vtkMultiBlockDataSet()
        blocks.SetBlock(0, make_poly_data(points[:6 * 61], grid_quads(61, 6)))
        blocks.SetBlock(1, make_poly_data(points[5 * 61:], grid_quads(61, 6)))
        for name, source in {
            "quads": sheet,
            "strips": simple.TriangleStrips(Input=simple.Triangulate(Input=sheet)),
            "unstructured": simple.AppendDatasets(Input=sheet),
            "structured": source_of(make_structured(points, 61, 11, 1)),
            "mixed winding": source_of(make_poly_data(points, mixed)),
            "soup": source_of(soup),
            "blocks": source_of(blocks),
        }.items():
            with self.subTest(name):
                self.assert_extent(simple.ManifoldDeformation(Input=source), [300, 100])

    def test_the_frames_lead_from_the_input_to_the_map(self):
        sheet = source_of(make_poly_data(*rolled_sheet()))
        for source in [sheet, source_of(tube()), simple.Sphere(), simple.Cylinder()]:
            flat = flatten(source)
            start = values_of(output_of(flat).GetPointData(), "OriginalPosition")
            frames = np.array([points_of(output_of(flat, time=t)) for t in flat.TimestepValues])
            radius = np.sqrt(start.var(axis=0).sum())
            assert_allclose(frames[0], start, atol=1e-5 * radius)
            moves = np.sqrt((np.diff(frames, axis=0) ** 2).sum(axis=2).mean(axis=1))
            self.assertLess(moves.max(), radius / 3)
            self.assertGreaterEqual((moves > 0).sum(), 20)

    def test_a_tube_becomes_a_rectangle(self):
        assert_allclose(np.ptp(points_of(output_of(flatten(source_of(tube())))), axis=0),
                        [9, 80 * np.sin(np.pi / 40), 0], atol=1e-4)

    def test_paraviews_closed_sources_lie_flat(self):
        self.assert_flat_without_flips(simple.Sphere(), 0.05)
        self.assert_flat_without_flips(simple.Sphere(ThetaResolution=50, PhiResolution=50), 0.05)
        for source in [simple.Cylinder(), simple.Box(), simple.Cone()]:
            self.assert_flat_without_flips(source, 1e-4)

    def test_public_meshes_lie_flat(self):
        for name in ["bunny", "punctured_torus", "garment_skirt", "cortex_cut"]:
            with self.subTest(name):
                path = support.public_data(f"meshes/{name}.ply")
                self.assert_flat_without_flips(simple.OpenDataFile(str(path)), 0.1)

    def test_a_bent_bar_of_volume_cells_unbends(self):
        angle, across, up = lattice(np.linspace(0, np.pi, 61), *2 * [np.linspace(-0.5, 0.5, 4)])
        points = np.c_[(10 + across) * np.cos(angle), (10 + across) * np.sin(angle), up]
        hexahedra = source_of(make_structured(points, 61, 4, 4))
        for source in [hexahedra, simple.Tetrahedralize(Input=hexahedra)]:
            bar = coordinates_of(output_of(simple.ManifoldDeformation(Input=source), 1))
            self.assertEqual(bar.shape[1], 3)
            assert_allclose(np.ptp(bar[:, 0]), 10 * np.pi, rtol=0.01)
            self.assertLess(np.ptp(bar[:, 1:], axis=0).max(), 1.5)


if __name__ == "__main__":
    support.main()
