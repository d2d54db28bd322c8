"""Shear stress on the wall of a forked vessel. Its vectors turn with the wall as that opens."""

from paraview import simple

import common

wall = common.vessel()
flat = simple.FlattenSurface(Input=wall)

panels = common.panels(1, 3, height=2.7)
for panel, source, title in zip(panels, (wall, flat), ("Shear stress", "Laid flat, with glyphs")):
    view = common.new_view(direction=(-0.2, -0.5, 1) if source is wall else (0, 0, 1))
    common.show(source, view, "Shear")
    arrows = simple.Glyph(Input=source, OrientationArray=["POINTS", "Shear"], ScaleFactor=6,
                          ScaleArray=["POINTS", "Shear"], GlyphMode="Every Nth Point", Stride=37)
    simple.Show(arrows, view, ColorArrayName=["POINTS", ""], DiffuseColor=[0, 0, 0])
    common.draw_picture(panel, common.photograph(view), title)

view = common.new_view()
common.show(flat, view, "Shear", Representation="Surface LIC", LICIntensity=0.6,
            SelectInputVectors=["POINTS", "Shear"], EnhanceContrast="LIC and Color")
common.draw_picture(panels[2], common.photograph(view), "With Surface LIC")
common.save(panels[0], "vessel.png")
