"""What the plugin's tests share. PV_PLUGIN_PATH must name the folder of the built plugin."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from paraview import simple
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow

from vtk_data import (  # noqa: F401
    coordinates_of, figure_of, make_array, make_cells, make_points, make_poly_data,
    make_structured, make_table, names_of, points_of, values_of)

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


def save(path, source, **options):
    """ParaView 5.11 cannot read appended XML with a recent libexpat, so geometry is inline."""
    if Path(path).suffix in (".vti", ".vtp"):
        options["DataMode"] = "Binary"
    simple.SaveData(str(path), source, **options)


def main():
    """Runs the tests of the main script. If all were skipped, CTest shows that."""
    result = unittest.main(exit=False, testRunner=unittest.TextTestRunner(
        stream=sys.__stderr__, verbosity=2)).result
    if not result.wasSuccessful():
        sys.exit(1)
    if len(result.skipped) >= result.testsRun:
        sys.exit(SKIPPED)
