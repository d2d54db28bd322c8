"""Pictures of a toy that turns once, while it grows and shrinks, form a loop."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from paraview import simple
from PIL import Image

import common

angles = np.arange(0, 360, 5)
sizes = 0.85 + 0.15 * np.sin(np.radians(angles))
poses = [(angle, 15, size) for angle, size in zip(angles, sizes)]

with TemporaryDirectory() as folder:
    files = common.photograph_toy(poses, Path(folder))
    pictures = [np.asarray(Image.open(file)) for file in files]
    rows = simple.SnapshotsToTable(Input=simple.PNGSeriesReader(FileNames=files))
    flat = simple.ManifoldDeformation(Input=rows)
    table, history = common.fetch(flat, common.EMBEDDING), common.fetch(flat, common.HISTORY)

left, right = common.panels(1, 2, height=4.6, width_ratios=[2, 1])
loop = common.places(table)
left.plot(*np.vstack([loop, loop[0]]).T, ".-", color="0.7")
common.draw_thumbnails(left, loop[::3], pictures[::3], zoom=0.6)
common.label_map(left, f"{len(files)} views: dimension {table.FieldData['EstimatedDimension'][0]}")
common.draw_variance_ratios(right, history)
common.save(left, "turning.png")
