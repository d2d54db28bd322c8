"""Pictures of a toy from a grid of viewpoints give back the grid."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from paraview import simple
from PIL import Image

import common

azimuths, elevations = np.linspace(20, 80, 11), np.linspace(0, 36, 7)
poses = [(azimuth, elevation, 1) for elevation in elevations for azimuth in azimuths]

with TemporaryDirectory() as folder:
    files = common.photograph_toy(poses, Path(folder))
    pictures = [np.asarray(Image.open(file)) for file in files]
    rows = simple.SnapshotsToTable(Input=simple.PNGSeriesReader(FileNames=files))
    flat = simple.ManifoldDeformation(Input=rows)
    table, history = common.fetch(flat, common.EMBEDDING), common.fetch(flat, common.HISTORY)

left, right = common.panels(1, 2, height=4.4, width_ratios=[5, 2])
grid = common.places(table).reshape(len(elevations), len(azimuths), 2)
left.plot(*grid.T, color="0.8")
left.plot(*grid.swapaxes(0, 1).T, color="0.8")
common.draw_thumbnails(left, common.places(table), pictures, zoom=0.4)
common.label_map(left, f"{len(files)} views: dimension {table.FieldData['EstimatedDimension'][0]}")
common.draw_variance_ratios(right, history)
common.save(left, "viewpoints.png")
