#include "core/data/distance_matrix.h"

#include <cmath>
#include <memory>
#include <sstream>

#include "core/base/subset.h"
#include "core/data/unknown_distances.h"
#include "core/linalg/products.h"

namespace manifold {
namespace {

// Covers distances that were saved with four digits, or taken from a float32 Gram matrix.
constexpr double round_off_share = 1e-3;

[[noreturn]] void reject_entry(const Matrix& given, Index row, Index column, const char* fault) {
  std::ostringstream text;
  text << "The precomputed distance in row " << row << ", column " << column << " is "
       << given(row, column) << ", " << fault << ".";
  throw InputError(text.str());
}

// An unknown entry takes its mirror's value, or stays NaN. Returns the rows that know any other.
std::vector<Id> mirror_unknown(Matrix& given) {
  std::vector<Id> rows;
  given = given.array().isFinite().select(given, NAN);
  given.diagonal() = given.diagonal().array().isNaN().select(0, given.diagonal());
  given = given.array().isNaN().select(given.transpose(), given).eval();
  for (Id row = 0; row < given.rows(); ++row) {
    if (given.row(row).array().isFinite().count() >= std::min<Index>(2, given.rows())) {
      rows.push_back(row);
    }
  }
  return rows;
}

}  // namespace

GivenDistances read_distance_matrix(const Features& features) {
  if (features.rows() != features.width()) {
    throw InputError("A precomputed distance matrix must be square, but this one has " +
                     std::to_string(features.rows()) + " rows and " +
                     std::to_string(features.width()) + " columns.");
  }
  Matrix given = features.read_all();
  GivenDistances result;
  result.rows = given.allFinite() ? all_ids(given.rows()) : mirror_unknown(given);
  result.distances = given(result.rows, result.rows);
  if (result.rows.empty()) {
    return result;
  }
  const double largest = result.distances.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>();
  const double tolerance = round_off_share * largest;
  result.unit = std::isnormal(largest) ? largest : 1;
  for (Index first = 0; first < size_of(result.rows); ++first) {
    const Id row = result.rows[first];
    for (Index second = 0; second <= first; ++second) {
      const Id column = result.rows[second];
      const double there = given(row, column);
      const double back = given(column, row);
      if (std::min(there, back) < -negative_round_off * largest) {
        const bool is_there = there < back;
        reject_entry(given, is_there ? row : column, is_there ? column : row, "which is negative");
      } else if (row == column && there > tolerance) {
        reject_entry(given, row, column, "but a sample's distance to itself must be 0");
      } else if (std::abs(there - back) > tolerance) {
        reject_entry(given, row, column, "unlike its mirror entry: the matrix must be symmetric");
      }
      result.distances(first, second) = result.distances(second, first) =
          row == column ? 0 : std::max(there / result.unit + back / result.unit, 0.0) / 2;
    }
  }
  if (result.distances.hasNaN()) {
    complete_distances(result.distances);
  }
  return result;
}

Features with_all_distances(const Features& features) {
  if (size_of(finite_rows(features)) == features.rows()) {
    return features;
  }
  const GivenDistances given = read_distance_matrix(features);
  const auto all =
      std::make_shared<Matrix>(Matrix::Constant(features.rows(), features.width(), NAN));
  (*all)(given.rows, given.rows) = given.unit * given.distances;
  FeatureArray array = FeatureArray::view(all->data(), all->cols());
  // The view keeps its values alive.
  array.read = [all, read = array.read](const Window& window, double* out, Index stride) {
    read(window, out, stride);
  };
  Features view;
  view.add_block(all->rows(), {std::move(array)});
  view.hide(features.hidden_rows());
  return view;
}

Matrix distances_between(const NormalizedRows& rows, const Progress& progress) {
  const Index count = size_of(rows.rows());
  const auto gram_of_columns = [&](Index begin, Index end) {
    // Long enough to read memory at full speed, short enough to stay in cache.
    constexpr Index columns_per_tile = 248;
    Matrix gram = Matrix::Zero(count, count);
    Matrix tile;
    for (Index column = begin; column < end; column += columns_per_tile) {
      tile.resize(count, std::min(columns_per_tile, end - column));
      rows.read({0, count, column, tile.cols()}, tile.data());
      add_gram(tile, gram);
    }
    return gram;
  };
  // Few rows are split between threads by columns, each part with a Gram matrix of its own.
  constexpr Index spare_entries = 1 << 21;
  constexpr Index columns_per_part = 4096;
  const Index columns_per_round = columns_per_part * (1 + spare_entries / (count * count));
  Matrix gram = Matrix::Zero(count, count);
  for (Index first = 0; first < rows.width(); first += columns_per_round) {
    progress.report("Measuring distances", static_cast<double>(first) / rows.width());
    gram = parallel_sum(
        std::min(columns_per_round, rows.width() - first), columns_per_part, std::move(gram),
        [&](Index begin, Index end) { return gram_of_columns(first + begin, first + end); });
  }
  const Vector squares = gram.diagonal();
  if (!squares.allFinite()) {
    throw InputError("Some features are too large to square. Replace fill values with NaN.");
  }
  for (Index row = 0; row < count; ++row) {
    for (Index other = 0; other <= row; ++other) {
      const double squared = squares[row] + squares[other] - 2 * gram(row, other);
      gram(row, other) = gram(other, row) = std::sqrt(std::max(0.0, squared));
    }
  }
  return gram;
}

}  // namespace manifold
