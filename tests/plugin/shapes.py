"""Shapes whose flat form is known, and measures of how well a result matches it."""

import numpy as np
from vtkmodules.vtkCommonCore import vtkIdList

from vtk_data import make_poly_data, points_of


def roll(count=1500, seed=0, turns=1.0):
    """Random points on a spiral sheet, and their place on the flat sheet."""
    random = np.random.default_rng(seed)
    start = 1.5 * np.pi
    angle = np.sqrt(random.uniform(start ** 2, (start + 2 * np.pi * turns) ** 2, count))
    height = random.uniform(0, 18, count)
    length = (angle * np.hypot(1, angle) + np.arcsinh(angle)) / 2
    return np.c_[angle * np.cos(angle), height, angle * np.sin(angle)], np.c_[length, height]


def bent_grid(columns=25, rows=9, sweep=4.0):
    """A 12 x 4 sheet bent round a cylinder, x running fastest, and its flat form."""
    x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(0, 12, columns),
                                                 np.linspace(0, 4, rows)))
    radius = 12 / sweep
    return np.c_[radius * np.sin(x / radius), y, radius * np.cos(x / radius)], np.c_[x, y]


def grid_quads(columns=25, rows=9, closed=False):
    """The cells of a grid; `closed` joins its last column to its first."""
    ids = np.arange(columns * rows).reshape(rows, columns)
    if closed:
        ids = np.c_[ids, ids[:, 0]]
    return np.stack([ids[:-1, :-1], ids[:-1, 1:], ids[1:, 1:], ids[1:, :-1]], -1).reshape(-1, 4)


def tube(around=40, along=11):
    """The points and quads of an open cylinder of radius 1 and height 3."""
    angle, height = (axis.ravel() for axis in np.meshgrid(
        np.arange(around) * 2 * np.pi / around, np.linspace(0, 3, along)))
    return np.c_[np.cos(angle), np.sin(angle), height], grid_quads(around, along, closed=True)


def part_of(points, quads):
    """The cells as a mesh of their own, with the ids of their points in the whole."""
    used, corners = np.unique(quads, return_inverse=True)
    return make_poly_data(points[used], corners.reshape(quads.shape), Whole=used)


def radius_of(points):
    return np.sqrt(points.var(axis=0).sum())


def misfit(found, truth):
    """The RMS distance after the best rigid motion or mirroring, over the truth's RMS radius."""
    width = max(found.shape[1], truth.shape[1])
    found, truth = (np.pad(points - points.mean(axis=0), ((0, 0), (0, width - points.shape[1])))
                    for points in (found, truth))
    left, _, right = np.linalg.svd(found.T @ truth)
    return radius_of(found @ left @ right - truth) / radius_of(truth)


def explained(points, truth):
    """R squared: the share of variance that an affine fit explains in each column of `truth`."""
    design = np.c_[points, np.ones(len(points))]
    residual = truth - design @ np.linalg.lstsq(design, truth, rcond=None)[0]
    return 1 - residual.var(axis=0) / truth.var(axis=0)


def least_explained(points, truth):
    return explained(points, truth).min()


def corners_of(data):
    """The point ids of each cell."""
    ids, cells = vtkIdList(), []
    for cell in range(data.GetNumberOfCells()):
        data.GetCellPoints(cell, ids)
        cells.append([ids.GetId(corner) for corner in range(ids.GetNumberOfIds())])
    return cells


def plane_cross(first, second):
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]


def signed_areas(data):
    """The area of each polygon in the xy plane; a flipped one has the other sign."""
    points = points_of(data)[:, :2]
    return np.array([plane_cross(points[ids], np.roll(points[ids], -1, axis=0)).sum() / 2
                     for ids in corners_of(data)])


def folded_triangles(places, columns):
    """How many of a flat grid's triangles lie the other way up from the rest."""
    first, second, third, fourth = places[grid_quads(columns, len(places) // columns).T]
    turns = np.r_[plane_cross(second - first, third - first),
                  plane_cross(third - first, fourth - first)]
    return min(np.sum(turns <= 0), np.sum(turns >= 0))


def clusters(count):
    """Four overlapping blobs in three columns."""
    rng = np.random.default_rng(0)
    return rng.standard_normal((count, 3)) + rng.normal(0, 3, (4, 3))[rng.integers(4, size=count)]
