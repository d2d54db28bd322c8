"""Writes the files of testing_data/. Run it with pvpython; the result is always the same."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

Array = NDArray[np.float64]

FOLDER = Path(__file__).resolve().parent.parent / "testing_data"
SEED = 1


def write_cloud(name: str, xyz: list[Array], **parameters: Array) -> None:
    """Writes points with one vertex each, so that ParaView draws them."""
    cloud = WrapDataObject(vtkPolyData())
    cloud.Points = np.column_stack(xyz)
    for parameter, values in parameters.items():
        cloud.PointData.append(values, parameter)
    cloud.PointData.SetActiveScalars(next(iter(parameters)))
    vertices = vtkCellArray()
    for point in range(cloud.GetNumberOfPoints()):
        vertices.InsertNextCell(1, [point])
    cloud.SetVerts(vertices)

    writer = vtkXMLPolyDataWriter()
    writer.SetFileName(str(FOLDER / name))
    writer.SetInputData(cloud.VTKObject)
    writer.SetDataModeToBinary()
    if not writer.Write():
        raise SystemExit(f"Cannot write {FOLDER / name}.")


def lattice(columns: int, rows: int, spacing: float) -> tuple[Array, Array]:
    """A square lattice around the origin, row after row."""
    row, column = np.divmod(np.arange(columns * rows), columns)
    return spacing * (column - (columns - 1) / 2), spacing * (row - (rows - 1) / 2)


def write_s_surface() -> None:
    """A 30 x 12 lattice bent over two three-quarter circles of radius 1."""
    columns, rows = 30, 12
    length, width = lattice(columns, rows, 3 * np.pi / (columns - 1))
    rise = np.copysign(1 - np.cos(length), length)
    write_cloud("s_surface.vtp", [np.sin(length), width, rise], Length=length, Width=width)


def write_gaussian_surface(name: str, sigma: float, peak: float) -> None:
    """A bump on a 12 x 10 lattice. It cannot lie flat without strain."""
    x, y = lattice(12, 10, 0.55)
    height = peak * np.exp(-0.5 * (np.hypot(x, y) / sigma) ** 2)
    write_cloud(name, [x, y, height], Height=height, FootprintX=x, FootprintY=y)


def write_swiss_roll() -> None:
    """Random points, even in area, on one and a half turns of the spiral radius = angle."""
    count, roll_width = 2000, 20
    random = np.random.default_rng(SEED)
    # The area grows with the square of the angle, to within 2 %.
    first, last = 1.5 * np.pi, 4.5 * np.pi
    angle = np.sqrt(random.uniform(first**2, last**2, count))
    width = random.uniform(0, roll_width, count)
    arc = (angle * np.sqrt(1 + angle**2) + np.arcsinh(angle)) / 2
    xyz = [angle * np.cos(angle), width, angle * np.sin(angle)]
    write_cloud("swiss_roll.vtp", xyz, Length=arc - arc.min(), Width=width)


def write_sensor_table() -> None:
    """What twelve sensors on a ring read as a lamp moves inside it: two hidden parameters."""
    count, sensors, ring_radius, lamp_height = 600, 12, 2.0, 1.5
    lamp = np.random.default_rng(SEED).uniform([-1, -0.6], [1, 0.6], (count, 2))
    bearing = 2 * np.pi * np.arange(sensors) / sensors
    ring = ring_radius * np.column_stack([np.cos(bearing), np.sin(bearing)])
    readings = 100 / (((lamp[:, None] - ring) ** 2).sum(axis=2) + lamp_height**2)
    # Text, so that it labels the rows without being a feature.
    quadrants = [("north" if y > 0 else "south") + ("east" if x > 0 else "west") for x, y in lamp]

    rows = [[f"sensor{number + 1}" for number in range(sensors)] + ["quadrant"]]
    rows += [[f"{value:.4f}" for value in row] + [name] for row, name in zip(readings, quadrants)]
    (FOLDER / "sensors.csv").write_text("".join(",".join(row) + "\n" for row in rows))


if __name__ == "__main__":
    write_s_surface()
    write_gaussian_surface("gaussian_wide.vtp", sigma=1.4, peak=2.0)
    write_gaussian_surface("gaussian_sharp.vtp", sigma=0.8, peak=2.5)
    write_swiss_roll()
    write_sensor_table()
