"""Two bumps of 120 points, which cannot lie flat without strain."""

from paraview import simple

import common

panels = common.panels(2, 2, height=5.6)
results = {}
for column, name in enumerate(("wide", "sharp")):
    bump = simple.OpenDataFile(str(common.TESTING_DATA / f"gaussian_{name}.vtp"))
    flat = simple.ManifoldDeformation(Input=bump, ShowNeighborGraph=True, Iteration=0)
    results[name] = common.fetch(flat, common.EMBEDDING)
    dimension = results[name].FieldData["EstimatedDimension"][0]

    view = common.new_view(direction=(0.35, -1, 0.55), up=(0, 0, 1))
    common.show(flat, view, "Height", LineWidth=2)
    common.draw_picture(panels[column], common.photograph(view), f"A {name} bump")

    flat.Iteration = -1
    view = common.new_view()
    common.show(flat, view, "Height", LineWidth=2)
    common.draw_picture(panels[2 + column], common.photograph(view), f"Dimension {dimension}")
common.save(panels[0], "gaussians.png")
