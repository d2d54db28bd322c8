#pragma once

#include <vtkDataArray.h>
#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

#include "core/base/matrix.h"

class vtkDataSet;
class vtkDataSetAttributes;
class vtkPointSet;

namespace manifold::support {

using DataObject = vtkSmartPointer<vtkDataObject>;

/// A data set or table of the input that has samples: points or rows.
struct Leaf {
  DataObject data;
  /// Its place in a composite input.
  unsigned flat_index = 0;
  /// The samples of the leaves before it on this rank.
  Index first_row = 0;
  Index rows = 0;
  /// Null, or the data set whose cells the points of `data` stand for.
  DataObject cells_of{};

  /// What the input holds, and where on it the samples are: vtkDataObject::POINT, CELL or ROW.
  [[nodiscard]] vtkDataObject* source() const { return cells_of ? cells_of : data; }
  [[nodiscard]] int association() const;
  /// "point", "cell" or "row".
  [[nodiscard]] std::string sample_name() const;
  /// Null for a table.
  [[nodiscard]] vtkDataSet* data_set() const;
  /// The point arrays or columns.
  [[nodiscard]] vtkDataSetAttributes* attributes() const;
};

/// Adds a leaf that has samples after the others. Throws InputError if its arrays differ in length,
/// or the samples are too many.
void append_leaf(std::vector<Leaf>& leaves, Leaf leaf);

/// Throws InputError for a leaf of another kind, or with arrays of unequal length.
std::vector<Leaf> leaves_of(vtkDataObject* input);

/// leaves_of, failing on all ranks if it fails on one. Collective.
std::vector<Leaf> checked_leaves(vtkDataObject* input);

/// Whether the leaves of some rank start with a data set. Collective.
bool has_data_sets(const std::vector<Leaf>& leaves);

inline Index row_count(const std::vector<Leaf>& leaves) {
  return leaves.empty() ? 0 : leaves.back().first_row + leaves.back().rows;
}

/// The points that are blanked, or that a probe or resampling found no values for, rising.
std::vector<Id> blanked_rows(const std::vector<Leaf>& leaves);

/// The latest change to the input or to one of its leaves.
vtkMTimeType change_time(vtkDataObject* input);

/// The coordinates of the points; shared if the data set stores them.
vtkSmartPointer<vtkDataArray> coordinates_of(vtkDataSet* data_set);

DataObject shallow_copy(vtkDataObject* data);

/// Gives `data` points of its own that share `positions`.
void set_points(vtkPointSet* data, vtkDataArray* positions);

/// Gives `output` the structure of the composite `input`, with one part for each of its leaves.
/// The levels of an AMR input become a flat list of blocks.
void fill_composite(vtkDataObject* input, const std::vector<Leaf>& leaves,
                    const std::vector<DataObject>& parts, vtkDataObject* output);

}  // namespace manifold::support
