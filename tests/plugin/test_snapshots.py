"""SnapshotsToTable on time series, image stacks and composites."""

from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal
from paraview import simple
from vtkmodules.vtkCommonDataModel import (
    vtkImageData, vtkMultiBlockDataSet, vtkPartitionedDataSetCollection, vtkPolyData)
from vtkmodules.vtkIOImage import vtkPNGWriter
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

import shapes
import support
from launchers import mpirun
from support import figure_of, make_array, make_poly_data, names_of, output_of, source_of, values_of

RANDOM = np.random.default_rng(1)
CORNERS = np.array([[0., 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]])
TRIANGLES = [[0, 1, 2], [1, 3, 2]]


def square(**point_arrays):
    return make_poly_data(CORNERS, TRIANGLES, **point_arrays)


def multiblock(**blocks):
    tree = vtkMultiBlockDataSet()
    for index, (name, block) in enumerate(blocks.items()):
        tree.SetBlock(index, block)
        tree.GetMetaData(index).Set(tree.NAME(), name)
    return tree


def tabulate(data, **properties):
    return simple.SnapshotsToTable(Input=source_of(data), **properties)


class Files(support.TestCase):
    def write(self, writer, data, name):
        writer.SetFileName(str(self.folder / name))
        writer.SetInputData(data)
        writer.Write()
        return writer.GetFileName()

    def series(self, steps):
        """Step i has the time i / 2."""
        entries = (f'<DataSet timestep="{index / 2}" file="{index}.vtp"/>'
                   for index in range(len(steps)))
        for index, step in enumerate(steps):
            writer = vtkXMLPolyDataWriter()
            writer.SetDataModeToBinary()
            self.write(writer, step, f"{index}.vtp")
        path = self.folder / "series.pvd"
        path.write_text(f'<VTKFile type="Collection"><Collection>{"".join(entries)}</Collection>'
                        "</VTKFile>")
        return simple.OpenDataFile(str(path))

    def pictures(self, pictures, **properties):
        paths = []
        for index, pixels in enumerate(pictures):
            image = vtkImageData()
            image.SetDimensions(pixels.shape[1], pixels.shape[0], 1)
            image.GetPointData().SetScalars(make_array("pixels", pixels.reshape(-1, 3)))
            paths.append(self.write(vtkPNGWriter(), image, f"{index}.png"))
        return simple.PNGSeriesReader(FileNames=paths, **properties)


