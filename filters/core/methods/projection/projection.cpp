#include "core/methods/projection/projection.h"

#include "core/base/parallel.h"
#include "core/data/row_distances.h"
#include "core/methods/projection/local_kernel.h"

namespace manifold {

void Projection::require_landmarks(Index usable) const {
  if (usable != weights.rows()) {
    throw InputError("The features of the model's landmarks were changed.");
  }
}

Matrix Projection::apply(const Features& fitted, const Features& rows,
                         const Progress& progress) const {
  if (is_local()) {
    return apply_local_kernel(*this, fitted, rows, progress);
  }
  const Index dimension = weights.cols();
  Matrix coordinates = Matrix::Constant(rows.rows(), dimension, NAN);
  const PackedRows<double> axes(Matrix(weights.transpose()));
  const auto project = [&](Span<const Id> block, const Matrix& values) {
    Matrix products;
    axes.multiply(values, dimension, products);
    for (Index row = 0; row < block.size(); ++row) {
      coordinates.row(block[row]) = products.row(row).head(dimension) + bias;
    }
  };
  if (!landmarks.empty()) {
    RowDistances(fitted, normalization, landmarks)
        .visit(rows, progress, [&](Span<const Id> block, Matrix& squared) {
          require_landmarks(squared.cols());
          kernel.apply(squared);
          project(block, squared);
        });
    return coordinates;
  }
  const NormalizedRows usable(rows, normalization, finite_rows(rows));
  const Id* ids = usable.rows().data();
  constexpr Index rows_per_task = 96;
  parallel_blocks(size_of(usable.rows()), rows_per_task, [&](Index begin, Index end) {
    Matrix values(end - begin, rows.width());
    usable.read({begin, values.rows(), 0, values.cols()}, values.data());
    project({ids + begin, ids + end}, values);
  });
  return coordinates;
}

}  // namespace manifold
