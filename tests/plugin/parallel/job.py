"""Runs every case on however many ranks there are, and pickles what it fetched.

Usage: job.py RESULT_FILE [SERVER_PORT]
"""

import pickle
import sys
from pathlib import Path

import numpy as np
from paraview import servermanager, simple

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS))
import support  # noqa: E402

SPLIT = f"""
import sys
sys.path.insert(0, {str(TESTS)!r})
import numpy as np, shapes, vtk_data
from vtkmodules.vtkParallelCore import vtkMultiProcessController
ranks = vtkMultiProcessController.GetGlobalController()
rank, count = ranks.GetLocalProcessId(), ranks.GetNumberOfProcesses()
def share(rows): return np.array_split(rows, count)[rank]
"""
FAR_POINT = """
points, quads = shapes.tube()
if rank == 0:
    points, quads = np.r_[points, 1e10 + points[quads[0]]], quads.tolist()
    own = [len(points) - 4 + np.arange(4), *share(quads)]
else:
    own = share(quads)
data = shapes.part_of(points, np.array(own))
"""


def per_rank(kind, script):
    """A source whose script makes the `data` of one rank."""
    return simple.ProgrammableSource(
        OutputDataSetType=kind, Script=f"{SPLIT}\n{script}\nself.GetOutputDataObject(0)"
                                       ".ShallowCopy(data)")


def split_table(rows, column="'F'"):
    return per_rank("vtkTable", f"data = vtk_data.make_table(**{{{column}: share({rows})}})")


def half_pipe():
    image = simple.Wavelet(WholeExtent=[-12, 12, 0, 12, 0, 9])
    radius = simple.Calculator(Input=image, Function="sqrt(coordsX^2+coordsY^2)")
    return simple.Contour(Input=radius, ContourBy="Result", Isosurfaces=[9.5])


def cases():
    roll = simple.OpenDataFile(str(support.TESTING_DATA / "swiss_roll.vtp"))
    tube = per_rank("vtkPolyData", "points, quads = shapes.tube()\n"
                                   "data = shapes.part_of(points, share(quads))")
    yield "on one rank", roll, {}
    spread = simple.RedistributeDataSet(Input=roll)
    spread.UpdatePipeline()
    # It sends appended XML, which ParaView 5.11 cannot read with a recent libexpat.
    if len({source.GetDataInformation().GetNumberOfPoints() for source in (roll, spread)}) == 1:
        yield "redistributed", spread, {}
    yield "mesh", half_pipe(), {}
    yield "ghosts", simple.GhostCellsGenerator(Input=half_pipe(), BuildIfRequired=0), {}
    yield "blocks", simple.GroupDatasets(Input=[half_pipe()]), {}
    yield "image", simple.Wavelet(WholeExtent=[0, 14, 0, 8, 0, 0]), {}
    yield "sphere", simple.Sphere(ThetaResolution=12), dict(OutputDimension=2)
    yield "tube", tube, dict(OutputDimension=2)
    yield "graph", tube, dict(OutputDimension=2, ShowNeighborGraph=1)
    yield "series", simple.TimeSource(XAmplitude=1, Growing=1), {}
    yield "table", per_rank("vtkTable", "data = vtk_data.make_table(F=share(shapes.roll()[0]), "
                                        "Name=share([f'n{row}' for row in range(1500)]))"), {}
    yield "large table", split_table("shapes.roll(120_000)[0]"), {}
    yield "large clusters", split_table("shapes.clusters(110_000)"), dict(OutputDimension=2)
    yield "few values", split_table("np.outer(np.arange(120_000) % 7, [1.0, 2, 0])"), {}
    yield "far point", per_rank("vtkPolyData", FAR_POINT), dict(OutputDimension=2)
    yield "error on the last rank", split_table(
        "shapes.roll()[0]", "'G' if rank == count - 1 else 'F'"), dict(Columns=["F"])
    yield "empty", split_table("np.zeros(0)"), {}
    yield "after the error", roll, {}


def arrays_of(fields):
    return {name: support.values_of(fields, name) for name in support.names_of(fields)}


def fetch(flat):
    flat.UpdatePipeline(0.5)
    # Fetch gives the first rank's table, so the rest of a large one is fetched by rank.
    table, history = (servermanager.Fetch(flat, idx=port) for port in (1, 2))
    columns = arrays_of(table)
    if table.GetNumberOfRows() < flat.GetDataInformation(1).GetNumberOfRows():
        ranks = servermanager.ActiveConnection.GetNumberOfDataPartitions()
        parts = [arrays_of(servermanager.Fetch(flat, rank, idx=1)) for rank in range(ranks)]
        columns = {name: np.concatenate([part[name] for part in parts]) for name in columns}
    if flat.GetDataInformation().IsCompositeDataSet():
        flat = simple.MergeBlocks(Input=flat)
    geometry = servermanager.Fetch(simple.ExtractSurface(Input=flat))
    return dict(
        table=columns, first_rank_rows=table.GetNumberOfRows(), history=arrays_of(history),
        figures=arrays_of(table.GetFieldData()), point_arrays=arrays_of(geometry.GetPointData()),
        points=support.points_of(geometry) if geometry.GetNumberOfPoints() else None,
        cells=geometry.GetNumberOfCells())


def main(result_file, port=None):
    if port:
        simple.Connect("127.0.0.1", int(port))
    results = {}
    for name, source, properties in cases():
        with support.messages() as reported:
            results[name] = fetch(simple.ManifoldDeformation(Input=source, **properties))
        results[name]["errors"] = reported.errors
    Path(result_file).write_bytes(pickle.dumps(results))
    if port:
        simple.Disconnect()


if __name__ == "__main__":
    main(*sys.argv[1:])
