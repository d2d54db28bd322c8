"""Run by test_snapshots.py under mpirun: saves the wide columns of inputs that the ranks split."""

import sys
from pathlib import Path

import numpy as np
from paraview import servermanager, simple

sys.path.insert(0, str(Path(__file__).parents[1]))
import support  # noqa: E402


def wide_column(source, **properties):
    table = servermanager.Fetch(simple.SnapshotsToTable(Input=source, **properties))
    return support.values_of(table, support.figure_of(table, "SnapshotArray"))


def spheres(wrap):
    return simple.GroupDatasets(Input=[wrap(simple.Sphere(Radius=radius)) for radius in (1, 2)])


folder = Path(sys.argv[1])
wavelet = simple.Wavelet(WholeExtent=[-4, 5, -3, 3, 0, 4])
cells = simple.PointDatatoCellData(Input=wavelet)
(folder / "table.csv").write_text("x,y\n1,2\n3,4\n")
reader = simple.FeatureTableReader(FileName=str(folder / "table.csv"))

# The error must reach every rank, or the cases after it would hang.
unequal = simple.GroupDatasets(Input=[simple.Sphere(), simple.Cone()])
with support.messages() as reported:
    simple.SnapshotsToTable(Input=unequal, UseCoordinates=True).UpdatePipeline()
assert "differ in size" in reported.errors[0], reported.errors

np.savez(
    folder / "tables.npz",
    slices=wide_column(wavelet),
    cell_slices=wide_column(cells),
    ghost_slices=wide_column(simple.GhostCellsGenerator(Input=wavelet, BuildIfRequired=False)),
    mesh_steps=wide_column(simple.TimeSource(XAmplitude=1), UseCoordinates=True),
    mesh_blocks=wide_column(spheres(lambda sphere: sphere)),
    mesh_ghosts=wide_column(
        spheres(lambda sphere: simple.GhostCellsGenerator(Input=sphere, BuildIfRequired=False))),
    read_once=support.values_of(servermanager.Fetch(reader), "x"))
