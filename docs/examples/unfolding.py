"""Plays the iterations of a Swiss roll, and saves them as an animated GIF."""

import numpy as np
from paraview import simple
from PIL import Image

import common

FRAME_MS, PAUSE_MS = 90, 1200
FAST_ITERATIONS, LATER_STRIDE = 24, 8  # After the first iterations, little moves.

roll = simple.OpenDataFile(str(common.TESTING_DATA / "swiss_roll.vtp"))
flat = simple.ManifoldDeformation(Input=roll)
last = int(common.fetch(flat, common.EMBEDDING).FieldData["NumberOfIterations"][0])

view = common.new_view(direction=(15, -100, 75), up=(0, 0, 1), size=(840, 340))
common.show(flat, view, "Length", PointSize=6, RenderPointsAsSpheres=True)
view.CameraFocalPoint, view.CameraParallelScale = [0, 0, 9], 26

frames = []
for iteration in [*range(FAST_ITERATIONS), *range(FAST_ITERATIONS, last, LATER_STRIDE), last]:
    view.ViewTime = flat.TimestepValues[iteration]
    frames.append(common.photograph(view, fit=False))

# One small palette for all frames keeps the file light and the colours steady.
palette = Image.fromarray(np.vstack(frames[::10])).quantize(48, Image.Quantize.MAXCOVERAGE)
first, *others = (Image.fromarray(frame).quantize(palette=palette, dither=Image.Dither.NONE)
                  for frame in frames)
first.save("unfolding.gif", save_all=True, append_images=others, loop=0,
           duration=[PAUSE_MS] + [FRAME_MS] * (len(frames) - 2) + [PAUSE_MS])
print("Wrote unfolding.gif")