class TimeSteps(Files):
    def test_each_step_is_a_row(self):
        flow = RANDOM.random((5, 4, 3), dtype=np.float32)
        snapshots = simple.SnapshotsToTable(
            Input=self.series([square(id=np.arange(4), flow=step) for step in flow]))
        self.assertEqual(self.warnings_of(snapshots), [])
        table = output_of(snapshots)
        self.assertEqual(names_of(table), ["Index", "Time", "flow"])
        self.assertEqual(values_of(table, "flow").dtype, np.float32)
        assert_array_equal(values_of(table, "flow"), flow.reshape(5, 12))
        assert_array_equal(values_of(table, "Time"), np.arange(5) / 2)
        self.assertEqual(values_of(table.GetFieldData(), "LabelColumns"), ["Index", "Time"])
        self.assertEqual([figure_of(table, f"Snapshot{what}")
                          for what in ("Array", "Association", "Components")],
                         ["flow", "Points", 3])

    def test_the_clock_neither_reruns_the_filter_nor_is_moved_by_it(self):
        series = self.series([square(p=np.full(4, float(step))) for step in range(4)])
        series.UpdatePipeline(0.5)
        snapshots = simple.SnapshotsToTable(Input=series)
        made = output_of(snapshots, time=0.5).GetMTime()
        shown = series.GetClientSideObject().GetOutputDataObject(0)
        assert_array_equal(values_of(shown.GetPointData(), "p"), [1] * 4)
        series.UpdatePipeline(1.5)
        self.assertEqual(output_of(snapshots, time=1.5).GetMTime(), made)

    def test_a_moving_mesh_gives_its_coordinates(self):
        moved = [CORNERS * scale for scale in (1, 2, 3)]
        table = output_of(simple.SnapshotsToTable(
            Input=self.series([make_poly_data(corners) for corners in moved])))
        assert_array_equal(values_of(table, "Points"), np.reshape(moved, (3, 12)))

        series = self.series([make_poly_data(corners, p=np.ones(4)) for corners in moved])
        snapshots = simple.SnapshotsToTable(Input=series)
        self.assertIn("Use Coordinates", self.warnings_of(snapshots)[0])
        snapshots.UseCoordinates = True
        self.assertEqual(figure_of(output_of(snapshots), "SnapshotAssociation"), "Coordinates")

    def test_a_later_step_with_fractions_is_not_rounded(self):
        steps = [np.arange(4), np.arange(4) + 0.5]
        table = output_of(simple.SnapshotsToTable(Input=self.series([square(p=p) for p in steps])))
        assert_array_equal(values_of(table, "p"), steps)

    def test_a_step_that_does_not_fit_is_named(self):
        good = square(p=np.ones(4))
        series = self.series([good, good, make_poly_data(CORNERS[:3], p=np.ones(3))])
        self.assert_error(simple.SnapshotsToTable(Input=series), "time step 2 (time 1) has 3")
        series = self.series([good, square(q=np.ones(4))])
        self.assert_error(simple.SnapshotsToTable(Input=series), '"p"', "time step 1")

    def test_a_step_that_cannot_be_read_ends_the_run(self):
        paths = [self.folder / f"{step}.csv" for step in range(3)]
        for path, content in zip(paths, [b"p\n1\n", b"p\n\xff\n", b"p\n3\n"]):
            path.write_bytes(content)
        snapshots = simple.SnapshotsToTable(
            Input=simple.FeatureTableReader(FileName=[str(path) for path in paths]))
        with support.messages() as reported:
            snapshots.UpdatePipeline()
        self.assertIn("time step 1", reported.errors[-1])

    def test_a_table_beyond_memory_is_refused(self):
        path = self.folder / "large.vti"
        support.save(path, simple.Wavelet(WholeExtent=[0, 127] * 3), CompressorType="LZ4")
        endless = simple.TemporalInterpolator(Input=simple.OpenDataFile([str(path)] * 2),
                                              DiscreteTimeStepInterval=1e-6)
        self.assert_error(simple.SnapshotsToTable(Input=endless), "2097152 values", "fewer")


class Images(Files):
    def test_a_colour_series_reads_the_same_as_steps_and_as_a_stack(self):
        pictures = RANDOM.integers(0, 256, (4, 5, 6, 3), dtype=np.uint8)
        for as_stack in False, True:
            table = output_of(simple.SnapshotsToTable(
                Input=self.pictures(pictures, ReadAsImageStack=as_stack)))
            rows = values_of(table, "PNGImage")
            self.assertEqual(rows.dtype, np.uint8)
            assert_array_equal(rows, pictures.reshape(4, -1))
            assert_array_equal(values_of(table.GetFieldData(), "SnapshotDimensions"), [6, 5, 1])

    def test_an_image_of_another_shape_is_named(self):
        upright, turned = (output_of(simple.Wavelet(WholeExtent=[1, width, 1, height, 0, 0]))
                           for width, height in [(4, 6), (6, 4)])
        self.assert_error(tabulate(multiblock(a=upright, b=turned)), "block 1", "4 x 6", "6 x 4")

    def test_slices_share_the_memory_of_the_stack(self):
        wavelet = simple.Wavelet()
        column = output_of(simple.SnapshotsToTable(Input=wavelet)).GetColumnByName("RTData")
        volume = output_of(wavelet).GetPointData().GetArray("RTData")
        self.assertEqual((column.GetNumberOfTuples(), column.GetNumberOfComponents()), (21, 441))
        self.assertEqual(column.GetVoidPointer(0), volume.GetVoidPointer(0))
        self.assertEqual(volume.GetNumberOfComponents(), 1)


