#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// Union-find. A set is named by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(Index count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  Id find(Id member) {
    while (parent_[member] != member) {
      member = parent_[member] = parent_[parent_[member]];
    }
    return member;
  }

  /// Returns false if both were in one set already.
  bool join(Id first, Id second) {
    first = find(first);
    second = find(second);
    parent_[std::max(first, second)] = std::min(first, second);
    return first != second;
  }

  /// Numbers the sets from 0, in the order of their lowest members, and labels every member.
  std::vector<Id> labels() {
    std::vector<Id> label(parent_.size());
    Id count = 0;
    for (Id member = 0; member < size_of(parent_); ++member) {
      const Id root = find(member);
      label[member] = root == member ? count++ : label[root];
    }
    return label;
  }

 private:
  std::vector<Id> parent_;
};

}  // namespace manifold
