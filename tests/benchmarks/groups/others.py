"""Every filter and the reader on inputs that nothing was tuned on: pvpython, MPI and the GUI."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOXML import vtkXMLDataSetWriter

from bench import JOBS, Bench, Skipped
from groups.rolls import as_rolls, reference_roll
from jobs import spectra
from jobs.meter import Figures
from launchers import XVFB_RUN, mpirun
from tables import print_table
from vtk_data import make_array, make_poly_data

TABLE_FILTERS = ["ManifoldDeformation", "StochasticNeighborProjection"]
SURFACE_FILTERS = ["FlattenSurface"]
PANEL = "propertiesDock/propertiesPanel"


def write_data(bench: Bench, name: str, data: Any) -> str:
    writer = vtkXMLDataSetWriter()
    writer.SetFileName(str(bench.scratch / name))
    writer.SetDataModeToBinary()
    writer.SetInputData(data)
    writer.Write()
    return writer.GetFileName()


def write_series(bench: Bench, steps: int) -> list[str]:
    """Images of a blob that circles outwards."""
    side = 64
    x, y = (axis.ravel() for axis in np.meshgrid(*[np.linspace(-1, 1, side)] * 2))
    files = []
    for step, time in enumerate(np.linspace(0, 1, steps)):
        offset = x + 1j * y - (0.2 + 0.5 * time) * np.exp(25j * time)
        image = vtkImageData()
        image.SetDimensions(side, side, 1)
        image.GetPointData().SetScalars(make_array("Heat", np.exp(-10 * abs(offset) ** 2)))
        files.append(write_data(bench, f"{step}.vti", image))
    return files


def inputs(bench: Bench) -> Iterator[tuple[str, dict[str, Any], list[str]]]:
    """Each input's name, the arguments of open_input, and the stages that follow."""
    try:
        mammoth = np.load(bench.data("mammoth50k.npz"))["X"][::bench.size(1, 100)]
        yield ("mammoth", dict(files=[write_data(bench, "mammoth.vtp", make_poly_data(mammoth))]),
               TABLE_FILTERS)
        if not bench.options.quick:
            stem = make_poly_data(np.load(bench.data("clouds/pine_stem.npz"))["X"])
            yield "pine stem", dict(files=[write_data(bench, "stem.vtp", stem)]), SURFACE_FILTERS
            for name in ("bunny_scan.ply", "can_crushed.vtu"):
                yield name, dict(files=[str(bench.data(f"meshes/{name}"))]), SURFACE_FILTERS
            yield ("bunny.ply", dict(files=[str(bench.data("meshes/bunny.ply"))]),
                   [*SURFACE_FILTERS, "Play"])
    except Skipped as reason:
        print(f"The public data is skipped: {reason}\n")
    yield ("Wavelet contour", dict(files=[], extent=bench.size(40, 4)),
           ["ManifoldDeformation", *SURFACE_FILTERS])
    steps = bench.size(1000, 30)
    yield (f"{steps:,} time steps", dict(files=write_series(bench, steps)),
           ["SnapshotsToTable", *TABLE_FILTERS])
    path = str(bench.scratch / "spectra.csv")
    for rows, columns in bench.size([(1000, 3000), (30_000, 6)], [(100, 30)]):
        spectra.save(path, rows, columns)
        yield (f"CSV, {rows:,} x {columns:,}", dict(files=[path], joins=columns > 1000),
               TABLE_FILTERS)


def gui_command(bench: Bench, stages: list[str]) -> list[str]:
    """Picks each filter from the menu and presses Apply; one that opens a table is then deleted."""
    events = []
    for name in stages:
        if name == "Play":
            events.append(("VCRToolbar/actionVCRPlay", ""))
            continue
        events += [("menubar", "menuFilters"), ("menubar/menuFilters/Alphabetical", name),
                   (f"{PANEL}/Accept", "")]
        if name in TABLE_FILTERS:
            events.append((f"{PANEL}/Delete", ""))
    # A new source ends the last stage.
    events += [("menubar", "menuSources"), ("menubar/menuSources/Alphabetical", "CubeSource")]
    path = bench.scratch / "events.xml"
    path.write_text("<pqevents>{}</pqevents>".format("".join(
        f'<pqevent object="pqClientMainWindow/{widget}" command="activate" arguments="{item}"/>'
        for widget, item in events)))
    return [*XVFB_RUN, "paraview", "--dr", f"--script={JOBS / 'gui.py'}", f"--test-script={path}",
            "--exit"]


def measure(bench: Bench, name: str, source: dict[str, Any], stages: list[str]) -> list[Figures]:
    chain = ["--dr", str(JOBS / "chain.py")]
    commands = {"pvpython": ["pvpython", *chain], "mpi": [*mpirun(2), "pvbatch", *chain],
                "gui": gui_command(bench, stages)}
    rows: dict[str, Figures] = {}
    for way, command in commands.items():
        for record in bench.records(command, source=source, stages=stages):
            stage = record.get("stage", "the rest")
            row = rows.setdefault(stage, {"input": name, "stage": stage})
            row.update({f"{way}_{key}": value for key, value in record.items()})
            if "note" in record:
                row["note"] = f"{row.get('note', '')} {way}: {record['note']}".strip()
    return list(rows.values())


def run(bench: Bench) -> Figures:
    reference = reference_roll(bench)
    rows = [row for case in inputs(bench) for row in measure(bench, *case)]
    for row in rows:
        row["rolls"] = as_rolls(row.get("pvpython_seconds"), reference)
    print(f"A roll of 100,000 points took {reference['seconds']:.3f} s.\n")
    print_table({"Input": "input", "Stage": "stage", "pvpython, seconds": "pvpython_seconds",
                 "Rolls": "rolls", "CPU seconds": "pvpython_cpu_seconds",
                 "Peak MB": "pvpython_megabytes", "2 ranks, seconds": "mpi_seconds",
                 "GUI, seconds": "gui_seconds", "CPU of the GUI": "gui_cpu_seconds"}, rows)
    return {"roll": reference, "rows": rows}
