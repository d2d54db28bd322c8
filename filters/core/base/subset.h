#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/fixed_width.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"

namespace manifold {

/// A number in [0, 1) that looks random but depends on `key` alone (SplitMix64).
inline double scramble(std::uint64_t key) {
  key = (key + 1) * 0x9e3779b97f4a7c15U;
  key = (key ^ (key >> 30U)) * 0xbf58476d1ce4e5b9U;
  key = (key ^ (key >> 27U)) * 0x94d049bb133111ebU;
  return static_cast<double>((key ^ (key >> 31U)) >> 11U) * 0x1p-53;
}

/// At most `wanted` of [0, count), rising: one from each of equal stretches, at an irregular place
/// so that a grid does not alias.
inline std::vector<Id> spread_subset(Index count, Index wanted) {
  wanted = std::min(count, wanted);
  std::vector<Id> subset(wanted);
  for (Index index = 0; index < wanted; ++index) {
    const Index begin = index * count / wanted;
    const Index end = (index + 1) * count / wanted;
    const auto stretch = static_cast<double>(end - begin);
    subset[index] = static_cast<Id>(begin + static_cast<Index>(scramble(index) * stretch));
  }
  return subset;
}

/// The entries of a list at some places.
template <class List>
std::vector<Id> ids_at(const List& list, std::vector<Id> places) {
  for (Id& place : places) {
    place = list[place];
  }
  return places;
}

/// At most `wanted` entries of a list, spread over it.
template <class List>
std::vector<Id> spread_subset_of(const List& list, Index wanted) {
  return ids_at(list, spread_subset(size_of(list), wanted));
}

inline std::vector<Id> all_ids(Index count) {
  std::vector<Id> ids(count);
  std::generate(ids.begin(), ids.end(), [next = 0]() mutable { return next++; });
  return ids;
}

/// The first row of each sample, or `no_id` if it has none.
inline std::vector<Id> first_rows(const std::vector<Id>& sample_of_row, Index samples) {
  std::vector<Id> first(samples, no_id);
  for (auto row = static_cast<Id>(sample_of_row.size()); row-- > 0;) {
    if (sample_of_row[row] != no_id) {
      first[sample_of_row[row]] = row;
    }
  }
  return first;
}

/// The chosen rows of a matrix or vector, with NaN for `no_id`.
template <class Values, class Ids>
Values rows_of(const Values& values, const Ids& ids) {
  Values chosen(size_of(ids), values.cols());
  const auto copy = [&](Index row) {
    // Eigen would branch on each row's alignment, which is as good as random.
    const Id id = ids[row];
    for (Index column = 0; column < values.cols(); ++column) {
      chosen(row, column) =
          id == no_id ? Eigen::NumTraits<typename Values::Scalar>::quiet_NaN() : values(id, column);
    }
  };
  parallel_each(size_of(ids), copy, 1 + values_per_task / (1 + values.cols()));
  return chosen;
}

/// The same for a matrix that may be left empty, and then stays so.
inline Matrix rows_if_any(const Matrix& values, const std::vector<Id>& ids) {
  return values.size() > 0 ? rows_of(values, ids) : Matrix();
}

/// The mean of the rows that each group lists.
inline Matrix group_means(const Lists<Id>& groups, const Matrix& values) {
  Matrix sums = Matrix::Zero(groups.size(), values.cols());
  with_fixed_width(values.cols(), [&](auto width) {
    const auto average = [&](Index group) {
      auto sum = row_at<width>(sums, group);
      for (const Id row : groups[group]) {
        sum += row_at<width>(values, row);
      }
      sum /= static_cast<double>(groups[group].size());
    };
    parallel_each(groups.size(), average,
                  1 + values_per_task * groups.size() / (1 + values.size()));
  });
  return sums;
}

/// The highest of the values that have each of `count` labels. Empty if `values` is.
inline Vector highest_by_label(const Vector& values, const std::vector<Id>& labels, Index count) {
  Vector highest = Vector::Constant(values.size() > 0 ? count : 0, NAN);
  for (Index index = 0; index < values.size(); ++index) {
    if (const Id label = labels[index]; label != no_id) {
      highest[label] = std::fmax(highest[label], values[index]);
    }
  }
  return highest;
}

/// The first `count` columns, with zeros for those that are missing.
inline Matrix leading_columns(const Matrix& values, Index count) {
  Matrix result = Matrix::Zero(values.rows(), count);
  const Index shared = std::min(count, values.cols());
  result.leftCols(shared) = values.leftCols(shared);
  return result;
}

/// The value that a share `share` of a non-empty list does not exceed.
template <class Value>
Value quantile(std::vector<Value> values, double share) {
  const auto place = values.begin() + static_cast<Index>(share * (values.size() - 1.0));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/// The quantile of value(0), ..., value(count - 1), estimated from a subset when they are many.
template <class Value>
double sampled_quantile(Index count, double share, const Value& value) {
  constexpr Index enough = 5000;
  std::vector<double> values;
  for (const Id item : spread_subset(count, enough)) {
    values.push_back(value(item));
  }
  return quantile(std::move(values), share);
}

}  // namespace manifold
