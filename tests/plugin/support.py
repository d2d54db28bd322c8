"""What the plugin's tests share. PV_PLUGIN_PATH must name the folder of the built plugin."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy
from vtkmodules.vtkCommonCore import (
    vtkLogger, vtkOutputWindow, vtkPoints, vtkStringArray, vtkStringOutputWindow)
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData, vtkTable

TESTING_DATA = Path(__file__).resolve().parents[2] / "testing_data"
SKIPPED = 77  # SKIP_RETURN_CODE in CMakeLists.txt


def public_data(name):
    """The path of a file under MANIFOLD_DATA_DIR; skips the test without it."""
    folder = os.environ.get("MANIFOLD_DATA_DIR")
    if not folder:
        raise unittest.SkipTest("MANIFOLD_DATA_DIR is not set")
    return Path(folder) / name


def require_programs(*names):
    for name in names:
        if not shutil.which(name):
            raise unittest.SkipTest(f"{name} is not installed")


def run(command, **variables):
    """Runs a program, which must succeed. It does not join the MPI job of this pvpython."""
    inherited = {name: value for name, value in os.environ.items()
                 if not name.startswith(("OMPI_", "PMIX_", "ORTE_"))}
    # Unlike the timeout of subprocess, this one also ends the program's children.
    done = subprocess.run(["timeout", "400", *command], env={**inherited, **variables}, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} ended with {done.returncode}:\n{done.stdout}")


def make_array(name, values):
    """A VTK array from numbers, one row per tuple, or from strings."""
    values = np.asarray(values)
    if values.dtype.kind == "U":
        array = vtkStringArray()
        for text in values:
            array.InsertNextValue(str(text))
    else:
        array = numpy_to_vtk(values, deep=True)
    array.SetName(name)
    return array


def make_table(**columns):
    table = vtkTable()
    for name, values in columns.items():
        table.GetRowData().AddArray(make_array(name, values))
    return table


def make_points(positions):
    points = vtkPoints()
    points.SetData(make_array("Points", positions))
    return points


def make_cells(corners):
    """A vtkCellArray from one row of point ids per cell."""
    corners = np.asarray(corners, dtype=np.int64)
    cells = vtkCellArray()
    cells.SetData(corners.shape[1], numpy_to_vtkIdTypeArray(corners.ravel(), deep=True))
    return cells


def make_poly_data(positions, polygons=None, **point_arrays):
    data = vtkPolyData()
    data.SetPoints(make_points(positions))
    if polygons is not None:
        data.SetPolys(make_cells(polygons))
    for name, values in point_arrays.items():
        data.GetPointData().AddArray(make_array(name, values))
    return data


def source_of(data):
    """A ParaView source that produces a VTK data object."""
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    source.UpdatePipeline()
    return source


def output_of(proxy, port=0, time=None):
    """Updates a proxy and returns its own output object, which the next update overwrites."""
    proxy.UpdatePipeline(time)
    return proxy.GetClientSideObject().GetOutputDataObject(port)


def values_of(fields, name):
    """A copy of an array of a table or of field, point or cell data; text comes as a list."""
    array = (fields.GetRowData() if fields.IsA("vtkTable") else fields).GetAbstractArray(name)
    if array is None:
        raise AssertionError(f"there is no array {name!r}")
    if array.IsNumeric():
        return vtk_to_numpy(array).copy()
    return [array.GetValue(index) for index in range(array.GetNumberOfValues())]


def names_of(fields):
    fields = fields.GetRowData() if fields.IsA("vtkTable") else fields
    return [fields.GetArrayName(index) for index in range(fields.GetNumberOfArrays())]


def points_of(data):
    return vtk_to_numpy(data.GetPoints().GetData()).copy()


def figure_of(table, name):
    """The first value of an array in the field data."""
    return values_of(table.GetFieldData(), name)[0]


def coordinates_of(table):
    """PC1, PC2 and so on, side by side."""
    names = [name for name in names_of(table) if name[:2] == "PC" and name[2:].isdigit()]
    return np.column_stack([values_of(table, name) for name in names])


def embed(data, **properties):
    """A ManifoldDeformation of a VTK data object, not yet updated."""
    return simple.ManifoldDeformation(Input=source_of(data), **properties)


def watch_phases(proxy):
    """A list that gets the phase and fraction of each progress event of the proxy's solves."""
    phases = []

    def record(algorithm, _):
        if algorithm.GetProgressText():
            phases.append((algorithm.GetProgressText(), algorithm.GetProgress()))

    proxy.GetClientSideObject().AddObserver("ProgressEvent", record)
    return phases


class Messages:
    """The warnings and errors of VTK, without the executive's note that a filter failed."""

    def __init__(self):
        self.window = vtkStringOutputWindow()

    def _of_kind(self, kind):
        entries = (entry.strip() for entry in self.window.GetOutput().split("\n\n"))
        return [entry.partition("\n")[2] for entry in entries
                if entry.startswith(kind) and "returned failure" not in entry]

    @property
    def errors(self):
        return self._of_kind("ERROR")

    @property
    def warnings(self):
        return self._of_kind("Warning")


@contextlib.contextmanager
def messages():
    """Collects what VTK reports, in place of printing it."""
    collected, previous = Messages(), vtkOutputWindow.GetInstance()
    vtkOutputWindow.SetInstance(collected.window)
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)
    try:
        yield collected
    finally:
        vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_INFO)
        vtkOutputWindow.SetInstance(previous)


class TestCase(unittest.TestCase):
    """Gives each test a scratch `folder`, and leaves no source behind."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def tearDown(self):
        sources = simple.GetSources()
        for key in sorted(sources, key=lambda key: -int(key[1])):
            simple.Delete(sources[key])

    def assert_error(self, proxy, *words):
        """Updating the proxy gives one error, which has all the words."""
        with messages() as reported:
            proxy.UpdatePipeline()
        self.assertEqual(len(set(reported.errors)), 1, reported.errors)
        for word in words:
            self.assertIn(word, reported.errors[0])

    def warnings_of(self, proxy):
        """Updates the proxy, which must give no error."""
        with messages() as reported:
            proxy.UpdatePipeline()
        self.assertEqual(reported.errors, [])
        return reported.warnings


def main():
    """Runs the tests of the main script. If all were skipped, CTest shows that."""
    result = unittest.main(exit=False, testRunner=unittest.TextTestRunner(
        stream=sys.__stderr__, verbosity=2)).result
    if not result.wasSuccessful():
        sys.exit(1)
    if len(result.skipped) >= result.testsRun:
        sys.exit(SKIPPED)
