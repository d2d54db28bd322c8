"""Maps with models and inputs that are split between ranks. Usage: maps.py RESULT_FILE"""

import pickle
import sys
from pathlib import Path

from paraview import servermanager, simple

from job import arrays_of, split_table, support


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
