"""The stages of Manifold Deformation, on a noisy roll with stray points between its layers."""

import numpy as np
from paraview import simple
from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject
from vtkmodules.vtkCommonDataModel import vtkPolyData

import common

count, strays = 4000, 30
random = np.random.default_rng(0)
angle = np.sqrt(random.uniform(4.7**2, 14.1**2, count))  # Even along the spiral.
sheet = np.column_stack([angle * np.cos(angle), random.uniform(0, 20, count),
                         angle * np.sin(angle)]) + random.normal(0, 0.3, (count, 3))
cloud = WrapDataObject(vtkPolyData())
cloud.Points = np.vstack([sheet, random.uniform(sheet.min(0), sheet.max(0), (strays, 3))])
cloud.PointData.append(np.append(angle, np.full(strays, angle.mean())), "Angle")

flat = simple.ManifoldDeformation(Input=common.source_of(cloud.VTKObject), Iteration=0)
outliers = simple.Threshold(Input=flat, Scalars="Outlier", LowerThreshold=1, UpperThreshold=1)
panels = common.panels(2, 3, height=5.4)


def draw(panel: common.Axes, title: str, is_from_above: bool = False) -> None:
    view = (common.new_view(size=(480, 360)) if is_from_above else
            common.new_view(direction=(0.25, -1, 0.2), up=(0, 0, 1), size=(480, 360)))
    common.show(flat, view, "Angle", PointSize=3)
    if not flat.ShowNeighborGraph:
        simple.Show(outliers, view, ColorArrayName=["POINTS", ""], PointSize=8,
                    DiffuseColor=[0.9, 0.1, 0.1])
    common.draw_picture(panel, common.photograph(view), title)


draw(panels[0], "Samples; outliers are red")
flat.ShowNeighborGraph = True
draw(panels[1], "The graph of the nodes")
for panel, iteration in zip(panels[2:4], (6, 10)):
    flat.Iteration = iteration
    draw(panel, f"Unfolding: iteration {iteration}")
flat.Iteration = -1
draw(panels[4], "The flat graph", is_from_above=True)
flat.ShowNeighborGraph = False
draw(panels[5], "All samples follow", is_from_above=True)
common.save(panels[0], "stages.png")
