"""Runs the example whose path is given, then the function of its name on its variables."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from numpy.testing import assert_allclose, assert_array_less, assert_equal
from PIL import Image, ImageSequence
from scipy import spatial
from sklearn.metrics import adjusted_rand_score

EXAMPLE = Path(sys.argv[1])
sys.path[:0] = [str(EXAMPLE.parent), str(Path(__file__).resolve().parents[1] / "plugin")]
import common  # noqa: E402
import shapes  # noqa: E402
import support  # noqa: E402


def assert_dimension_two(table):
    assert_equal(table.FieldData["EstimatedDimension"][0], 2)


def assert_true_sheet(flat, tolerance):
    table = common.fetch(flat, common.EMBEDDING)
    assert_dimension_two(table)
    truth = np.column_stack([table.RowData["Length"], table.RowData["Width"]])
    assert_array_less(shapes.misfit(common.places(table), truth), tolerance)


def coloured(pixels):
    """Labels and frames are grey, so colour shows where data was drawn."""
    return np.ptp(np.asarray(pixels), axis=2) > 30


def assert_drawn(pixels):
    assert_array_less(0.01, coloured(pixels).mean())


def turns_along(loop):
    """The angle from each row to the next, in turns, positive in the main direction."""
    steps = np.diff(np.unwrap(np.arctan2(loop[:, 1], loop[:, 0]))) / (2 * np.pi)
    return steps * np.sign(steps.sum())


def s_surface(example):
    assert_true_sheet(example.flat, 0.01)
    assert_equal(common.fetch(example.flat).GetNumberOfPoints(), 360)
    for panel in example.panels:
        assert_drawn(panel.images[0].get_array())


def gaussians(example):
    for table in example.results.values():
        assert_dimension_two(table)
        assert_equal(shapes.folded_triangles(common.places(table), columns=12), 0)


def viewpoints(example):
    assert_dimension_two(example.table)
    places = common.places(example.table)
    assert_equal(shapes.folded_triangles(places, len(example.azimuths)), 0)
    for axis in range(2):
        assert_array_less(0.9, abs(np.corrcoef(places[:, axis],
                                               np.array(example.poses)[:, axis])[0, 1]))


def turning(example):
    assert_dimension_two(example.table)
    steps = turns_along(np.vstack([example.loop, example.loop[0]]))
    assert_allclose(steps.sum(), 1)
    assert_array_less(0, steps)
    ratios = np.array([example.history.RowData[f"VarianceRatio{axis}"] for axis in range(1, 7)])
    assert_equal(np.sign(ratios[:, -1] - ratios[:, 0]), [1, 1, -1, -1, -1, -1])


def tube(example):
    flat, wall = common.fetch(example.flat), common.fetch(example.wall)
    assert_equal(np.ptp(np.array(flat.Points)[:, 2]), 0)
    assert_allclose(np.ptp(np.array(flat.Points)[:, 1]), 2 * np.pi * example.tube.Radius, rtol=0.05)
    assert_allclose(np.array(flat.CellData["AreaDistortion"]), 1, atol=0.1)
    assert_equal(np.array(flat.PointData["Thickness"]),
                 np.array(wall.PointData["Thickness"])[flat.PointData["SampleId"]])


def simulation(example):
    assert_dimension_two(example.table)
    steps = turns_along(example.loop)
    assert_array_less(0, steps)
    # One turn of the loop takes as long as the field does to come back.
    fields = np.reshape(example.fields, (len(example.fields), -1))
    lags = np.arange(20, 60)
    period = lags[np.linalg.norm(fields[lags] - fields[0], axis=1).argmin()]
    assert_allclose(1 / steps.mean(), period, rtol=0.05)


def csv_table(example):
    assert_dimension_two(example.known)
    known, new = (np.array(support.values_of(table.VTKObject, "quadrant"))
                  for table in (example.known, example.new))
    assert_equal([len(known), len(new)], [540, 60])
    nearest = spatial.KDTree(common.places(example.known)).query(common.places(example.new))[1]
    assert_array_less(0.9, np.mean(known[nearest] == new))
    assert_equal(np.count_nonzero(example.new.RowData["OffManifold"]), 0)


def digits(example):
    assert_array_less(0.8, adjusted_rand_score(example.digits, example.clusters))
    nearest = spatial.KDTree(example.places).query(example.places, k=2)[1][:, 1]
    assert_array_less(0.97, np.mean(example.digits[nearest] == example.digits))


def stages(example):
    table = common.fetch(example.flat, common.EMBEDDING)
    assert_dimension_two(table)
    along = (example.angle * np.hypot(1, example.angle) + np.arcsinh(example.angle)) / 2
    truth = np.column_stack([along, example.sheet[:, 1]])
    assert_array_less(shapes.misfit(common.places(table)[:example.count], truth), 0.03)
    is_outlier = np.array(table.RowData["Outlier"])
    assert_array_less(is_outlier[:example.count].mean(), 0.001)
    # The other strays fell near the sheet.
    assert_array_less(example.strays / 3, is_outlier[example.count:].sum())
    for panel in example.panels:
        assert_drawn(panel.images[0].get_array())


def pipe_scan(example):
    flat = common.fetch(example.flat)
    assert_allclose(np.ptp(np.array(flat.Points)[:, :2], axis=0), [2000, 300 * np.pi], rtol=0.03)
    assert_array_less(np.std(flat.PointData["Height"] + example.loss), 0.25)


def vessel(example):
    flat = common.fetch(example.flat)
    shear = np.array(flat.PointData["Shear"])
    given = np.array(common.fetch(example.wall).PointData["Shear"])[flat.PointData["SampleId"]]
    assert_allclose(np.linalg.norm(shear, axis=1), np.linalg.norm(given, axis=1), atol=1e-5)
    assert_array_less(np.abs(shear[:, 2]).mean(), 0.06 * np.abs(shear).mean())
    for panel in example.panels:
        assert_drawn(panel.images[0].get_array())


def blank(example):
    flat = common.fetch(example.flat)
    assert_allclose(np.ptp(np.array(flat.Points), axis=0), [140, 60, 3], atol=0.3)


def rolled_volume(example):
    # The marks were drawn every 40 voxels along the middle of the layer. Their width leaves 0.69.
    middle = common.fetch(example.slices[1])
    x, ink = np.array(middle.Points)[:, 0], np.array(middle.PointData["Ink"])
    assert_array_less(0.65, abs(np.average(np.exp(2j * np.pi * x / 40), weights=ink)))


def film_widths(name):
    assert_array_less(Path(name).stat().st_size, 1_500_000)
    with Image.open(name) as film:
        drawn = np.array([coloured(frame.convert("RGB")) for frame in ImageSequence.Iterator(film)])
    assert_equal(drawn[:, 1:-1, 1:-1].sum(), drawn.sum(), "The shape leaves the picture.")
    assert_array_less(20, len(drawn))
    return drawn.any(axis=1).sum(axis=1)


def unfolding(example):
    assert_true_sheet(example.flat, 0.005)
    widths = film_widths("unfolding.gif")
    assert_array_less(2.5 * widths[0], widths[-1])


def opening(example):
    film_widths("opening.gif")
    assert_equal(common.fetch(example.flat, common.EMBEDDING).FieldData["Overlap"][0], 0)


if __name__ == "__main__":
    picture = Path(f"{EXAMPLE.stem}.png")
    picture.unlink(missing_ok=True)
    check = globals()[EXAMPLE.stem]
    check(SimpleNamespace(**runpy.run_path(str(EXAMPLE))))
    if check not in (unfolding, opening):
        assert_drawn(Image.open(picture).convert("RGB"))
