"""Runs inside the GUI: makes the inputs, and pickles what the views show between the events."""

import os
import pickle
import sys
from pathlib import Path

import numpy as np
from paraview import simple

sys.path.insert(0, os.environ["MANIFOLD_TESTS"])
import shapes  # noqa: E402
import support  # noqa: E402

record = {}
view = simple.GetActiveView()


def shown_points(source):
    return support.points_of(source.GetClientSideObject().GetOutputDataObject(0))


def on_screen(points):
    """x and y from -1 to 1 across the render view."""
    width, height = view.ViewSize
    matrix = view.GetActiveCamera().GetCompositeProjectionTransformMatrix(width / height, -1, 1)
    rows = np.reshape([matrix.GetElement(*index) for index in np.ndindex(4, 4)], (4, 4))
    projected = np.c_[points, np.ones(len(points))] @ rows.T
    return projected[:, :2] / projected[:, 3:]


def displays_of(source):
    """The view and the display of each port that is shown."""
    return {shown.Port: (each, display) for each in simple.GetViews()
            for display in each.Representations
            if (shown := getattr(display, "Input", None)) is not None
            and shown.SMProxy == source.SMProxy and display.Visibility}


def look_at(source):
    displays = displays_of(source)
    view.StillRender()
    return dict(
        points=shown_points(source),
        screen=on_screen(shown_points(source)),
        direction=view.GetActiveCamera().GetDirectionOfProjection(),
        color=displays[0][1].ColorArrayName[1],
        views={port: each.GetXMLName() for port, (each, _) in displays.items()},
        view_count=len(simple.GetViews()),
        area=np.prod(view.ViewSize),
        has_focus=simple.GetActiveView() == view == displays[0][0])


def look_at_chart(source):
    chart_view, display = displays_of(source)[2]
    chart_view.StillRender()
    chart = chart_view.GetClientSideObject().GetChart()
    return dict(series=sorted(display.SeriesVisibility), plot_end=chart.GetPoint2()[0],
                legend_start=chart.GetLegend().GetPoint()[0])


def highlighted_samples(source):
    selected = source.SMProxy.GetSelectionOutput(0)
    selected.UpdatePipeline()
    points = selected.GetClientSideObject().GetOutputDataObject(0).GetPointData()
    return list(support.values_of(points, "SampleId")) if points.HasArray("SampleId") else []


def start_over(source):
    """Leaves only this source, seen from the side."""
    for other in sorted(simple.GetSources().values(), key=lambda each: -each.GetGlobalID()):
        if other != source:
            simple.Delete(other)
    simple.SetActiveSource(source)
    view.CameraPosition, view.CameraViewUp = [300, 5, 0], [0, 0, 1]


def session():
    roll = simple.OpenDataFile(str(support.TESTING_DATA / "swiss_roll.vtp"))
    simple.Show(roll)
    start_over(roll)
    record["whole area"] = np.prod(view.ViewSize)
    yield
    flat = simple.FindSource("ManifoldDeformation1")
    record["roll"] = look_at(flat)
    record["chart"] = look_at_chart(flat)
    record["phases"] = support.watch_phases(flat)
    simple.GetAnimationScene().Stride = 5
    frames = record["frames"] = []
    observer = view.SMProxy.AddObserver("EndEvent", lambda *_: frames.append(
        (shown_points(flat), np.abs(on_screen(shown_points(flat))).max())))
    yield
    view.SMProxy.RemoveObserver(observer)
    record["played"] = shown_points(flat)
    record["highlighted"] = highlighted_samples(flat)
    flat.SMProxy.CleanSelectionInputs(1)
    record["cleared"] = highlighted_samples(flat)
    sheet = displays_of(flat)[1][0]
    sorted_by = []
    sheet.SMProxy.GetProperty("ColumnToSort").AddObserver(
        "ModifiedEvent", lambda column, _: sorted_by.append(column.GetElement(0)))
    yield
    record["sorted by"] = list(sorted_by)

    simple.SetActiveView(view)
    tube = support.source_of(support.make_poly_data(*shapes.tube()))
    simple.Show(tube)
    start_over(tube)
    yield
    flat, seams = simple.FindSource("FlattenSurface1"), simple.FindSource("Seams")
    record["tube"] = look_at(flat)
    record["seams"] = shown_points(seams) if displays_of(seams) else None
    simple.ColorBy(displays_of(flat)[0][1], ("POINTS", "SampleId"))
    view.GetActiveCamera().Azimuth(40)
    record["chosen"] = look_at(flat)
    yield
    record["applied again"] = look_at(flat)
    record["sources"] = sorted(name for name, _ in simple.GetSources())

    sensors = simple.FeatureTableReader(FileName=str(support.TESTING_DATA / "sensors.csv"))
    start_over(sensors)
    simple.Show(sensors, sheet)
    simple.SetActiveView(sheet)
    yield
    record["sensors"] = look_at(simple.FindSource("StochasticNeighborProjection1"))

    Path(os.environ["MANIFOLD_RECORD"]).write_bytes(pickle.dumps(record))
    yield


steps = session()
simple.GetAnimationScene().SMProxy.GetProperty("Loop").AddObserver(
    "ModifiedEvent", lambda loop, _: loop.GetElement(0) and next(steps))
