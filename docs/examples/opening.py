"""Plays the opening of a forked vessel, and saves it as an animated GIF."""

from paraview import simple

import common

flat = simple.FlattenSurface(Input=common.vessel())

view = common.new_view(direction=(-25, -70, 100), up=(0, 0, 1), size=(720, 380))
common.show(flat, view, "Shear")
view.CameraParallelScale = 37
common.save_film(flat, view, "opening.gif")
