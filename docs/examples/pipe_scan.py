"""A corrosion map: the scan of a pipe is unrolled, and its pits become the height."""

import numpy as np
from paraview import simple
from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject
from vtkmodules.vtkCommonDataModel import vtkPolyData

import common

# A made-up scan, in millimetres, with 0.1 of noise.
random = np.random.default_rng(0)
x, angle = random.uniform([0, 0], [2000, 2 * np.pi], (150_000, 2)).T
pits = random.uniform([100, 0.6, 1, 15], [1900, 3.2, 4, 40], (25, 4))
loss = sum(depth * np.exp(-((x - at) ** 2 + (150 * (angle - bearing)) ** 2) / width ** 2)
           for at, bearing, depth, width in pits)
radius = 150 - loss + random.normal(0, 0.1, len(x))
scan = WrapDataObject(vtkPolyData())
scan.Points = np.c_[x, radius * np.cos(angle), radius * np.sin(angle)]

# Relief that is narrower than the smoothing length is height, not surface.
flat = simple.FlattenSurface(Input=common.source_of(scan.VTKObject), SmoothingLength=250)

result = common.fetch(flat)
panel, = common.panels(1, 1, height=4)
dots = panel.scatter(*np.array(result.Points)[:, :2].T, c=result.PointData["Height"], s=3,
                     linewidths=0)
panel.set(aspect="equal", xlabel="Along the pipe (mm)", ylabel="Round it (mm)")
panel.figure.colorbar(dots, label="Height (mm)")
common.save(panel, "pipe_scan.png")
