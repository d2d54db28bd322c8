"""Runs inside the GUI: opens a roll, and pickles what the views show while it is played."""

import os
import pickle
import sys
from pathlib import Path

from paraview import simple

sys.path.insert(0, os.environ["MANIFOLD_TESTS"])
import support  # noqa: E402

record = dict(frames=[])


def shown_points():
    algorithm = simple.FindSource("ManifoldDeformation1").GetClientSideObject()
    return support.points_of(algorithm.GetOutputDataObject(0))


def on_start(*_):
    flat = simple.FindSource("ManifoldDeformation1")
    record["applied"] = shown_points()
    record["phases"] = support.watch_phases(flat)
    record["views"] = {}
    for view in simple.GetViews():
        for display in view.Representations:
            shown = getattr(display, "Input", None)
            if shown is not None and shown.SMProxy == flat.SMProxy and display.Visibility:
                record["views"][shown.Port] = view.GetXMLName()
                if view.GetXMLName() == "XYChartView":
                    record["series"] = list(display.SeriesVisibility)
    scene.AddObserver("AnimationCueTickEvent", lambda *_: record["frames"].append(shown_points()))


def on_end(*_):
    record["played"] = shown_points()
    Path(os.environ["MANIFOLD_RECORD"]).write_bytes(pickle.dumps(record))


simple.Show(simple.OpenDataFile(str(support.TESTING_DATA / "swiss_roll.vtp")))
scene = simple.GetAnimationScene().GetClientSideObject()
scene.AddObserver("StartEvent", on_start)
scene.AddObserver("EndEvent", on_end)