class Blocks(support.TestCase):
    def test_nested_blocks_keep_their_names_and_places(self):
        values = RANDOM.random((3, 4))
        a, b, c = (square(Name=row) for row in values)
        table = output_of(tabulate(multiblock(a=a, gap=None, group=multiblock(b=b, c=c))))
        self.assertEqual(values_of(table, "Name"), ["a", "b", "c"])
        assert_array_equal(values_of(table, "Index"), [0, 2, 3])
        assert_array_equal(values_of(table, figure_of(table, "SnapshotArray")), values)

    def test_partitions_make_one_row(self):
        values = RANDOM.random((3, 2, 4))
        collection = vtkPartitionedDataSetCollection()
        for block, partition in np.ndindex(3, 2):
            collection.SetPartition(block, partition, square(p=values[block, partition]))
        assert_array_equal(values_of(output_of(tabulate(collection)), "p"), values.reshape(3, 8))

    def test_a_cell_array_can_be_chosen(self):
        blocks = {name: square(p=RANDOM.random(4)) for name in "ab"}
        for value, block in enumerate(blocks.values()):
            block.GetCellData().AddArray(make_array("p", [value, 7]))
        table = output_of(tabulate(multiblock(**blocks), Array=["CELLS", "p"]))
        assert_array_equal(values_of(table, "p"), [[0, 7], [1, 7]])
        self.assertEqual(figure_of(table, "SnapshotAssociation"), "Cells")

    def test_the_wide_column_reports_its_ranges(self):
        values = np.array([[1, np.nan, -np.inf, 4], [3, 2, 5, -4], [2, 7, 6, 0]])
        blocks = {name: square(p=row) for name, row in zip("abc", values)}
        column = output_of(tabulate(multiblock(**blocks))).GetColumnByName("p")
        self.assertEqual([column.GetRange(index) for index in range(4)],
                         [(1, 3), (2, 7), (-np.inf, 6), (-4, 4)])
        self.assertEqual(column.GetFiniteRange(2), (5, 6))

    def test_the_information_panel_gets_a_short_list_of_ranges(self):
        snapshots = simple.SnapshotsToTable(Input=simple.Wavelet(WholeExtent=[0, 99, 0, 99, 0, 2]))
        snapshots.UpdatePipeline()
        columns = snapshots.GetDataInformation().GetRowDataInformation()
        column = columns.GetArrayInformation("RTData")
        self.assertEqual(column.GetNumberOfComponents(), 10000)
        self.assertEqual(column.GetRangesAsString().count("["), 1024)

    def test_faults_are_named(self):
        good = square(p=np.ones(4))
        small = make_poly_data(CORNERS[:3], p=np.ones(3))
        self.assert_error(tabulate(multiblock(a=good, b=small)), 'block 1 ("b") has 3')
        self.assert_error(tabulate(multiblock(a=good), Array=["POINTS", "gone"]), '"gone"')
        self.assert_error(tabulate(good, Snapshots="Time Steps"), "no time steps")
        self.assert_error(tabulate(good, Snapshots="Slices"), "image")

    def test_empty_input_gives_an_empty_table(self):
        for empty in vtkPolyData(), vtkImageData(), vtkMultiBlockDataSet():
            snapshots = tabulate(empty)
            self.assertEqual(self.warnings_of(snapshots), [])
            self.assertEqual(output_of(snapshots).GetNumberOfRows(), 0)


def run_of(a, b, c):
    """Three fields in very different units, each of which shows one parameter."""
    wave = np.array([1., 2, 3, 5])
    run = square(p=1e5 * a * wave, flow=np.outer(b * wave, [1e-3, 0, 2e-3]), still=wave,
                 material=np.full(4, int(9 * a)))
    run.GetCellData().AddArray(make_array("heat", [300 + c, 300 - c]))
    for name, values in dict(a=[a], bc=[[b, c]], solver=["new"], log=np.arange(50)).items():
        run.GetFieldData().AddArray(make_array(name, values))
    return run


