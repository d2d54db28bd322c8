"""Flattens a file, and writes the table, the flat geometry and a before-and-after picture.

scripts/demo runs this with the plugin loaded.
"""

import argparse
import csv
import re
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from paraview import servermanager, simple
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy

SAMPLE = Path(__file__).resolve().parent.parent / "testing_data" / "swiss_roll.vtp"
TABLE_SUFFIXES = {".csv", ".tsv", ".txt"}
PICTURE_SIZE = [1400, 600]
EMBEDDING_PORT = 1
# What a spreadsheet would evaluate, even in quotes. A signed number is harmless.
FORMULA = re.compile(r"(?![+-][\d.]+\Z)\s*[=+\-@]")
# From the normal of a shape's main plane, in degrees: the input is seen at a slant.
SLANT_AZIMUTH, SLANT_ELEVATION = 25, 20

# ParaView and VTK come without type information.
Proxy = Any
Data = Any
Array = NDArray[np.float64]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/demo", description="Flattens a file.")
    parser.add_argument("file", nargs="?", type=Path, default=SAMPLE,
                        help="points, a mesh or a table (default: a Swiss roll)")
    parser.add_argument("--output", type=Path, default=Path("demo_output"), metavar="FOLDER",
                        help="where the results go (default: %(default)s)")
    parser.add_argument("--dimension", type=int, default=0, metavar="N",
                        help="of the result (default: the estimate)")
    parser.add_argument("--standardize", action="store_true",
                        help="for a table whose columns have different units")
    return parser.parse_args()


def open_file(path: Path) -> Proxy:
    if not path.is_file():
        raise SystemExit(f"There is no file {path}.")
    if path.suffix.lower() in TABLE_SUFFIXES:
        reader = simple.FeatureTableReader(FileName=str(path))
    else:
        try:
            reader = simple.OpenDataFile(str(path))
        except RuntimeError as error:
            raise SystemExit(str(error)) from None
    reader.UpdatePipeline()
    size = reader.GetDataInformation()
    if size.GetNumberOfPoints() + size.GetNumberOfRows() == 0:
        raise SystemExit(f"No points or rows were read from {path}.")
    return reader


def as_text(value: str | bytes) -> str:
    """VTK gives bytes for text that is not UTF-8. The apostrophe keeps a formula from running."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else value
    return "'" + text if FORMULA.match(text) else text


def values_in(column: Data) -> list[Any]:
    if column.IsNumeric() and not column.IsA("vtkBitArray"):
        return list(vtk_to_numpy(column).ravel().tolist())
    return [as_text(column.GetVariantValue(index).ToString())
            for index in range(column.GetNumberOfValues())]


def save_table(path: Path, table: Data) -> None:
    """ParaView's CSV writer neither escapes quotes nor disarms formulas."""
    names, columns = [], []
    for column in map(table.GetColumn, range(table.GetNumberOfColumns())):
        name, width = as_text(column.GetName() or ""), column.GetNumberOfComponents()
        values = values_in(column)
        for component in range(width):
            names.append(name if width == 1 else f"{name}:{component}")
            columns.append(values[component::width])
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow(names)
        writer.writerows(zip(*columns))


def source_of(data: Data) -> Proxy:
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    return source


def fetch_surface(flattening: Proxy, table: Data) -> Data:
    """The result as one vtkPolyData with the array PC1, so that both halves share their colours."""
    if flattening.GetDataInformation().GetCompositeDataSetType() >= 0:
        flattening = simple.MergeBlocks(Input=flattening, MergePoints=False)
    surface = servermanager.Fetch(simple.ExtractSurface(Input=flattening))
    samples = vtk_to_numpy(surface.GetPointData().GetArray("SampleId"))
    colours = numpy_to_vtk(vtk_to_numpy(table.GetColumnByName("PC1"))[samples], deep=True)
    colours.SetName("PC1")
    surface.GetPointData().AddArray(colours)
    return surface


