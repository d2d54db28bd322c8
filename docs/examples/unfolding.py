"""Plays the iterations of a Swiss roll, and saves them as an animated GIF."""

from paraview import simple

import common

roll = simple.OpenDataFile(str(common.TESTING_DATA / "swiss_roll.vtp"))
flat = simple.ManifoldDeformation(Input=roll)

view = common.new_view(direction=(15, -100, 75), up=(0, 0, 1), size=(840, 400))
common.show(flat, view, "Length", PointSize=5, RenderPointsAsSpheres=True)
view.CameraParallelScale = 38
common.save_film(flat, view, "unfolding.gif")