class Ensembles(Files):
    SETTINGS = np.random.default_rng(2).random((300, 3))

    def ensemble(self, **properties):
        runs = {f"run{index}": run_of(*row) for index, row in enumerate(self.SETTINGS)}
        return tabulate(multiblock(**runs), **properties)

    def test_every_field_that_varies_has_equal_weight(self):
        snapshots = self.ensemble()
        self.assertEqual(self.warnings_of(snapshots), [])
        table = output_of(snapshots)
        self.assertEqual(names_of(table),
                         ["Index", "Name", "p", "flow", "heat", "a", "bc", "solver"])
        assert_array_equal(values_of(table, "bc"), self.SETTINGS[:, 1:])
        found = output_of(simple.ManifoldDeformation(Input=snapshots), 1)
        self.assertLess(shapes.misfit(support.coordinates_of(found),
                                      self.SETTINGS / self.SETTINGS.std(axis=0)), 1e-3)

    def test_fields_can_be_chosen(self):
        for properties, names in (
                (dict(Arrays=["heat", "still"]), ["heat", "still"]),
                (dict(Array=["POINTS", "flow"]), ["flow"]),
                (dict(Arrays=["p"], UseCoordinates=1), ["Points", "p"])):
            table = output_of(self.ensemble(**properties))
            self.assertEqual(values_of(table.GetFieldData(), "SnapshotArray"), names)
        assert_array_equal(values_of(table, "Points"), [CORNERS.ravel()] * 300)

    def test_parameters_and_places_give_all_fields_back(self):
        snapshots = self.ensemble()
        model = simple.OutputPort(simple.ManifoldDeformation(Input=snapshots), 1)
        wanted = support.make_table(Index=[7], a=[0.4], bc=[[0.5, 0.6]])
        place = simple.ManifoldMap(Input=tabulate(multiblock(a=run_of(0.4, 0.5, 0.6)),
                                                  Arrays=["p", "flow", "heat"]), Model=model)
        truth = run_of(0.4, 0.5, 0.6)
        for data, direction in (place, "Inverse"), (source_of(wanted), "From Parameters"):
            back = simple.ManifoldMap(Input=data, Model=model, Direction=direction,
                                      Reference=source_of(square()))
            self.warnings_of(back)
            for kind, name in (0, "p"), (0, "flow"), (1, "heat"):
                np.testing.assert_allclose(values_of(output_of(back).GetAttributes(kind), name),
                                           values_of(truth.GetAttributes(kind), name),
                                           rtol=1e-5 if kind else 0.01, atol=1e-9)
        self.assertEqual(values_of(output_of(back).GetFieldData(), "Parameters"), ["a", "bc"])
        back.Input = source_of(support.make_table(other=[1.]))
        self.assert_error(back, "label", '"bc"')

    def test_steps_with_a_late_change_a_lost_field_and_a_lost_label(self):
        steps = [run_of(0.5, b, 0.5) for b in (1, 1, 1, 2)]
        steps[2].GetCellData().RemoveArray("heat")
        steps[1].GetFieldData().RemoveArray("a")
        snapshots = simple.SnapshotsToTable(Input=self.series(steps))
        warning, = self.warnings_of(snapshots)
        self.assertRegex(warning, '"heat" is left out.*time step 2')
        table = output_of(snapshots)
        self.assertEqual(values_of(table.GetFieldData(), "SnapshotArray"), ["flow"])
        assert_array_equal(values_of(table, "flow")[:, 0], [1e-3, 1e-3, 1e-3, 2e-3])
        assert_array_equal(values_of(table, "a"), [0.5, np.nan, 0.5, 0.5])


class Ranks(support.TestCase):
    def test_split_input_gives_the_serial_table(self):
        support.require_programs("mpirun")
        serial = self.tables_on(1)
        for ranks in 2, 3:
            split = self.tables_on(ranks)
            for name in serial:
                with self.subTest(name=name, ranks=ranks):
                    # Only structured data has an order that the ranks can restore.
                    order = np.sort if name.startswith("mesh") else np.asarray
                    np.testing.assert_allclose(order(split[name]), order(serial[name]), atol=1e-6)

    def tables_on(self, ranks):
        script = Path(__file__).parent / "parallel" / "snapshots.py"
        support.run([*mpirun(ranks), "pvbatch", "--dr", str(script), str(self.folder)])
        with np.load(self.folder / "tables.npz") as tables:
            return dict(tables)


support.main()
