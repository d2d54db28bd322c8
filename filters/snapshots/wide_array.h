#pragma once

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

namespace manifold::snapshots {

/// More than anyone reads in a panel, and few enough to be listed at once.
constexpr int ranged_components = 1024;

/// An empty array of a VTK value type that has a range only for its magnitude and its first
/// `ranged_components`. ParaView computes the range of every component and typesets them all in
/// its Information panel; for a million, that freezes the GUI whenever the source is selected.
vtkSmartPointer<vtkDataArray> new_wide_array(int type);

}  // namespace manifold::snapshots
