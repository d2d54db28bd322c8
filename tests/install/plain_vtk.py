"""Uses the classes in a plain VTK script, without ParaView's proxies."""

from pathlib import Path

from vtkmodules.vtkCommonCore import vtkVersion
from vtkmodules.vtkImagingCore import vtkRTAnalyticSource
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

import manifold_learning

TESTING_DATA = Path(__file__).parents[2] / "testing_data"


def dimension_of(source):
    deformation = manifold_learning.vtkManifoldDeformation()
    deformation.SetInputConnection(source.GetOutputPort())
    deformation.Update()
    figures = deformation.GetOutputDataObject(1).GetFieldData()
    return figures.GetArray("EstimatedDimension").GetValue(0)


# A star gives the classes too.
exec("from manifold_learning import *", imported := {})
assert imported["vtkManifoldMap"] is manifold_learning.vtkManifoldMap

roll = vtkXMLPolyDataReader()
roll.SetFileName(str(TESTING_DATA / "swiss_roll.vtp"))
assert dimension_of(roll) == 2

sensors = manifold_learning.vtkFeatureTableReader()
sensors.SetFileName(str(TESTING_DATA / "sensors.csv"))
assert dimension_of(sensors) == 2

volume = vtkRTAnalyticSource()
slices = manifold_learning.vtkSnapshotsToTable()
slices.SetInputConnection(volume.GetOutputPort())
slices.Update()
column = slices.GetOutput().GetColumnByName("RTData")
assert (column.GetNumberOfTuples(), column.GetNumberOfComponents()) == (21, 21 * 21)
print(f"The classes work in VTK {vtkVersion.GetVTKVersion()}.")
