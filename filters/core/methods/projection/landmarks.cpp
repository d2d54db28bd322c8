#include "core/methods/projection/landmarks.h"

#include <cmath>
#include <map>

#include "core/base/lists.h"
#include "core/base/subset.h"

namespace manifold {

std::vector<Id> classes_of(const Vector& labels, const std::vector<Id>& sample_of_row,
                           Index samples) {
  constexpr Id disputed = no_id - 1;
  std::vector<Id> classes(samples, no_id);
  std::map<double, Id> numbers;
  for (Index row = 0; row < labels.size(); ++row) {
    if (sample_of_row[row] != no_id && !std::isnan(labels[row])) {
      const Id number = numbers.try_emplace(labels[row], size_of(numbers)).first->second;
      Id& known = classes[sample_of_row[row]];
      known = known == no_id || known == number ? number : disputed;
    }
  }
  std::replace(classes.begin(), classes.end(), disputed, no_id);
  return classes;
}

std::vector<Id> without_lone_classes(std::vector<Id> classes) {
  const Lists<Id> members = members_by_label(classes);
  for (Id& label : classes) {
    label = label != no_id && members[label].size() > 1 ? label : no_id;
  }
  return classes;
}

std::vector<Id> choose_landmarks(const std::vector<Id>& classes, Index limit) {
  std::vector<Id> group_of = classes;
  for (Id& group : group_of) {
    group -= no_id;
  }
  const Lists<Id> groups = members_by_label(group_of);
  // Groups of one size go by their first sample, since the classes' numbers follow the row order.
  std::vector<Span<const Id>> rising;
  for (Index group = 0; group < groups.size(); ++group) {
    if (groups[group].size() > 0) {
      rising.push_back(groups[group]);
    }
  }
  std::sort(rising.begin(), rising.end(), [](const auto& first, const auto& second) {
    return std::pair(first.size(), first[0]) < std::pair(second.size(), second[0]);
  });
  std::vector<Id> landmarks;
  Index groups_left = size_of(rising);
  for (const Span<const Id>& group : rising) {
    const Index share = (limit - size_of(landmarks)) / groups_left--;
    const std::vector<Id> some = spread_subset_of(group, share);
    landmarks.insert(landmarks.end(), some.begin(), some.end());
  }
  std::sort(landmarks.begin(), landmarks.end());
  return landmarks;
}

}  // namespace manifold
