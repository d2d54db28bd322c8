"""Every filter and the reader on inputs that nothing was tuned on: pvpython, MPI and the GUI."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOXML import vtkXMLDataSetWriter

from bench import JOBS, Bench, Skipped
from jobs.meter import Figures
from launchers import XVFB_RUN, mpirun
from tables import print_table
from vtk_data import make_array, make_poly_data

EMBEDDINGS = ["ManifoldDeformation", "StochasticNeighborProjection"]
PANEL = "propertiesDock/propertiesPanel"


def write_data(bench: Bench, name: str, data: Any) -> str:
    writer = vtkXMLDataSetWriter()
    writer.SetFileName(str(bench.scratch / name))
    writer.SetDataModeToBinary()
    writer.SetInputData(data)
    writer.Write()
    return writer.GetFileName()


def write_spectra(bench: Bench, rows: int, columns: int) -> str:
    """A CSV file of noisy peaks, each with its own place and width."""
    random = np.random.default_rng(0)
    place, width = random.uniform([0.3, 0.15], [0.7, 0.3], (rows, 2)).T[:, :, None]
    peaks = np.exp(-((np.linspace(0, 1, columns) - place) / width) ** 2)
    path = bench.scratch / "spectra.csv"
    np.savetxt(path, random.normal(peaks, 0.002), "%.5f", ",", comments="",
               header=",".join(f"Band{column}" for column in range(columns)))
    return str(path)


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


def inputs(bench: Bench) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each input's name, and the arguments of open_input."""
    try:
        mammoth = np.load(bench.data("mammoth50k.npz"))["X"][::bench.size(1, 100)]
        yield "mammoth", dict(files=[write_data(bench, "mammoth.vtp", make_poly_data(mammoth))])
        if not bench.options.quick:
            yield "bunny scan", dict(files=[str(bench.data("meshes/bunny_scan.ply"))])
    except Skipped as reason:
        print(f"The mammoth and the bunny scan are skipped: {reason}\n")
    yield "Wavelet contour", dict(files=[], extent=bench.size(40, 4))
    steps = bench.size(1000, 30)
    yield f"{steps:,} time steps", dict(files=write_series(bench, steps))
    for rows, columns in bench.size([(1000, 3000), (1_000_000, 6)], [(100, 30)]):
        yield f"CSV, {rows:,} x {columns:,}", dict(files=[write_spectra(bench, rows, columns)])


def gui_command(bench: Bench, filters: list[str]) -> list[str]:
    """Picks each filter from the menu and presses Apply; an embedding is then deleted."""
    events = []
    for name in filters:
        events += [("menubar", "menuFilters"), ("menubar/menuFilters/Alphabetical", name),
                   (f"{PANEL}/Accept", "")] + [(f"{PANEL}/Delete", "")] * (name in EMBEDDINGS)
    path = bench.scratch / "events.xml"
    path.write_text("<pqevents>{}</pqevents>".format("".join(
        f'<pqevent object="pqClientMainWindow/{widget}" command="activate" arguments="{item}"/>'
        for widget, item in events)))
    return [*XVFB_RUN, "paraview", "--dr", f"--script={JOBS / 'gui.py'}", f"--test-script={path}",
            "--exit"]


def measure(bench: Bench, name: str, source: dict[str, Any]) -> list[Figures]:
    filters = ["SnapshotsToTable"] * (len(source["files"]) > 1) + EMBEDDINGS
    chain = ["--dr", str(JOBS / "chain.py")]
    commands = {"pvpython": ["pvpython", *chain], "mpi": [*mpirun(2), "pvbatch", *chain],
                "gui": gui_command(bench, filters)}
    rows: dict[str, Figures] = {}
    for way, command in commands.items():
        for record in bench.records(command, source=source, filters=filters):
            stage = record.get("stage", "the rest")
            row = rows.setdefault(stage, {"input": name, "stage": stage})
            row.update({f"{way}_{key}": value for key, value in record.items()})
            if "note" in record:
                row["note"] = f"{row.get('note', '')} {way}: {record['note']}".strip()
    return list(rows.values())


def run(bench: Bench) -> Figures:
    rows = []
    for name, source in inputs(bench):
        measured = measure(bench, name, source)
        rows += measured
        print_table({"Input": "input", "Stage": "stage", "pvpython, seconds": "pvpython_seconds",
                     "CPU seconds": "pvpython_cpu_seconds", "Peak MB": "pvpython_megabytes",
                     "2 ranks, seconds": "mpi_seconds", "CPU of rank 0": "mpi_cpu_seconds",
                     "GUI, seconds": "gui_seconds", "CPU of the GUI": "gui_cpu_seconds"}, measured)
    return {"rows": rows}
