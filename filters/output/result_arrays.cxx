#include "output/result_arrays.h"

#include <vtkIdTypeArray.h>
#include <vtkIntArray.h>
#include <vtkUnsignedCharArray.h>

namespace manifold::support {

Arrays result_arrays(const Embedding& embedding, const Eigen::VectorX<Index>& rows,
                     const Eigen::VectorX<Index>& ids) {
  Arrays arrays;
  for (Index axis = 0; axis < embedding.coordinates.cols(); ++axis) {
    arrays.emplace_back(
        to_array(array_name::principal_axis(axis), embedding.coordinates.col(axis)(rows)));
  }
  if (embedding.heights.size() > 0) {
    arrays.emplace_back(to_array(array_name::height, embedding.heights(rows)));
  }
  arrays.emplace_back(to_array<vtkIdTypeArray>(array_name::sample_id, ids));
  arrays.emplace_back(to_array(array_name::strain, embedding.strain(rows)));
  arrays.emplace_back(
      to_array<vtkIntArray>(array_name::component, as_column(embedding.components)(rows)));
  arrays.emplace_back(
      to_array<vtkUnsignedCharArray>(array_name::outlier, as_column(embedding.outliers)(rows)));
  if (embedding.local_dimensions.size() > 0) {
    arrays.emplace_back(to_array(array_name::local_dimension, embedding.local_dimensions(rows)));
  }
  if (!embedding.clusters.empty()) {
    arrays.emplace_back(
        to_array<vtkIntArray>(array_name::cluster, as_column(embedding.clusters)(rows)));
  }
  return arrays;
}

std::vector<DataObject> results_on_input(const RankInput& samples, const Solution& solution) {
  std::vector<DataObject> parts;
  for (const Leaf& leaf : samples.leaves) {
    const DataObject& part = parts.emplace_back(shallow_copy(leaf.source()));
    const Index first = solution.first_row + leaf.first_row;
    for (const Array& array : result_arrays(
             *solution.placed,
             Eigen::VectorX<Index>::LinSpaced(leaf.rows, first, first + leaf.rows - 1),
             as_column(samples.numbering.ids).segment(leaf.first_row, leaf.rows).cast<Index>())) {
      add_result(part->GetAttributes(leaf.association()), array);
    }
  }
  return parts;
}

}  // namespace manifold::support
