"""The snapshots of a rotating spiral wave fall on one loop, period after period."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from matplotlib import colormaps
from paraview import simple
from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

import common

CELLS, SPACING, TIME_STEP = 64, 0.4, 0.01
WARM_UP_STEPS, STEPS_PER_SNAPSHOT, SNAPSHOTS = 3000, 8, 120


def spiral_wave() -> Iterator[common.Array]:
    """Barkley's model of an excitable medium, started from a broken wave front."""
    y, x = np.indices((CELLS, CELLS)) / CELLS
    u, v = 1.0 * (y > 0.5), 0.4 * (x < 0.5)
    for step in range(-WARM_UP_STEPS, SNAPSHOTS * STEPS_PER_SNAPSHOT):
        rim = np.pad(u, 1, mode="edge")
        spread = rim[2:, 1:-1] + rim[:-2, 1:-1] + rim[1:-1, 2:] + rim[1:-1, :-2] - 4 * u
        reaction = 50 * u * (1 - u) * (u - (v + 0.05) / 0.9)
        u, v = u + TIME_STEP * (spread / SPACING**2 + reaction), v + TIME_STEP * (u - v)
        if step >= 0 and step % STEPS_PER_SNAPSHOT == 0:
            yield u


def write(field: common.Array, path: Path) -> str:
    image = WrapDataObject(vtkImageData())
    image.SetDimensions(CELLS, CELLS, 1)
    image.PointData.append(field.ravel(), "Excitation")
    writer = vtkXMLImageDataWriter()
    writer.SetDataModeToBinary()
    writer.SetInputData(image.VTKObject)
    writer.SetFileName(str(path))
    writer.Write()
    return str(path)


fields = list(spiral_wave())
with TemporaryDirectory() as folder:
    files = [write(field, Path(folder, f"wave_{index}.vti")) for index, field in enumerate(fields)]
    rows = simple.SnapshotsToTable(Input=simple.OpenDataFile(files))
    table = common.fetch(simple.ManifoldDeformation(Input=rows), common.EMBEDDING)

loop = common.places(table)
left, right = common.panels(1, 2, height=4.4, width_ratios=[3, 2])
left.scatter(*loop.T, s=14)
shown = slice(0, 42, 6)
pictures = colormaps["magma"](0.9 * np.array(fields[shown]), bytes=True)[..., :3]
common.draw_thumbnails(left, 0.68 * loop[shown], pictures, zoom=0.6)
common.label_map(left, f"{SNAPSHOTS} snapshots: dimension "
                       f"{table.FieldData['EstimatedDimension'][0]}")
right.plot(table.RowData["Time"], loop, label=["PC1", "PC2"])
right.set(title="The coordinates in time", xlabel="Snapshot")
right.margins(y=0.15)
right.legend(ncols=2, loc="upper center", frameon=False)
common.save(left, "simulation.png")
