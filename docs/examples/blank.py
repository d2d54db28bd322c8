"""The blank of a bent sheet-metal channel, from its closed skin as an STL file has it."""

from paraview import simple

import common

# A made-up part: a plate of 140 x 60 x 3 with two holes, bent twice with a radius of 8.
plate = simple.Plane(Origin=[-70, -30, 0], Point1=[70, -30, 0], Point2=[-70, 30, 0],
                     XResolution=140, YResolution=40)
holes = simple.Calculator(Input=plate, Function="sqrt((abs(coordsX) - 52)^2 + coordsY^2)")
pierced = simple.Clip(Input=holes, ClipType="Scalar", Scalars="Result", Value=9.2, Invert=False)
solid = simple.LinearExtrusion(Input=simple.ExtractSurface(Input=pierced), ScaleFactor=3)
turn = "(min(max(abs(coordsX) - 22, 0), 12.566) / 8)"
side = "(coordsX / max(abs(coordsX), 1e-9))"
part = simple.Calculator(
    Input=simple.Triangulate(Input=solid), CoordinateResults=True,
    Function=f"{side} * (min(abs(coordsX), 22) + (9.5 - coordsZ) * sin({turn})) * iHat"
             f" + coordsY * jHat"
             f" + (max(abs(coordsX) - 34.566, 0) - (9.5 - coordsZ) * cos({turn})) * kHat")

flat = simple.FlattenSurface(Input=part)

panels = common.panels(1, 2, height=2.8)
for panel, iteration, title in zip(panels, (0, -1), ("The part", "Its blank")):
    flat.Iteration = iteration
    view = common.new_view(direction=(0.5, -1, 0.9), up=(0, 0, 1))
    common.show(flat, view, "PC1")
    common.draw_picture(panel, common.photograph(view), title)
common.save(panels[0], "blank.png")
