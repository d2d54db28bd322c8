"""Cells of every kind, seams, and composite input."""

import numpy as np
from paraview import simple
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.vtkFiltersSources import vtkCellTypeSource

import shapes
import support
from shapes import part_of
from support import (
    coordinates_of, embed, figure_of, make_array, make_cells, make_points, make_poly_data,
    make_structured, names_of, output_of, points_of, source_of, values_of)

GRID, TRUTH = shapes.bent_grid()
QUADS = shapes.grid_quads()
TUBE_AREA = 3 * 80 * np.sin(np.pi / 40)


def unstructured(points, cell_type, corners):
    grid = model.vtkUnstructuredGrid()
    grid.SetPoints(make_points(points))
    grid.SetCells(cell_type, make_cells(corners))
    return grid


def stripped(data):
    return simple.TriangleStrips(Input=simple.Triangulate(Input=source_of(data)))


class Meshes(support.TestCase):
    def assert_flat_with_area(self, parts, area):
        areas = np.concatenate([shapes.signed_areas(part) for part in parts])
        self.assertEqual(len(set(np.sign(areas))), 1)
        self.assertAlmostEqual(abs(areas.sum()) / area, 1, delta=0.005)

    def test_every_kind_of_surface_keeps_its_cells(self):
        ids = np.arange(len(GRID)).reshape(9, 25)
        nodes = (0, 0), (0, 2), (2, 2), (2, 0), (0, 1), (1, 2), (2, 1), (1, 0), (1, 1)
        biquadratic = np.column_stack([ids[y:y + 7:2, x:x + 23:2].ravel() for y, x in nodes])
        for data in (
            make_poly_data(GRID, QUADS),
            output_of(stripped(make_poly_data(GRID, QUADS))),
            unstructured(GRID, model.VTK_POLYGON, QUADS),
            unstructured(GRID, model.VTK_BIQUADRATIC_QUAD, biquadratic),
            make_structured(GRID, 25, 9, 1),
        ):
            with self.subTest(f"{data.GetClassName()}, cell type {data.GetCellType(0)}"):
                flat = embed(data)
                geometry, table = output_of(flat), output_of(flat, 1)
                self.assertEqual(figure_of(table, "NumberOfNeighbors"), 0)
                self.assertLess(shapes.misfit(coordinates_of(table), TRUTH), 0.003)
                self.assertEqual(geometry.GetClassName(), data.GetClassName())
                self.assertEqual(shapes.corners_of(geometry), shapes.corners_of(data))
                cells = geometry.GetCellData()
                np.testing.assert_allclose(values_of(cells, "AreaDistortion"), 1, atol=0.005)
                np.testing.assert_allclose(values_of(cells, "AngleDistortion"), 0, atol=0.5)

    def test_images_and_their_pixels_may_bend(self):
        image = simple.Wavelet(WholeExtent=[0, 0, -3, 3, 2, 14])
        pixels = simple.AppendDatasets(Input=image)
        for source, kind in (image, "vtkStructuredGrid"), (pixels, "vtkUnstructuredGrid"):
            geometry = output_of(simple.ManifoldDeformation(Input=source))
            self.assertEqual(geometry.GetClassName(), kind)
            self.assertEqual(geometry.GetCellType(0), model.VTK_QUAD)
            self.assertIn("RTData", names_of(geometry.GetPointData()))
            triangles = simple.Triangulate(Input=simple.ExtractSurface(Input=source_of(geometry)))
            self.assert_flat_with_area([output_of(triangles)], 6 * 12)

    def test_every_cell_type_gives_neighbors(self):
        for cell_type, dimension in (
            (model.VTK_CUBIC_LINE, 1), (model.VTK_QUADRATIC_EDGE, 1),
            (model.VTK_QUADRATIC_TRIANGLE, 2), (model.VTK_BEZIER_QUADRILATERAL, 2),
            (model.VTK_WEDGE, 3), (model.VTK_QUADRATIC_TETRA, 3), (model.VTK_PYRAMID, 3),
            (model.VTK_LAGRANGE_HEXAHEDRON, 3),
        ):
            with self.subTest(cell_type):
                block = vtkCellTypeSource()
                block.SetCellType(cell_type)
                block.SetBlocksDimensions(5, 4, 3)
                block.Update()
                table = output_of(embed(block.GetOutput()), 1)
                self.assertEqual(figure_of(table, "NumberOfNeighbors"), 0)
                self.assertEqual(figure_of(table, "EstimatedDimension"), dimension)
                self.assertLess(shapes.misfit(coordinates_of(table), points_of(block.GetOutput())),
                                0.01)

    def test_polyline_straightens(self):
        turn = np.linspace(0, 12, 200)
        line = make_poly_data(np.c_[np.cos(turn), np.sin(turn), turn / 500])
        line.SetLines(make_cells([np.arange(200)]))
        found = coordinates_of(output_of(embed(line), 1))
        self.assertLess(shapes.misfit(found, turn[:, None]), 0.005)

    def test_a_bent_bar_is_straightened_beside_a_larger_block(self):
        along, y, z = np.meshgrid(np.linspace(0, np.pi, 60), *[[-0.5, 0, 0.5]] * 2, indexing="ij")
        bar = np.stack([(10 + z) * np.cos(along), y, (10 + z) * np.sin(along)], -1).reshape(-1, 3)
        block = np.indices((10, 10, 10)).reshape(3, -1).T + 20.0
        parts = [source_of(make_structured(block, 10, 10, 10)),
                 source_of(make_structured(bar, 3, 3, 60))]
        flat = simple.ManifoldDeformation(Input=simple.AppendDatasets(Input=parts))
        places = coordinates_of(output_of(flat, 1))
        self.assertLess(shapes.misfit(places[:1000], block), 1e-6)
        self.assertAlmostEqual(np.ptp(places[1000:, 0]), 10 * np.pi, delta=0.3)

    def test_a_block_that_keeps_its_shape_shows_its_links(self):
        block = np.indices((4, 4, 4)).reshape(3, -1).T.astype(float)
        flat = embed(make_structured(block, 4, 4, 4), ShowNeighborGraph=1)
        self.assertIn("keeps its shape", self.warnings_of(flat)[0])
        ends = {tuple(sorted(line)) for line in shapes.corners_of(output_of(flat))}
        are_neighbors = abs(block[:, None] - block).max(axis=2) == 1
        self.assertEqual(ends, set(zip(*np.nonzero(np.triu(are_neighbors)))))

    def test_solid_unbends(self):
        along, y, z = np.meshgrid(np.linspace(0, 4, 60), [0, 0.5, 1], [0, 0.5, 1], indexing="ij")
        bar = np.stack([(10 + z) * np.cos(along), y, (10 + z) * np.sin(along)], -1).reshape(-1, 3)
        table = output_of(embed(make_structured(bar, 3, 3, 60), OutputDimension=3), 1)
        self.assertEqual(figure_of(table, "NumberOfNeighbors"), 0)
        self.assertGreater(np.ptp(values_of(table, "PC1")), 0.9 * 42)

    def test_cells_are_not_used_with_other_features(self):
        data = make_poly_data(GRID, QUADS, Height=TRUTH[:, 1])
        for properties in dict(PointArrays=["Height"]), dict(Standardize=1):
            flat = embed(data, **properties)
            self.assertGreater(figure_of(output_of(flat, 1), "NumberOfNeighbors"), 0)
            self.assertEqual(output_of(flat).GetNumberOfPolys(), len(QUADS))

    def test_normals_go_and_textures_stay(self):
        data = make_poly_data(GRID, QUADS)
        data.GetPointData().SetNormals(make_array("N", GRID))
        data.GetPointData().SetVectors(make_array("Flow", GRID))
        data.GetPointData().SetTCoords(make_array("Own", TRUTH))
        data.GetCellData().SetNormals(make_array("N", GRID[QUADS[:, 0]]))
        geometry = output_of(embed(data))
        arrays = geometry.GetPointData()
        self.assertNotIn("N", names_of(arrays) + names_of(geometry.GetCellData()))
        self.assertEqual(arrays.GetVectors().GetName(), "Flow")
        np.testing.assert_array_equal(values_of(arrays, "Own"), TRUTH)

    def test_texture_coordinates_show_the_map_on_the_original_surface(self):
        arrays = output_of(embed(make_poly_data(GRID, QUADS), Iteration=0)).GetPointData()
        texture = values_of(arrays, arrays.GetTCoords().GetName())
        np.testing.assert_allclose([texture.min(), texture.max()], [0, 1], atol=1e-6)
        self.assertLess(shapes.misfit(texture * 12, TRUTH), 0.003)

    def test_tube_is_cut_and_the_copies_carry_their_arrays(self):
        points, quads = shapes.tube()
        for data in make_poly_data(points, quads), unstructured(points, model.VTK_QUAD, quads):
            data.GetPointData().SetScalars(make_array("Heat", points[:, 0] + points[:, 2]))
            data.GetCellData().AddArray(make_array("Panel", np.arange(len(quads))))
            flat = embed(data, OutputDimension=2)
            geometry = output_of(flat)
            self.assertEqual(output_of(flat, 1).GetNumberOfRows(), len(points))
            self.assertEqual(geometry.GetNumberOfPoints(), len(points) + 11)
            self.assert_flat_with_area([geometry], TUBE_AREA)
            arrays = geometry.GetPointData()
            ids = values_of(arrays, "SampleId")
            np.testing.assert_array_equal(ids[shapes.corners_of(geometry)], quads)
            np.testing.assert_array_equal(values_of(arrays, "OriginalPosition"), points[ids])
            np.testing.assert_array_equal(values_of(arrays, arrays.GetScalars().GetName()),
                                          points[ids, 0] + points[ids, 2])
            np.testing.assert_array_equal(values_of(geometry.GetCellData(), "Panel"),
                                          np.arange(len(quads)))

    def test_seam_runs_through_strips(self):
        flat = simple.ManifoldDeformation(Input=stripped(make_poly_data(*shapes.tube())),
                                          OutputDimension=2)
        self.assert_flat_with_area([output_of(simple.Triangulate(Input=flat))], TUBE_AREA)

    def test_seam_array_gives_the_seam(self):
        points, quads = shapes.tube()
        marked = np.arange(len(points)) % 40 == 17
        geometry = output_of(embed(make_poly_data(points, quads, Cut=marked * 1),
                                   OutputDimension=2, SeamArray="Cut"))
        copies = values_of(geometry.GetPointData(), "SampleId")[len(points):]
        self.assertEqual(sorted(copies), list(np.flatnonzero(marked)))

    def test_closed_surface_keeps_its_shape_until_two_is_asked_for(self):
        flat = simple.ManifoldDeformation(Input=simple.Sphere())
        warning, = self.warnings_of(flat)
        self.assertIn("2", warning)
        self.assertEqual(figure_of(output_of(flat, 1), "EstimatedDimension"), 3)
        flat.OutputDimension = 2
        self.assertEqual(len(set(np.sign(shapes.signed_areas(output_of(flat))))), 1)

    def test_blocks_are_one_manifold_and_keep_their_structure(self):
        left = QUADS[:, 0] % 25 < 10
        inner, tree = model.vtkMultiBlockDataSet(), model.vtkMultiBlockDataSet()
        inner.SetBlock(0, model.vtkPolyData())
        inner.SetBlock(2, part_of(GRID, QUADS[~left]))
        tree.SetBlock(0, part_of(GRID, QUADS[left]))
        tree.SetBlock(1, inner)
        tree.GetMetaData(1).Set(tree.NAME(), "Right")
        tree.GetBlock(0).GetPointData().AddArray(make_array("Partial", np.zeros(11 * 9)))
        flat = embed(tree)
        geometry, table = output_of(flat), output_of(flat, 1)
        self.assertEqual(geometry.GetMetaData(1).Get(tree.NAME()), "Right")
        self.assertEqual(table.GetNumberOfRows(), len(GRID) + 9)
        self.assertNotIn("Partial", names_of(table))
        self.assertIn("Partial", names_of(geometry.GetBlock(0).GetPointData()))
        found = coordinates_of(table)
        self.assertLess(shapes.misfit(found, TRUTH[values_of(table, "Whole")]), 0.003)
        right = geometry.GetBlock(1).GetBlock(2)
        np.testing.assert_allclose(points_of(right)[:, :2],
                                   found[values_of(right.GetPointData(), "SampleId")], atol=1e-5)
        start = output_of(flat, time=-200).GetBlock(0)
        np.testing.assert_allclose(points_of(start), points_of(tree.GetBlock(0)), atol=1e-5)

    def test_seam_copies_go_to_their_own_partition(self):
        points, quads = shapes.tube()
        partitions = model.vtkPartitionedDataSet()
        for index, cells in enumerate(np.split(quads, 2)):
            partitions.SetPartition(index, part_of(points, cells))
        geometry = output_of(embed(partitions, OutputDimension=2))
        parts = [geometry.GetPartition(index) for index in (0, 1)]
        self.assertEqual([part.GetNumberOfPoints() for part in parts], [6 * 41] * 2)
        self.assert_flat_with_area(parts, TUBE_AREA)

    def test_structured_halves_of_a_tube_are_cut(self):
        rings = shapes.tube()[0].reshape(11, 40, 3)
        tree = model.vtkMultiBlockDataSet()
        for index, columns in enumerate((np.arange(21), np.arange(20, 41) % 40)):
            tree.SetBlock(index, make_structured(rings[:, columns].reshape(-1, 3), 21, 11, 1))
        geometry = output_of(embed(tree, OutputDimension=2))
        self.assert_flat_with_area([geometry.GetBlock(0), geometry.GetBlock(1)], TUBE_AREA)

    def test_blocks_of_tables_with_different_types(self):
        points, truth = shapes.roll()
        tree = model.vtkMultiBlockDataSet()
        tree.SetBlock(0, support.make_table(F=points[:500].astype(np.float32)))
        tree.SetBlock(1, support.make_table(F=points[500:]))
        table = output_of(embed(tree), 1)
        self.assertLess(shapes.misfit(coordinates_of(table), truth), 0.01)
        np.testing.assert_array_equal(values_of(table, "F")[500:], points[500:])


if __name__ == "__main__":
    support.main()
