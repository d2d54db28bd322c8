"""Flat slices of a rolled layer in a volume, such as a CT scan of a scroll."""

import numpy as np
from paraview import simple
from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject
from vtkmodules.vtkCommonDataModel import vtkImageData

import common

# A made-up scan: two turns of a layer six voxels thick, with marks that shift with the depth.
z, y, x = (axis.ravel() for axis in np.mgrid[:50, -55:56, -55:56])
radius, pitch = np.hypot(x, y), 2.2
angle = np.arctan2(y, x) + 2 * np.pi * np.round((radius / pitch - np.arctan2(y, x)) / (2 * np.pi))
depth, length = radius - pitch * angle, pitch * (angle ** 2 + np.log(np.maximum(angle, 1))) / 2
image = vtkImageData()
image.SetExtent(-55, 55, -55, 55, 0, 49)
arrays = WrapDataObject(image).PointData
arrays.append(((abs(depth) < 3.5) & (9 < angle) & (angle < 21.5)).astype(float), "Layer")
arrays.append(np.exp(-((length % 40 - 20) ** 2 + (z - 25 - 4 * depth) ** 2) / 60), "Ink")
volume = common.source_of(image)

layer = simple.Threshold(Input=volume, Scalars="Layer", LowerThreshold=1, UpperThreshold=1)
flat = simple.FlattenSurface(Input=layer)

# A plane drawn on the flat map goes back into the volume, and takes its values from there.
left, right, bottom, top, *_ = common.fetch(flat).VTKObject.GetBounds()
panels = common.panels(3, 1, height=4)
slices = []
for panel, height in zip(panels, (2, 0, -2)):
    plane = simple.Plane(Origin=[left, bottom, height], Point1=[right, bottom, height],
                         Point2=[left, top, height], XResolution=799, YResolution=99)
    rolled = simple.ManifoldMap(Input=simple.Calculator(Input=plane, Function="coords"),
                                Model=simple.OutputPort(flat, 1), Direction="Inverse")
    sampled = simple.ResampleWithDataset(SourceDataArrays=volume, DestinationMesh=rolled,
                                         PassPointArrays=True)
    slices.append(simple.Calculator(Input=sampled, CoordinateResults=True, Function="Result"))
    ink = np.array(common.fetch(slices[-1]).PointData["Ink"]).reshape(100, 800)
    panel.imshow(ink, origin="lower", extent=(left, right, bottom, top))
    panel.set(title=f"Height {height}", xticks=[], yticks=[])
common.save(panels[0], "rolled_volume.png")