def before_flattening(surface: Data) -> Data:
    original = surface.NewInstance()
    original.DeepCopy(surface)
    original.GetPoints().SetData(original.GetPointData().GetArray("OriginalPosition"))
    return original


def centred_points(surface: Data) -> Array:
    points: Array = vtk_to_numpy(surface.GetPoints().GetData())
    return np.nan_to_num(points - np.nanmean(points, axis=0))


def main_axes(points: Array) -> Array:
    """The longest and the second axis, as rows, each pointing mostly along +x, +y or +z."""
    axes = np.linalg.eigh(points.T @ points)[1].T[:0:-1]
    return np.array([axis * np.sign(axis[abs(axis).argmax()]) for axis in axes])


def draw(surface: Data, axes: Array, title: str) -> Proxy:
    """A view in which `axes` point to the right and up."""
    view = simple.CreateRenderView(OrientationAxesVisibility=False, CameraParallelProjection=True,
                                   UseColorPaletteForBackground=False, Background=[1, 1, 1])
    shown = simple.Show(source_of(surface), view, PointSize=4, Ambient=0.3, Diffuse=0.7)
    simple.ColorBy(shown, ("POINTS", "PC1"))
    simple.GetColorTransferFunction("PC1").ApplyPreset("Viridis (matplotlib)", True)
    simple.Show(simple.Text(Text=title), view, Color=[0, 0, 0], FontSize=22)
    view.CameraFocalPoint = [0, 0, 0]
    view.CameraPosition = np.cross(axes[0], axes[1]).tolist()
    view.CameraViewUp = axes[1].tolist()
    return view


def save_picture(path: Path, surface: Data) -> None:
    original = before_flattening(surface)
    old_points, new_points = centred_points(original), centred_points(surface)
    old_axes, new_axes = main_axes(old_points), main_axes(new_points)
    # What was left or on top stays there.
    new_axes[((old_points @ old_axes.T) * (new_points @ new_axes.T)).sum(axis=0) < 0] *= -1
    before, after = draw(original, old_axes, "Before"), draw(surface, new_axes, "After")
    before.GetActiveCamera().Azimuth(SLANT_AZIMUTH)
    before.GetActiveCamera().Elevation(SLANT_ELEVATION)
    layout = simple.CreateLayout()
    layout.SplitHorizontal(0, 0.5)
    layout.AssignView(1, before)
    layout.AssignView(2, after)
    layout.SetSize(*PICTURE_SIZE)
    for view in before, after:
        simple.Render(view)
        view.ResetCamera(True)
    simple.SaveScreenshot(str(path), layout)


def main() -> None:
    arguments = parse_arguments()
    scaling = "On" if arguments.standardize else "Automatic"
    flattening = simple.ManifoldDeformation(Input=open_file(arguments.file),
                                            OutputDimension=arguments.dimension,
                                            Standardize=scaling)
    start = time.perf_counter()
    flattening.UpdatePipeline()
    seconds = time.perf_counter() - start
    table = flattening.GetClientSideObject().GetOutputDataObject(EMBEDDING_PORT)
    if table.GetNumberOfRows() == 0:
        raise SystemExit(f"{arguments.file} could not be flattened.")
    dimension = table.GetFieldData().GetArray("EstimatedDimension").GetValue(0)
    print(f"{arguments.file.name}: {table.GetNumberOfRows()} samples")
    print(f"Estimated dimension: {dimension}")
    print(f"Time: {seconds:.2f} s")

    arguments.output.mkdir(parents=True, exist_ok=True)
    table_path, geometry_path, picture_path = (
        arguments.output / f"{arguments.file.stem}_{ending}"
        for ending in ("embedding.csv", "flat.vtp", "before_after.png"))
    save_table(table_path, table)
    surface = fetch_surface(flattening, table)
    simple.SaveData(str(geometry_path), source_of(surface), DataMode="Binary")
    save_picture(picture_path, surface)
    print("Wrote", table_path, geometry_path, picture_path, sep="\n  ")


if __name__ == "__main__":
    main()
