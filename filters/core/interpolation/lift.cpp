#include "core/interpolation/lift.h"

#include <utility>

#include "core/base/fixed_width.h"
#include "core/base/subset.h"
#include "core/interpolation/slopes.h"

namespace manifold {
namespace {

constexpr Index patches_per_task = 64;

}  // namespace

Lift::Lift(const Matrix& positions, Patches patches, const Matrix& centres, const Graph& coarse)
    : patches_(std::move(patches)), offsets_(positions.rows(), positions.cols()) {
  parallel_each(positions.rows(), [&](Index sample) {
    offsets_.row(sample) =
        (positions.row(sample) - centres.row(patches_.patch_of_node[sample])).cast<float>();
  });
  for (Index patch = 0; patch < centres.rows(); ++patch) {
    for (const Arc& arc : coarse.arcs(patch)) {
      anchors_.items.push_back(arc.to);
    }
    anchors_.close_list();
  }
  slopes_.resize(size_of(anchors_.items), centres.cols());
  const auto fit = [&](Index patch) {
    const Matrix offsets = rows_of(centres, anchors_[patch]).rowwise() - centres.row(patch);
    slopes_.middleRows(anchors_.starts[patch], offsets.rows()) = slope_weights(offsets);
  };
  parallel_each(centres.rows(), fit, patches_per_task);
}

Lift Lift::piecewise_constant(std::vector<Id> patch_of_sample) {
  Lift lift;
  lift.patches_.members = members_by_label(patch_of_sample);
  lift.patches_.patch_of_node = std::move(patch_of_sample);
  return lift;
}

Matrix Lift::affine(const Matrix& node_values) const {
  if (offsets_.size() == 0) {
    return constant(node_values);
  }
  const Index axes = offsets_.cols();
  Matrix slopes = Matrix::Zero(anchors_.size() * axes, node_values.cols());
  Matrix values(offsets_.rows(), node_values.cols());
  with_fixed_width(node_values.cols(), [&](auto width) {
    const auto fit = [&](Index patch) {
      for (Index item = anchors_.starts[patch]; item < anchors_.starts[patch + 1]; ++item) {
        const Row<width> change =
            row_at<width>(node_values, anchors_.items[item]) - row_at<width>(node_values, patch);
        for (Index axis = 0; axis < axes; ++axis) {
          row_at<width>(slopes, patch * axes + axis) += slopes_(item, axis) * change;
        }
      }
    };
    parallel_each(anchors_.size(), fit, patches_per_task);
    parallel_each(values.rows(), [&](Index sample) {
      const Id patch = patches_.patch_of_node[sample];
      auto value = row_at<width>(values, sample);
      value = row_at<width>(node_values, patch);
      for (Index axis = 0; axis < axes; ++axis) {
        value += double{offsets_(sample, axis)} * row_at<width>(slopes, patch * axes + axis);
      }
    });
  });
  return values;
}

Matrix Lift::constant(const Matrix& node_values) const {
  return is_identity() ? node_values : rows_of(node_values, patches_.patch_of_node);
}

Matrix Lift::means(const Matrix& sample_values) const {
  return is_identity() ? sample_values : patches_.means(sample_values);
}

}  // namespace manifold
