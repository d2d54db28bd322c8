#pragma once

#include <vtkPointSet.h>
#include <vtkSmartPointer.h>

#include <vector>

#include "solve/solution.h"

namespace manifold::support {

/// The class that holds the deformed form of a data set or table, unless a seam is drawn.
int deformed_type(vtkDataObject* data);

/// The cells and arrays of one leaf, without point positions.
struct Shell {
  vtkSmartPointer<vtkPointSet> data;
  /// The leaf's point that each seam copy repeats.
  std::vector<vtkIdType> copied_points;
  /// The row of each seam copy in a frame.
  std::vector<Index> copy_rows;
};

/// Shares the leaf's cells and arrays where it can. Points without any cell get vertices.
/// `cell_results` holds arrays with a tuple for each of the leaf's cells. A structured grid
/// becomes unstructured if told to. Else, unless it is a block, it blanks the cells that would
/// need a seam's copies.
Shell make_shell(const RankInput& samples, std::size_t leaf_index, const Solution& solution,
                 const Arrays& cell_results, bool unstructure);

/// The shell of a leaf that no seam cuts.
vtkSmartPointer<vtkPointSet> uncut_shell(const Leaf& leaf);

/// Replaces each array by a copy of some of its tuples, and keeps its role.
void pick_rows(vtkDataSetAttributes* attributes, const std::vector<vtkIdType>& rows);

}  // namespace manifold::support
