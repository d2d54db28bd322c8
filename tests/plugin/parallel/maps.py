"""Maps with models and inputs that are split between ranks. Usage: maps.py RESULT_FILE"""

import pickle
import sys
from pathlib import Path

from paraview import servermanager, simple

from job import arrays_of, per_rank, split_table, support


def mapped(model, data, **properties):
    return simple.ManifoldMap(Input=data, Model=model, **properties)


def cases(folder):
    fresh = split_table("shapes.roll(300, seed=1)[0]")
    for name, count in ("small", 1500), ("large", 120_000):
        rows = split_table(f"shapes.roll({count})[0]")
        model = simple.OutputPort(simple.ManifoldDeformation(Input=rows), 1)
        yield f"{name} round trip", mapped(model, mapped(model, fresh), Direction="Inverse")
        model = simple.OutputPort(
            simple.StochasticNeighborProjection(Input=rows, NumberOfLandmarks=200), 1)
        near = split_table(f"shapes.roll({count})[0][:300] + 1e-9")
        yield f"{name} projection", mapped(model, near)
        yield f"{name} fitted", mapped(model, split_table(f"shapes.roll({count})[0][:300]"))
    for name, count in ("small", 1500), ("large", 120_000):
        flat = simple.ManifoldDeformation(Input=split_table(f"shapes.roll({count})[0]"))
        yield f"{name} live", mapped(simple.OutputPort(flat, 1), fresh)
        for suffix in "vtt", "pvtt":
            path = str(folder / f"{name}.{suffix}")
            simple.SaveData(path, simple.OutputPort(flat, 1))
            yield f"{name} {suffix}", mapped(simple.OpenDataFile(path), fresh)
    # One process reads all pieces, as a later serial session does.
    whole = simple.OpenDataFile(path)
    whole.GetClientSideObject().UpdatePiece(0, 1, 0)
    assert whole.GetClientSideObject().GetOutputDataObject(0).GetNumberOfRows() == count
    for reader in "FeatureTableReader", "CSVReader":
        for name, follow in (("deform", simple.ManifoldDeformation),
                             ("project", simple.StochasticNeighborProjection),
                             ("tabulate", simple.SnapshotsToTable),
                             ("map", lambda Input: mapped(model, Input))):
            missing = getattr(simple, reader)(FileName=[str(folder / "missing.csv")])
            yield f"missing: {reader}, {name}", follow(Input=missing)
    misnamed = split_table("shapes.roll()[0]", "'G' if rank == count - 1 else 'F'")
    yield "error", mapped(model, misnamed)
    saved = simple.OpenDataFile(str(support.TESTING_DATA / "sensors_model.vtt"))
    yield "saved", mapped(saved, simple.FeatureTableReader(
        FileName=str(support.TESTING_DATA / "sensors.csv")))
    ramps = split_table("np.outer(np.arange(30.) - 14.5, np.arange(21 ** 3) % 50)")
    model = simple.OutputPort(simple.ManifoldDeformation(Input=ramps), 1)
    yield "image", mapped(model, mapped(model, ramps), Direction="Inverse", Sample=29,
                          Reference=simple.Wavelet())
    yield from cases_in_units()


def cases_in_units():
    # The first rank is empty, and the others differ in their spreads.
    rows = per_rank("vtkTable", """
a = np.array_split(np.linspace(0, 1, 900), [0, 200])[rank]
b = (77 * a) % 1
data = vtk_data.make_table(n=np.round(899 * a), mass=900 * a, depth=b, u=a, v=5 * b)
data.GetFieldData().AddArray(vtk_data.make_array("LabelColumns", ["u", "v"]))""")
    model = simple.OutputPort(simple.ManifoldDeformation(Input=rows), 1)
    yield "units", mapped(model, rows)
    yield "parameters", mapped(model, rows, Direction="From Parameters")
    runs = per_rank("vtkMultiblockDataSet", """
data = self.GetOutputDataObject(0).NewInstance()
data.SetNumberOfBlocks(9)
for index in share(np.arange(9)):
    run = vtk_data.make_poly_data(np.eye(3), p=np.full(3, 1.0 * index), q=np.full(3, -2.0 * index))
    run.GetFieldData().AddArray(vtk_data.make_array("speed", [10 * index]))
    data.SetBlock(index, run)""")
    yield "runs", simple.SnapshotsToTable(Input=runs)
    image = simple.Calculator(Input=simple.Wavelet(WholeExtent=[0, 12, 0, 9, 0, 0]),
                              Function="coordsX^2")
    ghosted = simple.GhostCellsGenerator(Input=simple.PointDatatoCellData(Input=image),
                                         BuildIfRequired=0)
    for name, flat in (
            ("cells", simple.ManifoldDeformation(Input=ghosted, CellArrays=["Result"])),
            ("points", simple.ManifoldDeformation(Input=image, PointArrays=["Result"]))):
        flat.ShowOnInput = 1
        yield name, simple.PassThrough(Input=simple.OutputPort(flat, 1))
        yield f"{name} on input", simple.CellDatatoPointData(Input=flat)


def main(result_file):
    results = {}
    for name, proxy in cases(Path(result_file).parent):
        with support.messages() as reported:
            proxy.UpdatePipeline()
            ranks = range(servermanager.ActiveConnection.GetNumberOfDataPartitions())
            parts = [] if reported.errors else [servermanager.Fetch(proxy, rank) for rank in ranks]
        results[name] = dict(errors=reported.errors, parts=[
            arrays_of(part if part.IsA("vtkTable") else part.GetPointData()) for part in parts])
    Path(result_file).write_bytes(pickle.dumps(results))


main(*sys.argv[1:])
