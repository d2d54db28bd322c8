"""An S of 360 points: its neighbour edges, the field that deforms it, and the stages."""

from paraview import simple

import common

surface = simple.OpenDataFile(str(common.TESTING_DATA / "s_surface.vtp"))
flat = simple.ManifoldDeformation(Input=surface, ShowNeighborGraph=True, Iteration=0)
last = int(common.fetch(flat, common.EMBEDDING).FieldData["NumberOfIterations"][0])

panels = common.panels(2, 3, height=5.4)
view = common.new_view(direction=(0.45, -1, 0.2), up=(0, 0, 1), size=(480, 400))
common.show(flat, view, "Length", LineWidth=1.5)
common.draw_picture(panels[0], common.photograph(view), "Neighbour edges")

strongest = flat.PointData["DeformingField"].GetRange(-1)[1]
arrows = simple.Glyph(Input=flat, GlyphType="Arrow", GlyphMode="All Points",
                      OrientationArray=["POINTS", "DeformingField"],
                      ScaleArray=["POINTS", "DeformingField"], ScaleFactor=0.7 / strongest)
simple.ColorBy(simple.Show(arrows, view, DiffuseColor=[0.85, 0.2, 0.1]), ("POINTS", None))
common.draw_picture(panels[1], common.photograph(view), "Deforming field")
simple.Hide(arrows, view)

# Choosing an iteration does not solve again.
for panel, iteration in zip(panels[2:5], (4, 8, 14)):
    flat.Iteration = iteration
    common.draw_picture(panel, common.photograph(view), f"Iteration {iteration}")

flat.Iteration = -1
view = common.new_view(size=(480, 400))
common.show(flat, view, "Length", LineWidth=1.5)
common.draw_picture(panels[5], common.photograph(view), f"Iteration {last}, from above")
common.save(panels[0], "s_surface.png")
