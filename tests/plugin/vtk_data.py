"""VTK data from NumPy and back. A server's scripts can import this, as it needs no session."""

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints, vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData, vtkStructuredGrid, vtkTable


def make_array(name, values):
    """A VTK array from numbers, one row per tuple, or from strings."""
    values = np.asarray(values)
    if values.dtype.kind == "U":
        array = vtkStringArray()
        for text in values:
            array.InsertNextValue(str(text))
    else:
        array = numpy_to_vtk(values, deep=True)
    array.SetName(name)
    return array


def make_table(**columns):
    table = vtkTable()
    for name, values in columns.items():
        table.GetRowData().AddArray(make_array(name, values))
    return table


def make_points(positions):
    points = vtkPoints()
    points.SetData(make_array("Points", positions))
    return points


def make_cells(corners):
    """A vtkCellArray from one row of point ids per cell."""
    corners = np.asarray(corners, dtype=np.int64)
    cells = vtkCellArray()
    cells.SetData(corners.shape[1], numpy_to_vtkIdTypeArray(corners.ravel(), deep=True))
    return cells


def make_poly_data(positions, polygons=None, **point_arrays):
    data = vtkPolyData()
    data.SetPoints(make_points(positions))
    if polygons is not None:
        data.SetPolys(make_cells(polygons))
    for name, values in point_arrays.items():
        data.GetPointData().AddArray(make_array(name, values))
    return data


def make_structured(points, *dimensions):
    grid = vtkStructuredGrid()
    grid.SetDimensions(*dimensions)
    grid.SetPoints(make_points(points))
    return grid


def values_of(fields, name):
    """A copy of an array of a table or of field, point or cell data; text comes as a list."""
    array = (fields.GetRowData() if fields.IsA("vtkTable") else fields).GetAbstractArray(name)
    if array is None:
        raise AssertionError(f"there is no array {name!r}")
    if array.IsNumeric():
        return vtk_to_numpy(array).copy()
    return [array.GetValue(index) for index in range(array.GetNumberOfValues())]


def names_of(fields):
    fields = fields.GetRowData() if fields.IsA("vtkTable") else fields
    return [fields.GetArrayName(index) for index in range(fields.GetNumberOfArrays())]


def points_of(data):
    return vtk_to_numpy(data.GetPoints().GetData()).copy()


def figure_of(table, name):
    """The first value of an array in the field data."""
    return values_of(table.GetFieldData(), name)[0]


def coordinates_of(table):
    """PC1, PC2 and so on, side by side."""
    names = [name for name in names_of(table) if name[:2] == "PC" and name[2:].isdigit()]
    return np.column_stack([values_of(table, name) for name in names])
