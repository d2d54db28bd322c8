#include "core/reduce/reduction.h"

#include <utility>

#include "core/base/fixed_width.h"

namespace manifold {
namespace {

// Adds the slopes to `values`, which hold the nearest nodes' so far. row_of(node, scratch) gives a
// node's values.
template <int Width, class RowOf>
void add_slopes(const Reduction& reduction, const RowOf& row_of, Matrix& values) {
  const Lists<Id>& followers = reduction.followers;
  const Lists<Id>& anchors = reduction.anchors;
  const Index terms = reduction.slopes.cols();
  const auto follow = [&](Index begin, Index end) {
    Matrix slope(terms, values.cols());
    Row<Width> change(values.cols());
    for (Index stencil = begin; stencil < end; ++stencil) {
      slope.setZero();
      for (Index item = anchors.starts[stencil]; item < anchors.starts[stencil + 1]; ++item) {
        if (followers[stencil].size() > 0 && !reduction.slopes.row(item).isZero(0)) {
          change =
              row_of(anchors.items[item], change) - row_at<Width>(values, followers[stencil][0]);
          for (Index term = 0; term < terms; ++term) {
            row_at<Width>(slope, term) += double{reduction.slopes(item, term)} * change;
          }
        }
      }
      for (Index item = followers.starts[stencil]; item < followers.starts[stencil + 1]; ++item) {
        for (Index term = 0; term < terms; ++term) {
          row_at<Width>(values, followers.items[item]) +=
              double{reduction.offsets(item, term)} * row_at<Width>(slope, term);
        }
      }
    }
  };
  const Index work = 1 + size_of(followers.items) * values.cols();
  parallel_blocks(followers.size(), 1 + light_block * followers.size() / work, follow);
}

}  // namespace

Reduction Reduction::to_nearest(std::vector<Id> nearest) {
  Reduction reduction;
  reduction.nearest = std::move(nearest);
  return reduction;
}

Matrix Reduction::extend(const Matrix& node_values) const {
  Matrix values = copy(node_values);
  with_fixed_width(values.cols(), [&](auto width) {
    add_slopes<width>(
        *this, [&](Id node, auto& /*scratch*/) { return row_at<width>(node_values, node); },
        values);
  });
  return values;
}

Matrix Reduction::extend(const Features& node_values) const {
  const Index width = node_values.width();
  Matrix values = Matrix::Constant(size_of(nearest), width, NAN);
  const auto read_nearest = [&](Index point) {
    if (nearest[point] != no_id) {
      node_values.read({nearest[point], 1, 0, width}, &values(point, 0));
    }
  };
  parallel_each(values.rows(), read_nearest, 1 + light_block / width);
  const auto read = [&](Id node, RowVector& scratch) -> const RowVector& {
    node_values.read({node, 1, 0, width}, scratch.data());
    return scratch;
  };
  add_slopes<Eigen::Dynamic>(*this, read, values);
  return values;
}

std::vector<Id> Reduction::representatives(Index nodes) const {
  std::vector<float> lengths(nearest.size(), 0);
  for (Index item = 0; item < offsets.rows(); ++item) {
    lengths[followers.items[item]] = offsets.row(item).squaredNorm();
  }
  std::vector<Id> best(nodes, no_id);
  for (Id point = 0; point < size_of(nearest); ++point) {
    if (const Id node = nearest[point];
        node != no_id && (best[node] == no_id || lengths[point] < lengths[best[node]])) {
      best[node] = point;
    }
  }
  return best;
}

void Reduction::adopt(const std::vector<Id>& points, Reduction other) {
  for (std::size_t index = 0; index < points.size(); ++index) {
    nearest[points[index]] = other.nearest[index];
  }
  other.nearest = std::move(nearest);
  other.followers.items = ids_at(points, std::move(other.followers.items));
  *this = std::move(other);
}

Matrix Reductions::extend(Matrix node_values) const {
  for (const Reduction& reduction : *this) {
    node_values = reduction.extend(node_values);
  }
  return node_values;
}

Matrix Reductions::copy(Matrix node_values) const {
  for (const Reduction& reduction : *this) {
    node_values = reduction.copy(node_values);
  }
  return node_values;
}

Matrix Reductions::means(Matrix point_values) const {
  for (auto reduction = rbegin(); reduction != rend(); ++reduction) {
    point_values = group_means(members_by_label(reduction->nearest), point_values);
  }
  return point_values;
}

}  // namespace manifold
