"""A bent tube with a field on its wall, cut open and laid flat at true scale."""

from paraview import simple

import common

line = simple.Line(Point1=[-0.5, 0, 0], Point2=[0.5, 0, 0], Resolution=90)
centre_line = simple.Calculator(Input=line, CoordinateResults=True,
                                Function="12 * (sin(coordsX) * iHat + cos(coordsX) * jHat)")
tube = simple.Tube(Input=centre_line, Radius=0.9, NumberofSides=48, Capping=False)
wall = simple.Calculator(Input=tube, ResultArrayName="Thickness",
                         Function="2 + sin(1.5 * coordsX + 2 * coordsZ) * cos(2 * coordsY)")

# Left at 0, the dimension would be 3, and the tube would stay a tube.
flat = simple.ManifoldDeformation(Input=wall, OutputDimension=2)

panels = common.panels(1, 2, height=3)
view = common.new_view(direction=(0.45, 0.2, 1))
common.show(wall, view, "Thickness")
common.draw_picture(panels[0], common.photograph(view), "Wall thickness")
view = common.new_view()
common.show(flat, view, "Thickness")
common.draw_picture(panels[1], common.photograph(view), "The whole wall, laid flat")
common.save(panels[0], "tube.png")
